#include "shared/sky/weather/surroundings.hpp"

namespace almanac::sky {
namespace {

// The points around a cell form a tilted grid in which no two share a row or a column, so that a
// straight border passes them one at a time.
constexpr int kBorderStride = 5;

ClimateMix mix_around(const CompiledSky& rules, Position centre, int border,
                      const std::vector<ZoneNumber>& candidates) {
  if (candidates.size() == 1) return ClimateMix::of(rules.climate_of(candidates.front()));
  const auto offset = [&](int step) {
    return static_cast<double>(floor_div(border * (step - kBorderPoints / 2), kBorderPoints));
  };
  std::array<ClimateNumber, kBorderPoints> found{};
  for (int i = 0; ClimateNumber & climate : found) {
    Position point{centre.x + offset(i),
                   centre.y + offset((kBorderStride * i + 2) % kBorderPoints)};
    // The map's edge is no border, although the zone "default" lies beyond it.
    if (const Rect& map = rules.map(); map.contains(centre))
      point = {std::clamp(point.x, 0.0, map.width - 0.5),
               std::clamp(point.y, 0.0, map.height - 0.5)};
    // Where zones are very small, the index is quicker than the list.
    climate = rules.climate_of(candidates.size() > 2 * found.size()
                                   ? rules.zone_list().find_at(point)
                                   : rules.zone_list().find_among(candidates, point));
    ++i;
  }
  std::ranges::sort(found);
  ClimateMix mix;
  for (const ClimateNumber climate : found) {
    if (mix.count == 0 || mix.climates[mix.count - 1U] != climate)
      mix.climates[mix.count++] = climate;
    ++mix.points[mix.count - 1U];
  }
  return mix;
}

}  // namespace

Surroundings::Surroundings(const CompiledSky& rules, Cell cell) {
  const int border = rules.fronts() != nullptr ? rules.weather().fronts->border_tiles : 0;
  const double reach = std::max(border / 2.0 + 1, cell.tiles / 2.0);
  const Position centre = cell.centre();
  auto found =
      rules.zone_list().find_in({centre.x - reach, centre.y - reach, 2 * reach, 2 * reach});
  mix = mix_around(rules, centre, border, found);
  if (found.size() > 1) found = rules.zone_list().find_in(cell.area());
  if (found.size() > zones.size()) return;
  std::ranges::copy(found, zones.begin());
  zone_count = static_cast<std::uint16_t>(found.size());
}

}  // namespace almanac::sky
