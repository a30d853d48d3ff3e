// The kinds of weather, and the facts about each. Rules ask for a trait, such as puts_out_fires,
// and not for a state by name. The order of State is part of the stored roll: see docs/roll.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/text/unicode.hpp"
#include "shared/types/table.hpp"

namespace almanac::sky {

enum class State { kClear, kCloudy, kRain, kStorm, kSnow, kFog, kDrought };

// A state as displayed: at high intensity, rain and snow have a look and effects of their own.
enum class Look { kClear, kCloudy, kRain, kStorm, kSnow, kFog, kDrought, kHeavyRain, kBlizzard };

enum class Band { kCold, kMild, kHot };

template <>
struct Names<State> {
  static constexpr std::string_view kWhat = "weather state";
  static constexpr auto kNames =
      words("clear", "cloudy", "rain", "storm", "snow", "fog", "drought");
};

template <>
struct Names<Look> {
  static constexpr std::string_view kWhat = "weather state";
  static constexpr auto kNames =
      words("clear", "cloudy", "rain", "storm", "snow", "fog", "drought", "heavy_rain", "blizzard");
};

template <>
struct Names<Band> {
  static constexpr std::string_view kWhat = "band";
  static constexpr auto kNames = words("cold", "mild", "hot");
};

struct StateTraits {
  Look usual_look = Look::kClear;
  std::optional<Look> heavy_look;  // from weather.heavy_intensity up
  bool precipitates = false;       // it makes a day a wet one
  bool freezes = false;            // it falls as snow below weather.rain_min_c
  bool melts = false;              // it falls as rain above weather.snow_max_c
  bool puts_out_fires = false;
  bool drinkable = false;    // a player can catch it and drink it
  bool wets_ground = false;  // which makes stone slippery
  bool lightning = false;
};

inline constexpr auto kStateTraits = table_of<State, StateTraits>({
    {State::kClear, {.usual_look = Look::kClear}},
    {State::kCloudy, {.usual_look = Look::kCloudy}},
    {State::kRain,
     {.usual_look = Look::kRain,
      .heavy_look = Look::kHeavyRain,
      .precipitates = true,
      .freezes = true,
      .puts_out_fires = true,
      .drinkable = true,
      .wets_ground = true}},
    {State::kStorm,
     {.usual_look = Look::kStorm,
      .precipitates = true,
      .freezes = true,
      .puts_out_fires = true,
      .drinkable = true,
      .wets_ground = true,
      .lightning = true}},
    {State::kSnow,
     {.usual_look = Look::kSnow,
      .heavy_look = Look::kBlizzard,
      .precipitates = true,
      .melts = true}},
    {State::kFog, {.usual_look = Look::kFog}},
    {State::kDrought, {.usual_look = Look::kDrought}},
});

struct LookTraits {
  State state = State::kClear;
  std::string_view begins;  // opens the event's sentence: "Rain falls in mirefen."
  bool stops_outdoor_work = false;
};

inline constexpr auto kLookTraits = table_of<Look, LookTraits>({
    {Look::kClear, {State::kClear, "The sky clears"}},
    {Look::kCloudy, {State::kCloudy, "Clouds gather"}},
    {Look::kRain, {State::kRain, "Rain falls"}},
    {Look::kHeavyRain, {State::kRain, "Heavy rain falls"}},
    {Look::kStorm,
     {.state = State::kStorm, .begins = "A storm breaks", .stops_outdoor_work = true}},
    {Look::kSnow, {State::kSnow, "Snow falls"}},
    {Look::kBlizzard,
     {.state = State::kSnow, .begins = "A blizzard rages", .stops_outdoor_work = true}},
    {Look::kFog, {State::kFog, "Fog settles"}},
    {Look::kDrought, {State::kDrought, "A drought begins"}},
});

constexpr const StateTraits& traits_of(State state) { return kStateTraits[state]; }
constexpr const LookTraits& traits_of(Look look) { return kLookTraits[look]; }

constexpr State state_of(Look look) { return traits_of(look).state; }
constexpr Look usual_look(State state) { return traits_of(state).usual_look; }
constexpr bool is_heavy(Look look) { return look != usual_look(state_of(look)); }

// A state with no heavy look keeps its default look.
constexpr Look look_of(State state, bool heavy) {
  return heavy ? traits_of(state).heavy_look.value_or(usual_look(state)) : usual_look(state);
}

static_assert(std::ranges::all_of(kAll<State>, [](State state) {
  return state_of(look_of(state, false)) == state && state_of(look_of(state, true)) == state;
}));

// For the screen: "Heavy rain".
inline std::string label(Look look) { return text::capitalize(spaced(name(look))); }

}  // namespace almanac::sky
