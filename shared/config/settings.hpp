// A world file as plain values, with the defaults for what it leaves out.
// Members are named as the keys, which docs/world-file.md and docs/game-rules.md describe.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/config/play_settings.hpp"
#include "shared/config/settlement_settings.hpp"
#include "shared/terrain/plot.hpp"
#include "shared/time/real_time.hpp"
#include "shared/time/time.hpp"
#include "shared/time/time_text.hpp"
#include "shared/types/ids.hpp"
#include "shared/weather/sky_config.hpp"

namespace almanac::config {

enum class Downtime { kPause, kCatchUp };
enum class SkipPolicy { kOnce, kDrop };
enum class EventClock { kGame, kUtc, kLocal };

struct WorldSettings {
  std::string name = "Almanac";
  std::optional<Seed> seed;
  terrain::MapSize map;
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

  bool operator==(const ClockSettings&) const = default;
};

// The override that an event makes when it fires.
struct EventWeather {
  std::string zone;
  sky::Look kind = sky::Look::kClear;
  sky::Length length;  // the key `for`
  std::optional<sky::Micro> intensity;
  int priority = 0;

  bool operator==(const EventWeather&) const = default;
};

struct LocalTime {
  std::optional<sky::Weekday> weekday;  // unset for every day
  std::chrono::milliseconds time_of_day{0};

  bool operator==(const LocalTime&) const = default;
};

// An operator's event, which fires every day, or with a weekday every week.
struct RecurringEvent {
  std::string id;
  EventClock clock = EventClock::kGame;
  LocalTime at;  // from game_hour, utc_hour or local_time
  std::string time_zone = "UTC";
  std::optional<std::chrono::milliseconds> warning;  // how long before, on the same clock
  SkipPolicy on_skip = SkipPolicy::kOnce;
  std::optional<std::string> message;
  std::optional<EventWeather> weather;

  bool operator==(const RecurringEvent&) const = default;
};

struct Settings {
  WorldSettings world;
  ClockSettings clock;
  sky::SkyConfig sky;
  std::vector<RecurringEvent> events;
  std::map<std::string, Ground> grounds;  // of each biome
  LandSettings land;
  FarmingSettings farming;
  PlaySettings play;
  SettlementSettings settlement;
  SettlerSettings settlers;
  MoraleSettings morale;
  sky::Table<Mood, MoodRule> moods = kDefaultMoods;
  BeautySettings beauty;
  MusicSettings music;
  SpiritSettings spirit;
  RevelSettings revels;
  WaterSettings water;

  bool operator==(const Settings&) const = default;
};

// The clock's pace at a scale of 1 with players in the game.
inline double game_ms_per_second(const ClockSettings& clock) {
  return 1000.0 * (kDay / kMinute) / clock.day_length_minutes.value();
}

}  // namespace almanac::config

namespace almanac::sky {

template <>
struct Names<config::Downtime> {
  static constexpr std::string_view kWhat = "downtime rule";
  static constexpr auto kNames = words("pause", "catch_up");
};
template <>
struct Names<config::SkipPolicy> {
  static constexpr std::string_view kWhat = "skip policy";
  static constexpr auto kNames = words("once", "drop");
};

}  // namespace almanac::sky
