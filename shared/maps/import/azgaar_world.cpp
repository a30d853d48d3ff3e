#include "shared/maps/import/azgaar_world.hpp"

#include <algorithm>
#include <cmath>

#include "shared/maps/import/rain_response.hpp"

namespace almanac::maps {
namespace {

constexpr double kPixelsAcrossCell = 16;
constexpr double kMostPixelsAcross = 2'048;
constexpr double kReachInCells = 2;
constexpr double kBurgPixels = 2;
constexpr double kMostWarmthC = 100;

// The pixels of the pictures, in the file's coordinates.
class Canvas {
 public:
  explicit Canvas(const AzgaarMap& map)
      : cell_width(std::sqrt(map.width * map.height / static_cast<double>(map.grid.size()))) {
    const double pixel = std::max(cell_width / kPixelsAcrossCell,
                                  std::max(map.width, map.height) / kMostPixelsAcross);
    columns = std::max(1, static_cast<int>(map.width / pixel));
    rows = std::max(1, static_cast<int>(map.height / pixel));
    pixel_ = {map.width / columns, map.height / rows};
  }

  std::size_t size() const {
    return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
  }

  // Calls visit(pixel, distance) for those within reach, which is the distance 1.
  template <class Visit>
  void around(sky::Position point, Visit visit) const {
    const double reach = kReachInCells * cell_width;
    const auto index = [](double pixels, int count) {
      return static_cast<int>(std::clamp<double>(pixels, 0, count));
    };
    const int end_row = index((point.y + reach) / pixel_.y + 1, rows);
    const int end_column = index((point.x + reach) / pixel_.x + 1, columns);
    for (int row = index((point.y - reach) / pixel_.y, rows); row < end_row; ++row) {
      for (int column = index((point.x - reach) / pixel_.x, columns); column < end_column;
           ++column) {
        const double east = (column + 0.5) * pixel_.x - point.x;
        const double south = (row + 0.5) * pixel_.y - point.y;
        const double distance = std::sqrt(east * east + south * south) / reach;
        const int pixel = row * columns + column;
        if (distance < 1) visit(static_cast<std::size_t>(pixel), distance);
      }
    }
  }

  double cell_width;
  int columns;
  int rows;

