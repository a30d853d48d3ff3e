// The seven built-in states of weather, and the facts about each. Rules ask for a trait, such as
// puts_out_fires, and not for a state by name. The order of State, and the traits that a world's
// own kinds take from these, are part of the stored roll: see docs/roll.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/base/text/unicode.hpp"
#include "shared/base/types/table.hpp"

namespace almanac::sky {

enum class State { kClear, kCloudy, kRain, kStorm, kSnow, kFog, kDrought };
constexpr std::string_view noun_for(State) { return "weather state"; }

// A state as displayed: at high intensity, rain and snow have a look and effects of their own.
enum class Look { kClear, kCloudy, kRain, kStorm, kSnow, kFog, kDrought, kHeavyRain, kBlizzard };
constexpr std::string_view noun_for(Look) { return "weather state"; }

enum class Band { kCold, kMild, kHot };
constexpr std::string_view noun_for(Band) { return "band"; }

struct Traits {
  bool precipitates = false;  // it is water, which makes a day wet and fills streams
  bool freezes = false;       // it falls as snow below weather.rain_min_c
  bool melts = false;         // it falls as rain above weather.snow_max_c
  bool lies = false;          // it covers the ground
  bool puts_out_fires = false;
  bool drinkable = false;    // a player can catch it and drink it
  bool wets_ground = false;  // which makes stone slippery
  bool lightning = false;
  bool stops_outdoor_work = false;

  bool operator==(const Traits&) const = default;
};

struct TraitKey {
  std::string_view name;
  bool Traits::*member;
  bool is_of_water;
};

inline constexpr auto kTraitKeys = std::to_array<TraitKey>({
    {"precipitates", &Traits::precipitates, true},
    {"freezes", &Traits::freezes, true},
    {"melts", &Traits::melts, true},
    {"lies", &Traits::lies, false},
    {"puts_out_fires", &Traits::puts_out_fires, true},
    {"drinkable", &Traits::drinkable, true},
    {"wets_ground", &Traits::wets_ground, true},
    {"lightning", &Traits::lightning, false},
    {"stops_outdoor_work", &Traits::stops_outdoor_work, false},
});

struct LookFacts {
  State state = State::kClear;
  std::string_view begins;  // opens the event's sentence: "Rain falls in mirefen."
  Traits traits;
};

inline constexpr auto kLooks = [] {
  constexpr Traits kRain{.precipitates = true,
                         .freezes = true,
                         .puts_out_fires = true,
                         .drinkable = true,
                         .wets_ground = true};
  constexpr Traits kSnow{.precipitates = true, .melts = true, .lies = true};
  auto looks = table_of<Look, LookFacts>({
      {Look::kClear, {State::kClear, "The sky clears"}},
      {Look::kCloudy, {State::kCloudy, "Clouds gather"}},
      {Look::kRain, {State::kRain, "Rain falls", kRain}},
      {Look::kHeavyRain, {State::kRain, "Heavy rain falls", kRain}},
      {Look::kStorm, {State::kStorm, "A storm breaks", kRain}},
      {Look::kSnow, {State::kSnow, "Snow falls", kSnow}},
      {Look::kBlizzard, {State::kSnow, "A blizzard rages", kSnow}},
      {Look::kFog, {State::kFog, "Fog settles"}},
      {Look::kDrought, {State::kDrought, "A drought begins"}},
  });
  looks[Look::kStorm].traits.lightning = true;
  looks[Look::kStorm].traits.stops_outdoor_work = true;
  looks[Look::kBlizzard].traits.stops_outdoor_work = true;
  return looks;
}();

struct StateLooks {
  Look usual = Look::kClear;
  std::optional<Look> heavy;  // from weather.heavy_intensity up
};

inline constexpr auto kStateLooks = table_of<State, StateLooks>({
    {State::kClear, {Look::kClear}},
    {State::kCloudy, {Look::kCloudy}},
    {State::kRain, {Look::kRain, Look::kHeavyRain}},
    {State::kStorm, {Look::kStorm}},
    {State::kSnow, {Look::kSnow, Look::kBlizzard}},
    {State::kFog, {Look::kFog}},
    {State::kDrought, {Look::kDrought}},
});

constexpr const Traits& traits_of(Look look) { return kLooks[look].traits; }
constexpr State state_of(Look look) { return kLooks[look].state; }
constexpr Look usual_look(State state) { return kStateLooks[state].usual; }
constexpr bool is_heavy(Look look) { return look != usual_look(state_of(look)); }

// A state with no heavy look keeps its default look.
constexpr Look look_of(State state, bool heavy) {
  return heavy ? kStateLooks[state].heavy.value_or(usual_look(state)) : usual_look(state);
}

static_assert(std::ranges::all_of(kAll<State>, [](State state) {
  return state_of(look_of(state, false)) == state && state_of(look_of(state, true)) == state;
}));

}  // namespace almanac::sky
