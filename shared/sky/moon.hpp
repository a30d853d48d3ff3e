// The moon, which keeps one phase for a whole day.
#pragma once

#include "shared/sky/names.hpp"
#include "shared/sky/time.hpp"

namespace almanac::sky {

// Day 0 of a cycle is new and its middle day is full, for any cycle of two days or more. Each half
// is divided by itself, so that this also holds when the cycle is odd.
constexpr MoonPhase moon_phase(GameTime time, int cycle_days) {
  const auto day = static_cast<int>(whole(time, kDay) % cycle_days);
  const int middle = cycle_days / 2;
  const auto nearest_step = [](int days, int half) { return (8 * days + half) / (2 * half); };
  const int step = day <= middle ? nearest_step(day, middle)
                                 : 4 + nearest_step(day - middle, cycle_days - middle);
  return static_cast<MoonPhase>(step % 8);
}

}  // namespace almanac::sky
