// Our enumerations on the wire, where each has the same order behind a leading UNSPECIFIED.
#pragma once

#include <optional>
#include <type_traits>

#include "almanac/v1/event.pb.h"
#include "almanac/v1/sky.pb.h"
#include "shared/sky/event.hpp"
#include "shared/sky/names.hpp"

namespace almanac::wire {

// Specialised for each of ours, which tells its type on the wire.
template <class Enum>
inline constexpr auto kUnspecified = nullptr;
template <>
inline constexpr auto kUnspecified<sky::State> = v1::WEATHER_STATE_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<sky::Season> = v1::SEASON_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<sky::Band> = v1::BAND_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<sky::MoonPhase> = v1::MOON_PHASE_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<sky::DayPhase> = v1::DAY_PHASE_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<sky::PartOfDay> = v1::PART_OF_DAY_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<sky::EventKind> = v1::EVENT_KIND_UNSPECIFIED;

template <sky::Named Enum>
using OnWire = std::remove_const_t<decltype(kUnspecified<Enum>)>;

template <sky::Named Enum>
constexpr OnWire<Enum> encode(Enum value) {
  return static_cast<OnWire<Enum>>(static_cast<int>(value) + 1);
}

// Nothing for UNSPECIFIED, or for a value that this release does not know.
template <sky::Named Enum>
constexpr std::optional<Enum> decode(OnWire<Enum> value) {
  if (value < 1 || value > std::ssize(sky::kAll<Enum>)) return std::nullopt;
  return static_cast<Enum>(value - 1);
}

// For showing a reply, where the first member stands in for an unknown value.
template <sky::Named Enum>
constexpr Enum decode_shown(OnWire<Enum> value) {
  return decode<Enum>(value).value_or(Enum{});
}

template <sky::Named Enum>
Result<Enum> require(OnWire<Enum> value) {
  if (const auto known = decode<Enum>(value)) return *known;
  return refuse(Reason::kBadArgument, "the request needs a {} that this server knows, not {}",
                sky::Names<Enum>::kWhat, static_cast<int>(value));
}

// For a field that may be left out.
template <sky::Named Enum>
Result<std::optional<Enum>> accept(OnWire<Enum> value) {
  if (value == 0) return std::nullopt;
  return require<Enum>(value).map([](Enum known) { return std::optional(known); });
}

constexpr bool is_heavy(sky::Look look) { return look != usual_look(state_of(look)); }

sky::Look decode_look(v1::WeatherState state, bool heavy);

}  // namespace almanac::wire
