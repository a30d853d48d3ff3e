#include "shared/sky/weather/surroundings.hpp"

namespace almanac::sky {
namespace {

// The points around a cell form a tilted grid in which no two share a row or a column, so that a
// straight border passes them one at a time.
constexpr int kBorderStride = 5;

// A short mix has a climate's number and its count of points in each of its parts.
constexpr unsigned kShortParts = 3;
constexpr unsigned kPartBits = 16;
constexpr unsigned kPointBits = 4;

ClimateMix mix_around(const CompiledSky& rules, Position centre, int border,
                      const std::vector<ZoneNumber>& candidates) {
  const auto offset = [&](int step) {
    return static_cast<double>(floor_div(border * (step - kBorderPoints / 2), kBorderPoints));
  };
  std::array<ClimateNumber, kBorderPoints> found{};
  for (int i = 0; ClimateNumber & climate : found) {
    Position point{centre.x + offset(i),
                   centre.y + offset((kBorderStride * i + 2) % kBorderPoints)};
    // The map's edge is no border, although the zone "default" lies beyond it.
    if (const Rect& map = rules.map(); map.contains(centre))
      point = {std::clamp(point.x, map.x, map.x + map.width - 0.5),
               std::clamp(point.y, map.y, map.y + map.height - 0.5)};
    // Where zones are very small, the index is quicker than the list.
    climate = rules.climate_of(candidates.size() > 2 * found.size()
                                   ? rules.zone_list().find_at(point)
                                   : rules.zone_list().find_among(candidates, point),
                               point.y);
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
  const ZoneList& all = rules.zone_list();
  const Rect around{centre.x - reach, centre.y - reach, 2 * reach, 2 * reach};
  auto found = all.find_in(around);
  const bool is_uniform =
      found.size() == 1 && (all.painting() == nullptr || all.painting()->has_one_zone_in(around));
  const ZoneNumber only = is_uniform ? all.find_among(found, centre) : ZoneNumber();
  const ClimateNumber climate = rules.climate_of(only, around.y);
  mix = is_uniform && climate == rules.climate_of(only, around.y + around.height)
            ? ClimateMix::of(climate)
            : mix_around(rules, centre, border, found);
  if (found.size() > 1) found = all.find_in(cell.area());
  if (found.size() > zones.size()) return;
  std::ranges::copy(found, zones.begin());
  zone_count = static_cast<std::uint16_t>(found.size());
}

ShortMix shorten(const ClimateMix& mix) {
  if (mix.count > kShortParts || raw(mix.climates[mix.count - 1U]) >> (kPartBits - kPointBits) != 0)
    return ShortMix::kTooLong;
  std::uint64_t bits = 0;
  for (std::size_t i = mix.count; i-- > 0;)
    bits = bits << kPartBits | std::uint64_t{raw(mix.climates[i])} << kPointBits | mix.points[i];
  return ShortMix{bits};
}

ClimateMix lengthen(ShortMix mix) {
  ClimateMix whole;
  for (std::uint64_t bits = raw(mix); bits != 0; bits >>= kPartBits, ++whole.count) {
    whole.climates[whole.count] =
        static_cast<ClimateNumber>(bits % (1U << kPartBits) >> kPointBits);
    whole.points[whole.count] = static_cast<std::uint8_t>(bits % (1U << kPointBits));
  }
  return whole;
}

CellSummary::CellSummary(const CompiledSky& rules, Cell cell, const Surroundings& around) {
  const Position centre = cell.centre();
  if (rules.relief().varies_by_cell()) microclimate = rules.relief().microclimate_at(centre);
  const Painting* painting = rules.zone_list().painting();
  const ShortMix mix = shorten(around.mix);
  // A position can lie outside the cell that it counts as being in: very far out, or so little
  // below 0 that dividing it gives 0.
  const bool may_take_strays =
      cell.column == 0 || cell.row == 0 ||
      std::max(std::abs(centre.x), std::abs(centre.y)) + cell.tiles >= kMaxCoordinate;
  if (around.zone_count != 1 || mix == ShortMix::kTooLong || may_take_strays ||
      (painting != nullptr && !painting->has_one_zone_in(cell.area())))
    return;
  const ZoneNumber zone = around.zone_at(rules, cell, centre);
  microclimate.climate = rules.climate_of(zone, centre.y);
  bits_ = std::uint64_t{raw(zone)} << kMixBits | raw(mix);
}

}  // namespace almanac::sky
