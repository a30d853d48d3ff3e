#include "shared/sky/time/moon.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "shared/sky/math/elementary.hpp"

namespace almanac::sky {
namespace {

constexpr std::int64_t kPhases = kCount<MoonPhase>;
constexpr std::int64_t kPhasesPerHalf = kPhases / 2;
constexpr std::int64_t kUnit = Micro::kPerUnit;

// Half-cycles are numbered so that even ones begin new, and odd ones full. Each begins on the day
// that holds its exact moment, or on the earlier day if that moment is midnight.
std::int64_t first_day_of_half(const Moon& moon, std::int64_t half) {
  return floor_div(
      2 * moon.new_on_day.millionths() + half * moon.cycle_days.millionths() + kUnit - 1,
      2 * kUnit);
}

std::int64_t half_on(const Moon& moon, std::int64_t day) {
  return floor_div((2 * day + 1) * kUnit - 2 * moon.new_on_day.millionths(),
                   moon.cycle_days.millionths());
}

// How many days into a half-cycle of that length a phase has its day.
std::int64_t day_in_half(std::int64_t step, std::int64_t length) {
  return (step * length + 1) / kPhasesPerHalf;
}

// Counts phases across cycles. Each half is split separately, so that a cycle of any length has a
// new and a full day.
std::int64_t phase_number(const Moon& moon, GameTime time) {
  const std::int64_t day = whole(time, kDay);
  const std::int64_t half = half_on(moon, day);
  const std::int64_t first = first_day_of_half(moon, half);
  const std::int64_t length = first_day_of_half(moon, half + 1) - first;
  if (moon.has_equal_phases || length <= kPhasesPerHalf)
    return half * kPhasesPerHalf + (kPhases * (day - first) + length) / (2 * length);
  const std::int64_t quarter = first + day_in_half(2, length);
  return half * kPhasesPerHalf +
         std::ranges::count(std::array{day > first, day >= quarter, day > quarter}, true);
}

}  // namespace

MoonPhase Moon::phase_at(GameTime time) const {
  return static_cast<MoonPhase>(floor_mod(phase_number(*this, time), kPhases));
}

double Moon::age_at(GameTime time) const {
  const std::int64_t since_new = whole(time, kDay) * kUnit - kUnit / 2 - new_on_day.millionths() +
                                 into(time, kDay) * kUnit / kDay;
  return static_cast<double>(floor_mod(since_new, cycle_days.millionths())) /
         static_cast<double>(cycle_days.millionths());
}

double Moon::lit_at(GameTime time) const {
  return Micro((1 - cosine(2 * std::numbers::pi * age_at(time))) / 2).value();
}

std::int64_t Moon::changes(GameTime after, GameTime through) const {
  return has_every_phase() ? phase_number(*this, through) - phase_number(*this, after)
                           : whole(through, kDay) - whole(after, kDay);
}

std::int64_t Moon::cycle_on(std::int64_t day) const { return floor_div(half_on(*this, day), 2); }

std::int64_t Moon::day_of(std::int64_t cycle, MoonPhase phase) const {
  const auto step = static_cast<std::int64_t>(phase);
  const std::int64_t half = 2 * cycle + step / kPhasesPerHalf;
  const std::int64_t first = first_day_of_half(*this, half);
  const std::int64_t length = first_day_of_half(*this, half + 1) - first;
  return first + day_in_half(step % kPhasesPerHalf, length);
}

}  // namespace almanac::sky
