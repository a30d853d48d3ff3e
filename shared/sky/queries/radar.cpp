#include "shared/sky/queries/radar.hpp"

#include <cmath>

#include "shared/base/text/integer.hpp"
#include "shared/sky/queries/sample.hpp"
#include "shared/sky/timeline/natural_weather.hpp"

namespace almanac::sky {
namespace {

constexpr double kMostUnaskedColumns = 128;

}  // namespace

std::size_t RadarGrid::index_at(Position position) const {
  const auto box = [](double share, int count) {
    return static_cast<std::size_t>(std::clamp(share * count, 0.0, count - 1.0));
  };
  return box((position.y - area.y) / area.height, rows) * static_cast<std::size_t>(columns) +
         box((position.x - area.x) / area.width, columns);
}

Weather scan_at(const Timeline& timeline, Position position, GameTime time) {
  const Zone zone = timeline.rules_at(time).zone_at(position);
  NaturalWeather natural(zone, timeline.cache.get());
  if (zone.fronts != nullptr) natural.read_only(time);
  return weather_at(timeline.overrides, zone, natural, time);
}

Result<RadarGrid> plan_radar(RadarGrid asked, int cell_tiles, int frame_count) {
  const auto [x, y, width, height] = asked.area;
  const auto is_sane = [](double number) { return std::abs(number) <= kMaxCoordinate; };
  if (!std::ranges::all_of(std::array{x, y, width, height}, is_sane) || width < 1 || height < 1) {
    return refuse(Reason::kBadArgument, "a radar's area needs a size of at least 1, within {:.0f}",
                  kMaxCoordinate);
  }
  if (asked.columns < 0 || asked.rows < 0 || frame_count < 1)
    return refuse(Reason::kBadArgument, "a radar's columns, rows and frames cannot be negative");
  if (frame_count > kMaxRadarFrames) {
    return refuse(Reason::kOverLimit, "a radar has at most {} frames, not {}", kMaxRadarFrames,
                  frame_count);
  }
  const double box =
      asked.columns > 0 ? width / asked.columns
      : asked.rows > 0
          ? height / asked.rows
          : std::max<double>(cell_tiles, std::max(width, height) / kMostUnaskedColumns);
  const double columns = asked.columns > 0 ? asked.columns : std::max(1.0, std::round(width / box));
  const double rows = asked.rows > 0 ? asked.rows : std::max(1.0, std::round(height / box));
  if (columns * rows * frame_count > kMaxRadarPoints) {
    return refuse(Reason::kOverLimit,
                  "a radar has at most {} points, and {:.0f} columns by {:.0f} rows in {} "
                  "make {:.0f}; ask for fewer of one of them",
                  kMaxRadarPoints, columns, rows, text::count_of(frame_count, "frame"),
                  columns * rows * frame_count);
  }
  return RadarGrid{asked.area, static_cast<int>(columns), static_cast<int>(rows)};
}

Result<Radar> radar(const Timeline& timeline, const RadarGrid& grid,
                    const std::vector<GameTime>& times) {
  Radar found{grid};
  auto& legend = found.legend;
  std::vector<float> kinds(grid.size());
  std::vector<float> intensities(grid.size());
  for (const GameTime time : times) {
    const std::array<Column, 2> columns{{{Field::kKind, kinds}, {Field::kIntensity, intensities}}};
    if (const auto done = sample(timeline, time, grid, columns); !done) return pass_on(done);
    const CompiledSky& rules = timeline.rules_at(time);
    std::array<std::optional<std::uint8_t>, 2 * kMaxKinds> places;  // in the legend
    RadarFrame frame{time, std::vector<std::uint8_t>(grid.size()),
                     std::vector<std::uint8_t>(grid.size())};
    for (std::size_t i = 0; i < grid.size(); ++i) {
      // A float has room for the six decimals of an intensity.
      const Micro intensity(intensities[i]);
      const KindNumber number(static_cast<std::size_t>(static_cast<int>(kinds[i])));
      const bool is_heavy = intensity >= rules.weather().heavy_intensity;
      auto& place = places[2 * number.index() + static_cast<std::size_t>(is_heavy)];
      if (!place) {
        const Kind& kind = rules.kinds().of(number, is_heavy);
        const auto known = std::ranges::find(legend, kind);
        if (known - legend.begin() > UINT8_MAX)
          return refuse(Reason::kOverLimit, "those frames have too many kinds; ask for fewer");
        place = static_cast<std::uint8_t>(known - legend.begin());
        if (known == legend.end()) legend.push_back(kind);
      }
      frame.kinds[i] = *place;
      frame.intensities[i] = static_cast<std::uint8_t>(intensity.millionths() / 10'000);
    }
    found.frames.push_back(std::move(frame));
  }
  return found;
}

}  // namespace almanac::sky
