// Helpers that build worlds and check results in tests, and a seeded random generator.
#pragma once

#include <random>
#include <stdexcept>
#include <string>

#include "shared/game/config/world_file.hpp"
#include "shared/sky/queries/sky.hpp"

namespace almanac::test {

template <class Value>
Value must(Result<Value> result) {
  if (!result) throw std::runtime_error("refused: " + result.error().message);
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

// The reason's name, or "accepted".
template <class Value>
std::string reason_of(const Result<Value>& result) {
  return result ? "accepted" : std::string(name(result.error().reason));
}

template <class Value>
std::string message_of(const Result<Value>& result) {
  return result ? "accepted" : result.error().message;
}

inline GameTime day(double days) {
  return kFirstMoment + GameDuration(static_cast<std::int64_t>(days * kDay.count()));
}

inline std::string source_path(const std::string& path) { return ALMANAC_SOURCE "/" + path; }

inline config::Settings settings_of(std::string_view toml) {
  return must(config::read_world(toml, "test.toml"));
}

inline sky::Timeline timeline_of(const config::Settings& settings, std::uint64_t seed = 1) {
  return sky::Timeline::natural(Seed{seed}, settings.clock.calendar, settings.sky);
}

inline sky::Sky sky_of(const sky::Timeline& timeline, const std::string& zone, GameTime time) {
  return sky_at(timeline, must(timeline.locate(zone, time)), time);
}

class Chance {
 public:
  explicit Chance(std::uint64_t seed) : engine_(seed) {}

  std::int64_t below(std::int64_t bound) {
    return static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(bound));
  }
  GameDuration below(GameDuration bound) { return GameDuration(below(bound.count())); }
  bool one_in(int count) { return below(count) == 0; }

  template <class Items>
  auto among(const Items& items) {
    return items[static_cast<std::size_t>(below(std::ssize(items)))];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace almanac::test
