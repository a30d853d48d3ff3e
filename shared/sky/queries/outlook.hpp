// The weather on both sides of a moment, which one walk along the timeline gives.
#pragma once

#include <optional>

#include "shared/sky/queries/air.hpp"
#include "shared/sky/timeline/recent_weather.hpp"

namespace almanac::sky {

// Sky::next looks no further than this, or than the forecast's horizon.
inline constexpr GameDuration kLongestOutlook = 7 * kDay;

struct NextWeather {
  Kind kind;
  GameTime start;
  std::optional<double> from_deg;  // clockwise from north; unset if it does not move

  bool operator==(const NextWeather&) const = default;
};

struct Outlook {
  RecentWeather recent;
  std::optional<NextWeather> next;  // the first that is of another kind
  GameTime natural_until;           // from now up to here, the zone's rules give the present kind

  // If the walk came through all of the weather that the pressure foretells, and none was forced.
  std::optional<ComingWeather> coming;
};

// `zone` is from the rules in force at `time`. It looks ahead no further than the horizon.
Outlook outlook_at(const Timeline& timeline, const Zone& zone, GameTime time,
                   GameDuration look_back, GameDuration look_ahead);

// The way from which a spell arrives, if it moves.
std::optional<double> arrives_from_deg(const Timeline& timeline, const Spell& spell);

}  // namespace almanac::sky
