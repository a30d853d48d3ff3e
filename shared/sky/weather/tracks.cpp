#include "shared/sky/weather/tracks.hpp"

#include <algorithm>

namespace almanac::sky {
namespace {

constexpr std::int64_t kFewestTrackLegs = 20;
constexpr std::int64_t kRadiusInEyes = 12;
constexpr Micro kDyingShare{0.2};

// Each leg over land takes away length / (length + this) of its strength, and each at sea gives
// back the like share of what it has lost.
constexpr GameDuration kLandDecay = 12 * kHour;
constexpr GameDuration kSeaRecovery = 2 * kDay;

bool is_land(const CompiledSky& rules, const CyclonePlan& plan, Position point) {
  if (rules.relief().rules().has(Layer::kHeights)) return rules.relief().height_m(point) > 0;
  return !plan.sea.empty() && std::ranges::count(plan.sea, rules.zone_list().find_at(point)) == 0;
}

// The first whole minute into a leg at which the centre is on land. The leg ends there.
GameDuration landfall_in(const CompiledSky& rules, const CyclonePlan& plan, const TrackPoint& from,
                         const TrackPoint& to, GameDuration length) {
  for (GameDuration age = kMinute; age < length; age += kMinute) {
    if (is_land(rules, plan,
                {between(from.x, to.x, age.count(), length.count()).value(),
                 between(from.y, to.y, age.count(), length.count()).value()}))
      return age;
  }
  return length;
}

}  // namespace

Cyclone plot(const CompiledSky& rules, const CyclonePlan& plan) {
  Cyclone cyclone{.name = plan.name,
                  .radius = plan.radius,
                  .eye = plan.eye.value_or(plan.radius.scaled(1, kRadiusInEyes)),
                  .peak_mps = plan.peak_mps,
                  .cell_tiles = rules.cell_tiles(),
                  .is_southern = rules.zone_at(plan.start).latitude_deg < 0,
                  .life = plan.life};
  const std::int64_t legs =
      std::clamp<std::int64_t>(plan.life / kHour, kFewestTrackLegs, kMostTrackLegs);
  const GameDuration length = plan.life / legs;
  const Micro stride = plan.speed_tiles_per_hour.scaled(plan.life.count(), kHour.count() * legs);
  const bool is_clockwise = (heading_toward(plan.toward_deg).east < Micro()) != cyclone.is_southern;
  auto& track = cyclone.track;
  track.assign(static_cast<std::size_t>(legs + 1), {Micro(plan.start.x), Micro(plan.start.y), {}});
  Micro vigour(1);
  bool was_on_land = is_land(rules, plan, plan.start);
  for (std::int64_t i = 1; i <= legs; ++i) {
    const TrackPoint& from = track[static_cast<std::size_t>(i - 1)];
    TrackPoint& to = track[static_cast<std::size_t>(i)];
    const Micro turn = plan.turn_deg.scaled(i * i, legs * legs);
    const Heading heading =
        heading_toward(plan.toward_deg + (is_clockwise ? turn : Micro(360) - turn));
    to.x = from.x + stride * heading.east;
    to.y = from.y + stride * heading.south;
    const bool is_on_land = is_land(rules, plan, {to.x.value(), to.y.value()});
    if (is_on_land && !was_on_land && !cyclone.landfall)
      cyclone.landfall = cyclone.age_at(i - 1) + landfall_in(rules, plan, from, to, length);
    was_on_land = is_on_land;
    vigour = between(vigour, Micro(is_on_land ? 0 : 1), length.count(),
                     (length + (is_on_land ? kLandDecay : kSeaRecovery)).count());
    const Micro grown = Micro(1).scaled(i * Micro::kPerUnit, legs * plan.growth.millionths());
    const Micro left =
        Micro(1).scaled((legs - i) * Micro::kPerUnit, legs * kDyingShare.millionths());
    to.wind_mps = plan.peak_mps * std::min({Micro(1), grown, left}) * vigour;
  }
  return cyclone;
}

}  // namespace almanac::sky
