// A kind of weather as rules and screens use it: a built-in one, or one that a world file
// describes. A Kind is immutable and cheap to copy, and outlives the rules that it came from.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "shared/base/types/micro.hpp"
#include "shared/base/types/rgb.hpp"
#include "shared/base/types/shared_value.hpp"
#include "shared/sky/kinds/states.hpp"

namespace almanac::sky {

struct Effects {
  double visibility_m = 0;
  double movement_mult = 0;
  double audio_masking = 0;  // 0 to 1
  double particles = 0;      // 1 is ordinary rain
  double light = 0;          // 0 to 1
  double wind_mps = 0;       // before gusts and lulls
  double wetting = 0;        // the share of dry ground that an hour soaks

  bool operator==(const Effects&) const = default;
};

inline constexpr std::array kEffects{
    &Effects::visibility_m, &Effects::movement_mult, &Effects::audio_masking, &Effects::particles,
    &Effects::light,        &Effects::wind_mps,      &Effects::wetting};

// A game's own numbers, which Almanac only passes on.
using Values = std::map<std::string, double>;

struct KindFacts {
  // What a world's own kind has in place of a row in each of the tables of WeatherRules.
  struct Figures {
    Effects effects;
    Micro heat_delta;
    Micro growth_mult;
    Micro precip_mm_per_hour;

    bool operator==(const Figures&) const = default;
  };

  std::string id;  // a heavy form has the id of its state
  std::string label;
  std::string begins;  // a sentence, in which kZonePlaceholder stands for the zone
  std::optional<Rgb> colour;
  Traits traits;
  Values values;
  std::optional<Figures> own;

  bool operator==(const KindFacts&) const = default;
};

inline constexpr std::string_view kZonePlaceholder = "{zone}";

const KindFacts& built_in_facts(Look look);

class Kind {
 public:
  Kind(Look look = Look::kClear) : look_(look) {}
  Kind(Look like, KindFacts facts) : look_(like), facts_(std::move(facts)) {}

  // For a world's own kind, these are what it is like.
  Look look() const { return look_; }
  State state() const { return state_of(look_); }

  // Whether the world file has anything to say about it.
  bool is_described() const { return static_cast<bool>(facts_); }
  bool is_own() const { return facts_ && facts_->own; }

  const KindFacts& facts() const { return facts_ ? *facts_ : built_in_facts(look_); }
  const std::string& id() const { return facts().id; }
  const std::string& label() const { return facts().label; }
  const Traits& traits() const { return facts_ ? facts_->traits : traits_of(look_); }

  // As events name it: its id, or "heavy_rain" or "blizzard".
  std::string_view name() const { return is_own() ? id() : sky::name(look_); }

  // For the middle of a sentence: "heavy rain".
  std::string in_sentence() const { return text::ascii_lower(label()); }

  // Whether both are one kind, heavy or not, and under whatever rules.
  bool has_id_of(const Kind& other) const {
    return is_own() || other.is_own() ? id() == other.id() : state() == other.state();
  }

  bool operator==(const Kind&) const = default;

 private:
  Look look_;
  SharedValue<KindFacts> facts_;
};

// For picking the worst of a forecast: 0 for calm weather, and at most 2.
inline int severity_of(const Kind& kind) {
  if (kind.traits().stops_outdoor_work) return 2;
  return kind.traits().precipitates || kind.is_own() ? 1 : 0;
}

// "Ash begins to fall on Caldera."
std::string beginning_of(const Kind& kind, std::string_view zone);

}  // namespace almanac::sky
