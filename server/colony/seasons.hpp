// The turn of the year as a settlement feels it, and as its chronicle tells it.
#pragma once

#include "server/colony/life.hpp"

namespace almanac::colony {

// Does something only in the first tick that is lived of each day.
void greet_day(const Life& life);

void note_weather(const Life& life);
play::StreamState stream_state(const Life& life);

// The day's water, and what the evening has to tell.
void end_day(const Life& life, const land::DayWeather& weather);

}  // namespace almanac::colony
