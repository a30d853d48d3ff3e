// A moon. It keeps one phase for a whole day, while its lit share changes smoothly. It is new, full
// or at a quarter for one day each, and a crescent or gibbous on the days between.
#pragma once

#include <optional>
#include <string>

#include "shared/base/text/unicode.hpp"
#include "shared/base/types/enums.hpp"
#include "shared/base/types/micro.hpp"
#include "shared/base/types/rgb.hpp"
#include "shared/sky/time/time.hpp"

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
constexpr std::string_view noun_for(MoonPhase) { return "moon phase"; }

// For the screen: "Full moon", "First quarter".
inline std::string label(MoonPhase phase) {
  const bool says_moon = phase == MoonPhase::kNew || phase == MoonPhase::kFull;
  return text::capitalize(spoken(phase)) + (says_moon ? " moon" : "");
}

struct Moon {
  std::string id;
  std::string name;
  Micro cycle_days;  // at least 2
  Micro new_on_day;  // it is exactly new this many days after noon on day 0
  std::optional<Rgb> colour;
  bool has_equal_phases = false;  // as CalendarRules::has_equal_moon_phases

  MoonPhase phase_at(GameTime time) const;

  // How far through its cycle it is: 0 when new, and 0.5 when full.
  double age_at(GameTime time) const;

  // The share of its disc that is lit, from 0 to 1.
  double lit_at(GameTime time) const;

  // How many times its phase changes in (after, through].
  std::int64_t changes(GameTime after, GameTime through) const;

  // Cycles are numbered in order, and each begins on the day of a new moon.
  std::int64_t cycle_on(std::int64_t day) const;

  // The day of a phase, or one amid its days. A cycle of under eight days leaves some phases out,
  // but it always has a new and a full day.
  std::int64_t day_of(std::int64_t cycle, MoonPhase phase) const;
  bool has_every_phase() const { return cycle_days >= Micro(kCount<MoonPhase>); }

  bool operator==(const Moon&) const = default;
};

}  // namespace almanac::sky
