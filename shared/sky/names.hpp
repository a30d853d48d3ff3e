// The sky's enumerations, their names, and tables indexed by them.
// The order of State is part of the stored roll: see docs/roll.md.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/refusal/refusal.hpp"

namespace almanac::sky {

enum class State { kClear, kCloudy, kRain, kStorm, kSnow, kFog, kDrought };

// A state as it shows: at high intensity, rain and snow have a look and effects of their own.
enum class Look { kClear, kCloudy, kRain, kStorm, kSnow, kFog, kDrought, kHeavyRain, kBlizzard };

enum class Season { kSpring, kSummer, kAutumn, kWinter };
enum class Band { kCold, kMild, kHot };
enum class DayPhase { kDay, kCivilTwilight, kNauticalTwilight, kAstronomicalTwilight, kNight };
enum class PartOfDay { kDawn, kDay, kDusk, kNight };
enum class MoonPhase {
  kNew,
  kWaxingCrescent,
  kFirstQuarter,
  kWaxingGibbous,
  kFull,
  kWaningGibbous,
  kLastQuarter,
  kWaningCrescent,
};

// Specialised for each enumeration with kWhat, its name in messages, and kNames, in order.
template <class Enum>
struct Names;

template <class... Words>
constexpr auto words(Words... each) {
  return std::array{std::string_view(each)...};
}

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
struct Names<Season> {
  static constexpr std::string_view kWhat = "season";
  static constexpr auto kNames = words("spring", "summer", "autumn", "winter");
};
template <>
struct Names<Band> {
  static constexpr std::string_view kWhat = "band";
  static constexpr auto kNames = words("cold", "mild", "hot");
};
template <>
struct Names<DayPhase> {
  static constexpr std::string_view kWhat = "day phase";
  static constexpr auto kNames =
      words("day", "civil_twilight", "nautical_twilight", "astronomical_twilight", "night");
};
template <>
struct Names<PartOfDay> {
  static constexpr std::string_view kWhat = "part of the day";
  static constexpr auto kNames = words("dawn", "day", "dusk", "night");
};
template <>
struct Names<MoonPhase> {
  static constexpr std::string_view kWhat = "moon phase";
  static constexpr auto kNames = words("new", "waxing_crescent", "first_quarter", "waxing_gibbous",
                                       "full", "waning_gibbous", "last_quarter", "waning_crescent");
};

template <class Enum>
concept Named = requires { Names<Enum>::kNames; };

template <Named Enum>
inline constexpr auto kAll = [] {
  std::array<Enum, Names<Enum>::kNames.size()> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Enum>(i);
  return all;
}();

template <Named Enum>
constexpr std::string_view name(Enum value) {
  return Names<Enum>::kNames.at(static_cast<std::size_t>(value));
}

// A name with spaces for its underscores: "heavy rain".
std::string spaced(std::string_view name);

// For the screen: "Heavy rain", "Full moon".
std::string label(Look look);
std::string label(Season season);
std::string label(MoonPhase phase);

// Lower case with underscores for spaces and hyphens; "fall" is "autumn", "full moon" is "full".
std::string canonical_name(std::string_view typed);

Result<std::size_t> find_name(std::string_view what, std::span<const std::string_view> names,
                              std::string_view typed);

template <Named Enum>
Result<Enum> parse(std::string_view typed) {
  const auto index = find_name(Names<Enum>::kWhat, Names<Enum>::kNames, typed);
  if (!index) return pass_on(index);
  return static_cast<Enum>(*index);
}

constexpr State state_of(Look look) {
  if (look == Look::kHeavyRain) return State::kRain;
  return look == Look::kBlizzard ? State::kSnow : static_cast<State>(look);
}

constexpr Look usual_look(State state) { return static_cast<Look>(state); }

// One value for each member of an enumeration.
template <Named Key, class Value>
struct Table {
  std::array<Value, Names<Key>::kNames.size()> values{};

  constexpr Value& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const Value& operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }
  bool operator==(const Table&) const = default;
};

}  // namespace almanac::sky