 private:
  sky::Position pixel_;
};

// Shepard's interpolation, which is smooth and gives each cell's point exactly its own value.
template <class ValueOf>
std::vector<double> interpolate(const AzgaarMap& map, const Canvas& canvas, ValueOf value_of) {
  std::vector<double> values(canvas.size());
  std::vector<double> weights(canvas.size());
  for (const AzgaarMap::GridCell& cell : map.grid) {
    const double value = value_of(cell);
    canvas.around(cell.point, [&](std::size_t pixel, double distance) {
      const double nearness = (1 - distance) / std::max(distance, 1e-6);
      values[pixel] += value * nearness * nearness;
      weights[pixel] += nearness * nearness;
    });
  }
  for (std::size_t pixel = 0; pixel < values.size(); ++pixel)
    values[pixel] = weights[pixel] > 0 ? values[pixel] / weights[pixel] : 0;
  return values;
}

std::vector<const AzgaarMap::PackCell*> nearest_cells(const AzgaarMap& map, const Canvas& canvas) {
  static constexpr AzgaarMap::PackCell kOpenSea;
  std::vector<const AzgaarMap::PackCell*> nearest(canvas.size(), &kOpenSea);
  std::vector<double> distances(canvas.size(), 1);
  for (const AzgaarMap::PackCell& cell : map.pack) {
    canvas.around(cell.point, [&](std::size_t pixel, double distance) {
      if (distance >= distances[pixel]) return;
      distances[pixel] = distance;
      nearest[pixel] = &cell;
    });
  }
  // A port lies on the very edge of its cell, and would as often as not fall into the sea.
  const double burg_radius =
      kBurgPixels * map.width / canvas.columns / (kReachInCells * canvas.cell_width);
  for (const AzgaarMap::PackCell& burg : map.burgs) {
    canvas.around(burg.point, [&](std::size_t pixel, double distance) {
      if (distance < burg_radius && !nearest[pixel]->is_land) nearest[pixel] = &burg;
    });
  }
  return nearest;
}

// Its range is the whole numbers around the values.
void set_grey_picture(WorldDraft& draft, sky::Layer layer, const Canvas& canvas,
                      const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  const double black = std::floor(least) + 0.0;  // adding 0 turns -0 into 0
  const double white = std::max(std::ceil(most), black + 1) + 0.0;
  sky::Raster raster{canvas.columns, canvas.rows, UINT16_MAX};
  raster.values.reserve(values.size());
  for (const double value : values)
    raster.values.push_back(
        static_cast<std::uint16_t>(std::lround((value - black) / (white - black) * raster.white)));
  draft.set_picture(layer, std::move(raster), {black, white});
}

// Biomes may share a colour, or have a pattern in place of one.
sky::Rgb unused_colour(std::string_view css, const std::vector<sky::Rgb>& used) {
  sky::Rgb colour = sky::parse_rgb(css).value_or(sky::Rgb{200, 100, 160});
  while (std::ranges::count(used, colour) > 0) {
    colour.red += 16;
    colour.blue += 3;
  }
  return colour;
}

void paint_biomes(WorldDraft& draft, const AzgaarMap& map, const Canvas& canvas,
                  const std::vector<const AzgaarMap::PackCell*>& nearest) {
  sky::Raster painted{canvas.columns, canvas.rows};
  std::vector<std::uint16_t> places(map.biomes.size());
  ZoneIds ids;
  for (const AzgaarMap::PackCell* cell : nearest) {
    if (places[cell->biome] == 0) {
      const auto& [name, css] = map.biomes[cell->biome];
      const std::string id = ids.take(as_id(name).empty() ? "biome" : as_id(name));
      painted.palette.push_back(unused_colour(css, painted.palette));
      places[cell->biome] = ++painted.white;
      draft.biomes[id] = "";
      draft.zones.push_back({.id = id, .biome = id, .colour = painted.palette.back()});
      if (!as_name(name).empty()) draft.zones.back().name = as_name(name);
    }
    painted.values.push_back(places[cell->biome]);
  }
  std::ranges::sort(draft.zones, {}, &sky::ZoneRules::id);
  draft.set_painting(std::move(painted));
}

// A world has one wind and one swing of the seasons, so they are those of most of its land.
std::string weather_lines(const AzgaarMap& map) {
  std::vector<double> latitudes;
  for (const AzgaarMap::GridCell& cell : map.grid) {
    if (cell.height >= AzgaarMap::kLowestLand)
      latitudes.push_back(std::lerp(map.latitude[0], map.latitude[1],
                                    std::clamp(cell.point.y / map.height, 0., 1.)));
  }
  if (latitudes.empty()) latitudes.push_back((map.latitude[0] + map.latitude[1]) / 2);
  std::ranges::sort(latitudes, {}, [](double degrees) { return std::abs(degrees); });
  const double latitude = latitudes[latitudes.size() / 2];

  const auto belt = static_cast<std::size_t>(std::abs(latitude - 89) / 30);
  const double wind_from =
      belt < map.winds_to_deg.size() ? std::fmod(map.winds_to_deg[belt] + 180, 360) : 270;

  // On Earth, midsummer is about a degree above the year's mean for each 4° of latitude.
  const double swing_c = std::max(1., std::round(std::abs(latitude) / 4));
  const double peak = swing_c / sky::WeatherRules().degrees_per_heat.value();
  return fmt::format(
      "wind_from_deg = {0}\n"
      "precip_mm_per_hour = {{ snow = 1 }} # as much as rain, so that cold places get their "
      "share\n\n"
      "# Midsummer is {1}°C above each place's mean for the year, and midwinter is as far below "
      "it.\n"
      "[weather.season_heat]\n"
      "spring = [-{3:.2f}, 0, {3:.2f}]\n"
      "summer = [{3:.2f}, {2:.2f}, {3:.2f}]\n"
      "autumn = [{3:.2f}, 0, -{3:.2f}]\n"
      "winter = [-{3:.2f}, -{2:.2f}, -{3:.2f}]\n",
      wind_from, swing_c, peak, peak * std::sqrt(0.5));
}

}  // namespace

WorldDraft azgaar_world(const AzgaarMap& map, std::optional<sky::Rect> area) {
  const Canvas canvas(map);
  WorldDraft draft{
      .kind = "a map of Azgaar's",
      .name = as_name(map.name),
      .area = area.value_or(sky::Rect{0, 0, map.width, map.height}),
      .map = {.latitude = map.latitude, .rain_shadow = 0},
      .weather = weather_lines(map),
      .about_biomes =
          "# warmth.png and rain.png give each place the map's temperature and precipitation, so\n"
          "# the biomes need no figures. What you give them, such as weather_weights, comes on "
          "top.\n",
      .about_zones = "# To change the zones, paint over zones.png.\n"};
  draft.detail_tiles = draft.area.width / canvas.columns;

  const auto nearest = nearest_cells(map, canvas);
  paint_biomes(draft, map, canvas, nearest);

  // The coast is that of the zones.
  auto heights = interpolate(map, canvas, [](const auto& cell) { return cell.height; });
  for (std::size_t pixel = 0; pixel < heights.size(); ++pixel) {
    heights[pixel] = map.metres_at(nearest[pixel]->is_land
                                       ? std::max(heights[pixel], AzgaarMap::kLowestLand)
                                       : std::min(heights[pixel], AzgaarMap::kLowestLand - 1));
  }
  set_grey_picture(draft, sky::Layer::kHeights, canvas, heights);

  const RainResponse response(draft.weather);
  const double lapse_c_per_m = draft.map.lapse_c_per_km.value() / 1'000;
  set_grey_picture(draft, sky::Layer::kRain, canvas,
                   interpolate(map, canvas, [&](const auto& cell) {
                     return response.year_with(cell.precip_mm).rain;
                   }));
  set_grey_picture(draft, sky::Layer::kWarmth, canvas,
                   interpolate(map, canvas, [&](const auto& cell) {
                     const double sea_level_c =
                         cell.mean_c + lapse_c_per_m * std::max(0., map.metres_at(cell.height));
                     return std::clamp(sea_level_c - response.year_with(cell.precip_mm).mean_c,
                                       1 - kMostWarmthC, kMostWarmthC - 1);
                   }));
  return draft;
}

}  // namespace almanac::maps
