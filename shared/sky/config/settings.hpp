// A world file as plain values, with the defaults for what it leaves out.
// Members are named as the keys, which docs/keys.md describes.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/types/ids.hpp"
#include "shared/sky/config/extension.hpp"
#include "shared/sky/kinds/sky_config.hpp"
#include "shared/sky/time/real_time.hpp"
#include "shared/sky/time/time.hpp"
#include "shared/sky/time/time_text.hpp"
#include "shared/sky/tzdata/time_zones.hpp"
#include "shared/sky/weather/schedule.hpp"
#include "shared/sky/zones/map_size.hpp"

namespace almanac::config {

enum class Downtime { kPause, kCatchUp };
constexpr std::string_view noun_for(Downtime) { return "downtime rule"; }
enum class SkipPolicy { kOnce, kDrop };
constexpr std::string_view noun_for(SkipPolicy) { return "skip policy"; }
enum class EventClock { kGame, kUtc, kLocal };

struct WorldSettings {
  std::string name = "Almanac";
  std::optional<Seed> seed;
  sky::MapSize map;
  double metres_per_tile = 8;

  bool operator==(const WorldSettings&) const = default;
};

struct ClockSettings {
  sky::Calendar calendar;
  sky::Micro day_length_minutes{24};
  GameTime start = kFirstMoment + 8 * kHour;
  sky::Micro empty_scale{1};
  Downtime downtime = Downtime::kPause;
  std::optional<UtcTime> anchor;
  sky::Micro night_scale{1};
  std::optional<std::string> time_zone;  // only with an anchor

  bool operator==(const ClockSettings&) const = default;
};

// One step of the weather that an event brings. The zone and the kind are as they were typed.
struct EventWeather {
  std::string zone;
  std::string kind;
  sky::Length length;  // the key `for`
  std::optional<sky::Micro> intensity;
  int priority = 0;
  std::optional<GameDuration> after;
  sky::GivenFigures given;

  bool operator==(const EventWeather&) const = default;
};

struct LocalTime {
  std::optional<sky::Weekday> weekday;  // unset for every day
  std::chrono::milliseconds time_of_day{0};

  bool operator==(const LocalTime&) const = default;
};

struct EventDays {
  std::string typed;
  sky::DayRule rule;

  bool operator==(const EventDays&) const = default;
};

// An operator's event. It fires every day, unless it has `on` or a real weekday.
struct RecurringEvent {
  std::string id;
  EventClock clock = EventClock::kGame;
  LocalTime at;  // from game_hour, utc_hour or local_time
  std::string time_zone = "UTC";
  std::optional<std::chrono::milliseconds> warning;  // how long before, on the same clock
  SkipPolicy on_skip = SkipPolicy::kOnce;
  std::optional<std::string> message;
  std::vector<EventWeather> weather;  // at most one step on a real clock
  std::optional<EventDays> on;

  sky::DayRule days() const { return on ? on->rule : sky::EveryDay(); }

  // When each step of its weather holds, counted from its hour.
  std::vector<Interval> weather_spans() const {
    std::vector<Interval> spans;
    for (const EventWeather& step : weather) {
      const GameTime start = step.after || spans.empty()
                                 ? kFirstMoment + step.after.value_or(GameDuration(0))
                                 : spans.back().end;
      spans.push_back({start, start + step.length.duration});
    }
    return spans;
  }

  sky::Schedule schedule(Seed seed, const sky::Calendar& calendar) const {
    return {seed, id, calendar, days(), at.time_of_day};
  }

  bool operator==(const RecurringEvent&) const = default;
};

// What a reader noticed about a file. It is no part of the rules, so all compare as equal.
struct Provenance {
  bool inherits_zones = false;  // from the built-in world
  bool omits_zones = false;     // as a past revision does whose zones are stored apart

  bool operator==(const Provenance& /*other*/) const { return true; }
};

struct Settings {
  WorldSettings world;
  ClockSettings clock;
  sky::SkyConfig sky;
  std::vector<RecurringEvent> events;
  AnyExtension extension;
  Provenance provenance;

  bool operator==(const Settings&) const = default;
};

inline bool has_own_area(const Settings& settings) {
  const auto& area = settings.sky.map_rules.area;
  return area && area != tiles_of(settings.world.map);
}

inline void set_method(Settings& settings, sky::Method method) {
  settings.sky.weather.method = method;
  sky::CalendarRules calendar = settings.clock.calendar.rules();
  const bool is_first = method == sky::kFirstMethod;
  if (std::exchange(calendar.has_equal_moon_phases, is_first) != is_first)
    settings.clock.calendar = sky::Calendar(std::move(calendar));
}

// Null if the clock keeps one pace by day and night. Slow for a long year.
inline std::shared_ptr<const sky::Nights> nights_of(const Settings& settings) {
  const ClockSettings& clock = settings.clock;
  if (clock.night_scale == sky::Micro(1)) return nullptr;
  return std::make_shared<const sky::Nights>(clock.calendar, settings.sky.weather.latitude,
                                             clock.night_scale);
}

// The clock's pace by day, at a scale of 1 with players in the game.
inline double game_ms_per_second(const ClockSettings& clock) {
  return 1000.0 * (kDay / kMinute) / clock.day_length_minutes.value();
}

// How far the clocks of the world's time zone are put forward between two instants.
inline RealDuration clock_shift(const ClockSettings& clock, UtcTime from, UtcTime to) {
  if (!clock.time_zone) return {};
  return sky::utc_offset(*clock.time_zone, to) - sky::utc_offset(*clock.time_zone, from);
}

// The time since the anchor at the world's pace, within the calendar's limits. With a time zone it
// is counted on that zone's clocks, and so goes back when they do. The rules must have an anchor.
inline GameTime anchored_time(const ClockSettings& clock, UtcTime utc) {
  const UtcTime anchor = clock.anchor.value_or(utc);
  const sky::Wide since_ms = (utc - anchor + clock_shift(clock, anchor, utc)).count();
  const sky::Wide game_ms =
      since_ms * (kDay / kMinute) * sky::Micro::kPerUnit / clock.day_length_minutes.millionths();
  return game_time(static_cast<std::int64_t>(
      std::clamp<sky::Wide>(game_ms, 0, ms(clock.calendar.last_moment()))));
}

// For reading typed times with no server, as if the world had just begun.
inline sky::TimeContext offline_context(const Settings& settings) {
  return {.calendar = settings.clock.calendar,
          .now = settings.clock.start,
          .game_ms_per_second = game_ms_per_second(settings.clock),
          .nights = nights_of(settings)};
}

}  // namespace almanac::config
