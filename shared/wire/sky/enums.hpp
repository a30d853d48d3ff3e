// Maps our enumerations to and from protobuf's. Each member is mapped by name, so reordering either
// side changes nothing. A member with no mapping does not compile.
#pragma once

#include <optional>
#include <type_traits>

#include "almanac/v1/event.pb.h"
#include "almanac/v1/sky.pb.h"
#include "shared/base/types/enums.hpp"
#include "shared/base/types/table.hpp"
#include "shared/sky/kinds/states.hpp"
#include "shared/sky/queries/event.hpp"
#include "shared/sky/time/calendar.hpp"
#include "shared/sky/time/moon.hpp"
#include "shared/sky/time/sun.hpp"

namespace almanac::wire {

// Specialised for each of our enumerations with a table of its values on the wire.
template <class Enum>
inline constexpr auto kOnWire = nullptr;
template <>
inline constexpr auto kOnWire<sky::State> = sky::table_of<sky::State, v1::WeatherState>({
    {sky::State::kClear, v1::WEATHER_STATE_CLEAR},
    {sky::State::kCloudy, v1::WEATHER_STATE_CLOUDY},
    {sky::State::kRain, v1::WEATHER_STATE_RAIN},
    {sky::State::kStorm, v1::WEATHER_STATE_STORM},
    {sky::State::kSnow, v1::WEATHER_STATE_SNOW},
    {sky::State::kFog, v1::WEATHER_STATE_FOG},
    {sky::State::kDrought, v1::WEATHER_STATE_DROUGHT},
});

template <>
inline constexpr auto kOnWire<sky::Season> = sky::table_of<sky::Season, v1::Season>({
    {sky::Season::kSpring, v1::SEASON_SPRING},
    {sky::Season::kSummer, v1::SEASON_SUMMER},
    {sky::Season::kAutumn, v1::SEASON_AUTUMN},
    {sky::Season::kWinter, v1::SEASON_WINTER},
});

template <>
inline constexpr auto kOnWire<sky::Band> = sky::table_of<sky::Band, v1::Band>({
    {sky::Band::kCold, v1::BAND_COLD},
    {sky::Band::kMild, v1::BAND_MILD},
    {sky::Band::kHot, v1::BAND_HOT},
});

template <>
inline constexpr auto kOnWire<sky::MoonPhase> = sky::table_of<sky::MoonPhase, v1::MoonPhase>({
    {sky::MoonPhase::kNew, v1::MOON_PHASE_NEW},
    {sky::MoonPhase::kWaxingCrescent, v1::MOON_PHASE_WAXING_CRESCENT},
    {sky::MoonPhase::kFirstQuarter, v1::MOON_PHASE_FIRST_QUARTER},
    {sky::MoonPhase::kWaxingGibbous, v1::MOON_PHASE_WAXING_GIBBOUS},
    {sky::MoonPhase::kFull, v1::MOON_PHASE_FULL},
    {sky::MoonPhase::kWaningGibbous, v1::MOON_PHASE_WANING_GIBBOUS},
    {sky::MoonPhase::kLastQuarter, v1::MOON_PHASE_LAST_QUARTER},
    {sky::MoonPhase::kWaningCrescent, v1::MOON_PHASE_WANING_CRESCENT},
});

template <>
inline constexpr auto kOnWire<sky::DayPhase> = sky::table_of<sky::DayPhase, v1::DayPhase>({
    {sky::DayPhase::kDay, v1::DAY_PHASE_DAY},
    {sky::DayPhase::kCivilTwilight, v1::DAY_PHASE_CIVIL_TWILIGHT},
    {sky::DayPhase::kNauticalTwilight, v1::DAY_PHASE_NAUTICAL_TWILIGHT},
    {sky::DayPhase::kAstronomicalTwilight, v1::DAY_PHASE_ASTRONOMICAL_TWILIGHT},
    {sky::DayPhase::kNight, v1::DAY_PHASE_NIGHT},
});

template <>
inline constexpr auto kOnWire<sky::PartOfDay> = sky::table_of<sky::PartOfDay, v1::PartOfDay>({
    {sky::PartOfDay::kDawn, v1::PART_OF_DAY_DAWN},
    {sky::PartOfDay::kDay, v1::PART_OF_DAY_DAY},
    {sky::PartOfDay::kDusk, v1::PART_OF_DAY_DUSK},
    {sky::PartOfDay::kNight, v1::PART_OF_DAY_NIGHT},
});

template <>
inline constexpr auto kOnWire<sky::EventKind> = sky::table_of<sky::EventKind, v1::EventKind>({
    {sky::EventKind::kYear, v1::EVENT_KIND_YEAR},
    {sky::EventKind::kSeason, v1::EVENT_KIND_SEASON},
    {sky::EventKind::kDay, v1::EVENT_KIND_DAY},
    {sky::EventKind::kMoon, v1::EVENT_KIND_MOON},
    {sky::EventKind::kDayPhase, v1::EVENT_KIND_DAY_PHASE},
    {sky::EventKind::kWeather, v1::EVENT_KIND_WEATHER},
    {sky::EventKind::kBand, v1::EVENT_KIND_BAND},
    {sky::EventKind::kStormWarning, v1::EVENT_KIND_STORM_WARNING},
    {sky::EventKind::kScheduled, v1::EVENT_KIND_SCHEDULED},
    {sky::EventKind::kScheduledWarning, v1::EVENT_KIND_SCHEDULED_WARNING},
    {sky::EventKind::kAnnouncement, v1::EVENT_KIND_ANNOUNCEMENT},
    {sky::EventKind::kSkip, v1::EVENT_KIND_SKIP},
    {sky::EventKind::kRewind, v1::EVENT_KIND_REWIND},
    {sky::EventKind::kReload, v1::EVENT_KIND_RELOAD},
});

template <sky::Named Enum>
using OnWire = std::remove_cvref_t<decltype(kOnWire<Enum>[Enum{}])>;

template <sky::Named Enum>
constexpr OnWire<Enum> encode(Enum value) {
  return kOnWire<Enum>[value];
}

// Nothing for UNSPECIFIED, or for a value that this release does not know.
template <sky::Named Enum>
constexpr std::optional<Enum> decode(OnWire<Enum> value) {
  return kOnWire<Enum>.key_of(value);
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
                sky::Names<Enum>::kWhat, static_cast<int>(value));
}

// For a field that may be left out.
template <sky::Named Enum>
Result<std::optional<Enum>> accept(OnWire<Enum> value) {
  if (value == 0) return std::nullopt;
  return require<Enum>(value).map([](Enum known) { return std::optional(known); });
}

}  // namespace almanac::wire
