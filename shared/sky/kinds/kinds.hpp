// Every kind of weather under one revision of the rules, with what each takes from its `like`.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/kinds/sky_config.hpp"

namespace almanac::sky {

// A kind as someone names it. "heavy_rain" and "blizzard" are rain and snow that must be heavy.
struct KindChoice {
  KindNumber number;
  bool heavy = false;
};

class Kinds {
 public:
  explicit Kinds(const WeatherRules& rules);

  // In the order of the roll.
  const std::vector<KindNumber>& numbers() const { return numbers_; }

  // A world's own kinds have no heavy form.
  const Kind& of(KindNumber number, bool heavy = false) const {
    return number.is_own() ? own_[number.index() - kCount<State>]
                           : built_in_[look_of(static_cast<State>(number.index()), heavy)];
  }
  const Kind& of(KindChoice choice) const { return of(choice.number, choice.heavy); }
  const Kind& at_intensity(KindNumber number, Micro intensity) const {
    return of(number, intensity >= heavy_intensity_);
  }

  // One of the world's own, by its exact id.
  std::optional<KindNumber> find_own(std::string_view id) const;

  // Any kind, by its id or else its label, in any letter case.
  Result<KindChoice> find_typed(std::string_view typed) const;

 private:
  Micro heavy_intensity_;
  Table<Look, Kind> built_in_;
  std::vector<Kind> own_;
  std::vector<KindNumber> numbers_;
  std::map<std::string, KindNumber, std::less<>> own_numbers_;
};

// A built-in kind's figures come from `rules`. A world's own kind carries those that it had when it
// fell, so it can be read after a reload has removed it.
inline Micro heat_delta_of(const Kind& kind, const WeatherRules& rules) {
  return kind.is_own() ? kind.facts().own->heat_delta : rules.heat_delta[kind.state()];
}
inline Micro growth_mult_of(const Kind& kind, const WeatherRules& rules) {
  return kind.is_own() ? kind.facts().own->growth_mult : rules.growth_mult[kind.state()];
}

inline Micro mean_precip_of(const Kind& kind, const WeatherRules& rules) {
  return kind.is_own() ? kind.facts().own->precip_mm_per_hour
                       : rules.precip_mm_per_hour[kind.state()];
}

// The water that falls in an hour. A kind's figure is the mean over all intensities: a quarter of
// it falls at the least, and two and a half times it at the most.
inline Micro precip_mm_per_hour(const Kind& kind, Micro intensity, const WeatherRules& rules) {
  if (!kind.traits().precipitates) return {};
  return mean_precip_of(kind, rules) * (Micro(0.25) + Micro(2.25) * intensity * intensity);
}

inline const Effects& full_effects_of(const Kind& kind, const WeatherRules& rules) {
  return kind.is_own() ? kind.facts().own->effects : rules.effects[kind.look()];
}

// One effect under weather.scale_by_intensity.
double scaled_effect(double Effects::*effect, const Kind& kind, Micro intensity,
                     const WeatherRules& rules);

}  // namespace almanac::sky
