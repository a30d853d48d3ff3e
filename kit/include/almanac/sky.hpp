// Almanac's sky for your own program, with no server: link Almanac::sky. It needs C++17.
// For one world file and seed it gives exactly the natural weather that a server would.
// docs/engines.md shows its use, and proto/almanac/v1/sky.proto describes each figure.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)

namespace almanac::kit {

// What every function of the kit throws. what() is a sentence for a person.
class Error : public std::runtime_error {
 public:
  Error(std::string reason, const std::string& message)
      : std::runtime_error(message), reason_(std::move(reason)) {}

  // A stable code to test for, such as "unknown_zone".
  const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
};

// Game time counts from midnight on day 0.
struct GameClock {};
using GameDuration = std::chrono::milliseconds;
using GameTime = std::chrono::time_point<GameClock, GameDuration>;

enum class State { kClear, kCloudy, kRain, kStorm, kSnow, kFog, kDrought };
enum class Season { kSpring, kSummer, kAutumn, kWinter };
enum class Band { kCold, kMild, kHot };
enum class MoonPhase {
  kNew,
  kWaxingCrescent,
  kFirstQuarter,
  kWaxingGibbous,
  kFull,
  kWaningGibbous,
  kLastQuarter,
  kWaningCrescent
};

// In lower case, such as "storm".
std::string_view name(State state);
std::string_view name(Season season);
std::string_view name(Band band);
std::string_view name(MoonPhase phase);

// In tiles, with x to the east and y to the south.
struct Position {
  double x = 0;
  double y = 0;
};

// A zone's id, or a position. "default" is the ground that no other zone covers.
using Place = std::variant<std::string, Position>;

// Every number counts from 0.
struct Date {
  GameTime time;
  std::int64_t day = 0;
  std::int64_t year = 0;
  Season season = Season::kSpring;
  int day_of_season = 0;
  int hour = 0;
  int minute = 0;
};

struct Sky {
  Date date;
  std::string zone_id;
  std::string biome_id;
  Season local_season = Season::kSpring;  // opposite to date.season south of the equator

  State state = State::kClear;
  double intensity = 0;  // 0 to 1
  bool heavy = false;    // heavy rain, or a blizzard
  bool forced = false;
  double wind_mps = 0;
  double wind_from_deg = 0;
  double wetness = 0;  // 0 to 1

  double temperature_c = 0;
  double feels_like_c = 0;
  Band band = Band::kMild;

  double sun_elevation_deg = 0;
  double sun_azimuth_deg = 0;
  MoonPhase moon_phase = MoonPhase::kNew;
  double light = 0;  // 0.15 to 1, including dimming by the weather
  double weather_light = 0;

  double visibility_m = 0;
  double movement_mult = 0;
  double audio_masking = 0;
  double particles = 0;
  double growth_mult = 0;
  double thirst_mult = 0;
  double hunger_mult = 0;
  double stamina_regen_mult = 0;
};

// A stretch of unchanging weather, up to but not including its end.
struct Spell {
  GameTime start;
  GameTime end;
  State state = State::kClear;
  double intensity = 0;
  bool forced = false;
};

// Immutable, cheap to copy, and safe on any thread.
class World {
 public:
  static World built_in(std::uint64_t seed);
  static World from_file(const std::string& path, std::uint64_t seed);
  static World from_text(std::string_view toml, std::uint64_t seed);

  // The zones' ids, with "default" first.
  std::vector<std::string> zones() const;

  // Where a new server's clock would start.
  GameTime start() const;

  // Parses a time written as for almanacctl: "45d15h", or relative to `now`, "+6h", "dawn" or
  // "winter:12".
  GameTime moment(std::string_view typed, GameTime now) const;

  Sky sky(const Place& place, GameTime time) const;

  // The spells in order, clipped to the requested interval. Throws if there are over a million.
  std::vector<Spell> forecast(const Place& place, GameTime from, GameDuration length) const;

 private:
  struct Parts;
  explicit World(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const Parts> parts_;
};

}  // namespace almanac::kit

#pragma GCC visibility pop
