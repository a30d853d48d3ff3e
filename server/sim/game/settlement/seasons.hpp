// Daily and seasonal effects on a settlement: moods, water and chronicle entries.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// Starts the season's tally and draws its goals, unless that is done.
void begin_season(const TickContext& context);
// Applies the season's moods. Acts only in the first simulated tick of each day.
void begin_day(const TickContext& context);

void note_weather(const TickContext& context);
play::StreamState stream_state(const TickContext& context);

// Simulates the day's water, and records changes to the stream and food supply in the chronicle.
void end_day(const TickContext& context, const land::DayWeather& weather);

}  // namespace almanac::settlement
