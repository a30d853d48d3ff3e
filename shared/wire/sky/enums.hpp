// Maps our enumerations to and from protobuf's. Each member is mapped by name, so reordering either
// side changes nothing. A member with no mapping does not compile.
#pragma once

#include <optional>
#include <type_traits>

#include "almanac/v1/event.pb.h"
#include "almanac/v1/sky.pb.h"
#include "shared/base/types/same_members.hpp"
#include "shared/sky/kinds/states.hpp"
#include "shared/sky/queries/event.hpp"
#include "shared/sky/time/calendar.hpp"
#include "shared/sky/time/moon.hpp"
#include "shared/sky/time/sun.hpp"

namespace almanac::wire {

// Specialised for each of our enumerations with the type that it has on the wire.
template <class Enum>
inline constexpr auto kOnWire = nullptr;
template <>
inline constexpr v1::WeatherState kOnWire<sky::State>{};
template <>
inline constexpr v1::Season kOnWire<sky::Season>{};
template <>
inline constexpr v1::Band kOnWire<sky::Band>{};
template <>
inline constexpr v1::MoonPhase kOnWire<sky::MoonPhase>{};
template <>
inline constexpr v1::DayPhase kOnWire<sky::DayPhase>{};
template <>
inline constexpr v1::PartOfDay kOnWire<sky::PartOfDay>{};
template <>
inline constexpr v1::EventKind kOnWire<sky::EventKind>{};

template <sky::Named Enum>
using OnWire = std::remove_const_t<decltype(kOnWire<Enum>)>;

template <sky::Named Enum>
constexpr OnWire<Enum> encode(Enum value) {
  return sky::kSameMembers<Enum, OnWire<Enum>>[value];
}

// Nothing for UNSPECIFIED, or for a value that this release does not know.
template <sky::Named Enum>
constexpr std::optional<Enum> decode(OnWire<Enum> value) {
  return sky::kSameMembers<Enum, OnWire<Enum>>.key_of(value);
}

// For displaying a reply: an unknown value becomes the enumeration's first member.
template <sky::Named Enum>
constexpr Enum decode_or_default(OnWire<Enum> value) {
  return decode<Enum>(value).value_or(Enum{});
}

template <sky::Named Enum>
Result<Enum> require(OnWire<Enum> value) {
  if (const auto known = decode<Enum>(value)) return *known;
  return refuse(Reason::kBadArgument, "the request needs a {} that this server knows, not {}",
                noun_for(Enum{}), static_cast<int>(value));
}

// For a field that may be left out.
template <sky::Named Enum>
Result<std::optional<Enum>> accept(OnWire<Enum> value) {
  if (value == 0) return std::nullopt;
  return require<Enum>(value).map([](Enum known) { return std::optional(known); });
}

}  // namespace almanac::wire
