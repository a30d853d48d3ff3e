// A calendar as a world file describes it. Members are named as the keys, which
// docs/time.md describes. A Calendar turns them into something to query.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/sky/time/moon.hpp"
#include "shared/sky/time/season.hpp"

namespace almanac::sky {

inline constexpr int kMaxDaysPerSeason = 1'000;  // for days_per_season
inline constexpr int kMaxDaysPerYear = 4 * kMaxDaysPerSeason;
inline constexpr int kMaxLeapCycle = 10'000;  // years
inline constexpr std::size_t kMaxLeapRules = 8;
inline constexpr std::size_t kMaxMonths = 100;
inline constexpr std::size_t kMaxWeekdays = 32;
inline constexpr std::size_t kMaxSeasons = 16;
inline constexpr std::size_t kMaxMoons = 8;
inline constexpr int kMaxYears = 1'000'000;

struct MonthRules {
  std::string name;
  int days = 0;
  int leap_days = 0;
  bool in_week = true;

  int length(bool is_leap) const { return is_leap ? leap_days : days; }
  bool operator==(const MonthRules&) const = default;
};

enum class Hemisphere { kNorth, kSouth };
constexpr std::string_view noun_for(Hemisphere) { return "hemisphere"; }

struct CalendarRules {
  int days_per_season = 30;  // where neither months nor a season's own days say otherwise
  int moon_cycle_days = 8;   // where `moons` is unset
  int first_year = 1;
  std::vector<std::string> weekdays;
  std::size_t first_weekday = 0;  // of day 0
  std::string era;
  std::vector<int> leap_years;
  std::vector<MonthRules> months;
  std::vector<SeasonRules> seasons;
  std::optional<std::vector<Moon>> moons;
  std::optional<MonthDay> longest_day;
  std::optional<Hemisphere> hemisphere;  // whose seasons and longest day these are; north if unset

  // Not a key. The history of the first method of weather gave each phase an eighth of the cycle.
  bool has_equal_moon_phases = false;

  bool operator==(const CalendarRules&) const = default;
};

struct CalendarFault {
  std::string key;  // within [calendar], such as "months[2].days"
  std::string message;
};

// The first reason that a Calendar cannot be built from these rules, whatever their source.
std::optional<CalendarFault> find_fault(const CalendarRules& rules);

// The seasons with their defaults: the built-in four if there are none, and each with its start.
// The months must have no fault.
std::vector<SeasonRules> seasons_of(const CalendarRules& rules);

}  // namespace almanac::sky
