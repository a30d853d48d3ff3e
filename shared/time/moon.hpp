// The moon, which keeps one phase for a whole day.
#pragma once

#include "shared/text/unicode.hpp"
#include "shared/time/time.hpp"
#include "shared/types/enums.hpp"

namespace almanac::sky {

enum class MoonPhase {
  kNew,
  kWaxingCrescent,
  kFirstQuarter,
  kWaxingGibbous,
  kFull,
  kWaningGibbous,
  kLastQuarter,
  kWaningCrescent,
};

template <>
struct Names<MoonPhase> {
  static constexpr std::string_view kWhat = "moon phase";
  static constexpr auto kNames = words("new", "waxing_crescent", "first_quarter", "waxing_gibbous",
                                       "full", "waning_gibbous", "last_quarter", "waning_crescent");
};

// For the screen: "Full moon", "First quarter".
inline std::string label(MoonPhase phase) {
  const bool says_moon = phase == MoonPhase::kNew || phase == MoonPhase::kFull;
  return text::capitalize(spaced(name(phase))) + (says_moon ? " moon" : "");
}

// Day 0 of a cycle is new and its middle day is full, for any cycle of two days or more. The two
// halves are split into phases separately, so that this also holds when the cycle is odd.
constexpr MoonPhase moon_phase(GameTime time, int cycle_days) {
  const auto day = static_cast<int>(whole(time, kDay) % cycle_days);
  const int middle = cycle_days / 2;
  const auto nearest_step = [](int days, int half) { return (8 * days + half) / (2 * half); };
  const int step = day <= middle ? nearest_step(day, middle)
                                 : 4 + nearest_step(day - middle, cycle_days - middle);
  return static_cast<MoonPhase>(step % 8);
}

}  // namespace almanac::sky
