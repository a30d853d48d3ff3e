// The events that tell of one place's weather, with their sentences.
#pragma once

#include "shared/sky/queries/event.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

inline constexpr GameDuration kStormWarning = kHour;

struct NewsPlace {
  std::string zone_id;
  std::string label;

  // For the middle of a sentence.
  std::string words() const;
};

Event weather_event(const NewsPlace& place, const Kind& before, const Kind& after, GameTime time);
Event band_event(const NewsPlace& place, Band before, Band after, GameTime time);
Event storm_event(const NewsPlace& place, const Weather& weather, GameTime due, GameTime time);

}  // namespace almanac::sky
