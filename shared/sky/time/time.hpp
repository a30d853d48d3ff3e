// Game time, a count of milliseconds from midnight on day 0.
#pragma once

#include <chrono>
#include <cstdint>

namespace almanac {

struct GameClock {};
using GameDuration = std::chrono::milliseconds;
using GameTime = std::chrono::time_point<GameClock, GameDuration>;
using RealDuration = std::chrono::milliseconds;
using UtcTime = std::chrono::sys_time<std::chrono::milliseconds>;

inline constexpr GameDuration kInstant{1};
inline constexpr GameDuration kMinute = std::chrono::minutes(1);
inline constexpr GameDuration kHour = std::chrono::hours(1);
inline constexpr GameDuration kDay = std::chrono::hours(24);
inline constexpr GameTime kFirstMoment{};
inline constexpr GameTime kNever = GameTime::max();

constexpr GameTime game_time(std::int64_t ms) { return GameTime(GameDuration(ms)); }
constexpr GameTime start_of_day(std::int64_t day) { return kFirstMoment + day * kDay; }
constexpr UtcTime utc_time(std::int64_t ms) { return UtcTime(std::chrono::milliseconds(ms)); }
constexpr std::int64_t ms(GameTime time) { return time.time_since_epoch().count(); }
constexpr std::int64_t ms(UtcTime time) { return time.time_since_epoch().count(); }

constexpr double in_hours(GameDuration length) {
  return std::chrono::duration<double, std::chrono::hours::period>(length).count();
}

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
  constexpr int days() const { return static_cast<int>(length() / kDay); }

  // How far through it a moment is, from 0 to 1.
  constexpr double share_at(GameTime time) const {
    return static_cast<double>((time - start).count()) / static_cast<double>(length().count());
  }

  constexpr bool empty() const { return end <= start; }
  constexpr bool contains(GameTime time) const { return start <= time && time < end; }
  bool operator==(const Interval&) const = default;
};

}  // namespace almanac
