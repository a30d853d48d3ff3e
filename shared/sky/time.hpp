// Game time, a count of milliseconds from midnight on day 0, and the calendar that names it.
#pragma once

#include <chrono>
#include <cstdint>

#include "shared/sky/names.hpp"

namespace almanac {

struct GameClock {};
using GameDuration = std::chrono::milliseconds;
using GameTime = std::chrono::time_point<GameClock, GameDuration>;
using UtcTime = std::chrono::sys_time<std::chrono::milliseconds>;

inline constexpr GameDuration kInstant{1};
inline constexpr GameDuration kMinute = std::chrono::minutes(1);
inline constexpr GameDuration kHour = std::chrono::hours(1);
inline constexpr GameDuration kDay = std::chrono::hours(24);
inline constexpr GameTime kFirstMoment{};
inline constexpr GameTime kNever = GameTime::max();

constexpr GameTime game_time(std::int64_t ms) { return GameTime(GameDuration(ms)); }
constexpr UtcTime utc_time(std::int64_t ms) { return UtcTime(std::chrono::milliseconds(ms)); }
constexpr std::int64_t ms(GameTime time) { return time.time_since_epoch().count(); }
constexpr std::int64_t ms(UtcTime time) { return time.time_since_epoch().count(); }

// How many whole units have passed since day 0, and how much of the current one.
constexpr std::int64_t whole(GameTime time, GameDuration unit) {
  return time.time_since_epoch() / unit;
}
constexpr GameDuration into(GameTime time, GameDuration unit) {
  return time.time_since_epoch() % unit;
}

// The first multiple of `unit` after `time`.
constexpr GameTime next_whole(GameTime time, GameDuration unit) {
  return time - into(time, unit) + unit;
}

// From start up to, but not including, end.
struct Interval {
  GameTime start;
  GameTime end;

  constexpr GameDuration length() const { return end - start; }
  constexpr bool empty() const { return end <= start; }
  constexpr bool contains(GameTime time) const { return start <= time && time < end; }
  bool operator==(const Interval&) const = default;
};

}  // namespace almanac

namespace almanac::sky {

inline constexpr int kMaxDaysPerSeason = 1'000;
inline constexpr std::int64_t kMaxYears = 1'000'000;

// Every number counts from 0.
struct Date {
  GameTime time;
  std::int64_t day = 0;
  std::int64_t year = 0;
  Season season = Season::kSpring;
  int day_of_season = 0;
  int hour = 0;
  int minute = 0;

  bool operator==(const Date&) const = default;
};

struct Calendar {
  int days_per_season = 30;

  constexpr GameDuration season_length() const { return days_per_season * kDay; }
  constexpr GameDuration year_length() const { return 4 * season_length(); }

  // Where the clock stops.
  constexpr GameTime last_moment() const { return kFirstMoment + kMaxYears * year_length(); }

  constexpr Season season_at(GameTime time) const {
    return static_cast<Season>(whole(time, season_length()) % 4);
  }

  constexpr Date date(GameTime time) const {
    return {.time = time,
            .day = whole(time, kDay),
            .year = whole(time, year_length()),
            .season = season_at(time),
            .day_of_season = static_cast<int>(into(time, season_length()) / kDay),
            .hour = static_cast<int>(into(time, kDay) / kHour),
            .minute = static_cast<int>(into(time, kHour) / kMinute)};
  }

  bool operator==(const Calendar&) const = default;
};

// South of the equator it is the opposite season.
constexpr Season local_season(Season season, double latitude_deg) {
  return latitude_deg < 0 ? static_cast<Season>((static_cast<int>(season) + 2) % 4) : season;
}

}  // namespace almanac::sky
