#include "shared/maps/import/heightmap_world.hpp"

#include <cmath>

#include "shared/maps/png/grey_picture.hpp"

namespace almanac::maps {
namespace {

struct HeightBand {
  std::string_view id;
  sky::Rgb colour;
  std::string_view weights;
};

constexpr auto kHeightBands = std::to_array<HeightBand>({
    {"sea", {70, 120, 170}, "clear = 34, cloudy = 28, rain = 20, storm = 8, snow = 10, fog = 10"},
    {"lowland",
     {110, 160, 90},
     "clear = 40, cloudy = 27, rain = 20, storm = 7, snow = 10, fog = 6"},
    {"mountain",
     {170, 160, 150},
     "clear = 34, cloudy = 26, rain = 20, storm = 10, snow = 10, fog = 10"},
});

constexpr double kLowestMountainM = 500;
constexpr double kMountainShare = 0.25;

double metres_of(std::size_t value, const sky::Raster& heights, std::array<double, 2> range_m) {
  return range_m[0] + (range_m[1] - range_m[0]) * static_cast<double>(value) / heights.white;
}

// The round height from which the highest part of the land lies.
double mountain_line_m(const sky::Raster& heights, std::array<double, 2> range_m) {
  std::vector<double> pixels(std::size_t{heights.white} + 1);
  for (const std::uint16_t value : heights.values) ++pixels[value];
  double land = 0;
  for (std::size_t value = 0; value < pixels.size(); ++value)
    land += metres_of(value, heights, range_m) > 0 ? pixels[value] : 0;
  std::size_t line = heights.white;
  for (double above = pixels[line]; above < land * kMountainShare;) above += pixels[--line];
  return std::max(kLowestMountainM, 100 * std::floor(metres_of(line, heights, range_m) / 100));
}

}  // namespace

Result<WorldDraft> heightmap_world(std::istream& png, std::optional<std::array<double, 2>> range_m,
                                   std::optional<sky::Rect> area) {
  auto heights = read_grey_picture(png);
  if (!heights) return pass_on(heights);
  if (!range_m)
    return refuse(Reason::kBadArgument,
                  "is a heightmap, which does not say how high it is; give the heights of black "
                  "and of white in metres, as in --height-range-m -500,2000. The sea is at 0");
  const double line_m = mountain_line_m(*heights, *range_m);
  WorldDraft draft{
      .kind = "a heightmap",
      .area = area.value_or(sky::Rect{0, 0, 1. * heights->width, 1. * heights->height}),
      .weather =
          "wind_from_deg = 270 # slopes that face it are wet, and the land behind them is dry\n"
          "latitude = 45\n",
      .about_biomes = "# Height cools the air by itself, so the mountains need no heat_bias.\n",
      .about_zones = fmt::format(
          "# The mountains start at {} m. To change the zones, paint over zones.png.\n", line_m)};
  draft.detail_tiles = draft.area.width / heights->width;
  for (const HeightBand& band : kHeightBands)
    draft.biomes.emplace(band.id, fmt::format("weather_weights = {{ {} }}\n", band.weights));

  sky::Raster zones{heights->width, heights->height};
  zones.values.reserve(heights->values.size());
  std::array<std::uint16_t, kHeightBands.size()> places{};
  for (const std::uint16_t value : heights->values) {
    const double metres = metres_of(value, *heights, *range_m);
    const std::size_t band = metres <= 0 ? 0 : metres < line_m ? 1 : 2;
    if (places[band] == 0) {
      zones.palette.push_back(kHeightBands[band].colour);
      places[band] = ++zones.white;
    }
    zones.values.push_back(places[band]);
  }
  for (std::size_t band = 0; band < places.size(); ++band) {
    const std::string id(kHeightBands[band].id);
    if (places[band] != 0)
      draft.zones.push_back({.id = id, .biome = id, .colour = kHeightBands[band].colour});
  }
  draft.set_picture(sky::Layer::kHeights, std::move(*heights), *range_m);
  draft.set_painting(std::move(zones));
  return draft;
}

}  // namespace almanac::maps
