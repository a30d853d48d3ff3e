// Days of a calendar: "Reaping 10", "dry:4..9", "Tide", "last Tide", "full moon" or a whole date.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "shared/sky/time/calendar.hpp"

namespace almanac::sky {

// Days of a month or a season, both included, counted from 0.
struct DayRange {
  int first = 0;
  int last = 0;

  bool operator==(const DayRange&) const = default;
};

struct EveryDay {
  bool operator==(const EveryDay&) const = default;
};

// It leaves out the years in which the month does not reach the first of the days.
struct InMonth {
  std::size_t month = 0;
  DayRange days;

  bool operator==(const InMonth&) const = default;
};

struct InSeason {
  SeasonIndex season{};
  DayRange days;

  bool operator==(const InSeason&) const = default;
};

struct OnWeekday {
  std::size_t weekday = 0;

  bool operator==(const OnWeekday&) const = default;
};

struct OnPhase {
  std::size_t moon = 0;
  MoonPhase phase = MoonPhase::kFull;

  bool operator==(const OnPhase&) const = default;
};

// One occurrence of a rule: a day of the world, or a run of them for a range.
struct DayWindow {
  std::int64_t first = 0;
  int length = 1;

  bool operator==(const DayWindow&) const = default;
};

// Its other occurrences lie beyond both ends of time.
struct Once {
  DayWindow days;

  bool operator==(const Once&) const = default;
};

// Counted from day 0.
struct EveryFewDays {
  int days = 1;

  bool operator==(const EveryFewDays&) const = default;
};

// The nth day, or the nth of a weekday, in each month that is sure to have one.
struct Monthly {
  static constexpr int kLast = -1;

  int nth = 0;  // from 0
  std::optional<std::size_t> weekday;
  std::optional<std::size_t> month;  // if it is only in that one

  bool occurs_in(std::size_t index, bool is_leap, const Calendar& calendar) const;
  PerYear times_a_year(const Calendar& calendar) const;

  bool operator==(const Monthly&) const = default;
};

// Its indexes and days must fit the calendar that it is used with, as parse_day_rule() ensures.
using DayRule =
    std::variant<EveryDay, InMonth, InSeason, OnWeekday, OnPhase, Once, EveryFewDays, Monthly>;

// Occurrences are numbered in order, and never overlap. Both functions take constant time.
DayWindow window_of(const DayRule& rule, const Calendar& calendar, std::int64_t number);

// The number of the latest occurrence that begins on or before `day`.
std::int64_t latest_window(const DayRule& rule, const Calendar& calendar, std::int64_t day);

}  // namespace almanac::sky
