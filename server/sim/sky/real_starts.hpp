// Overrides that begin at a real instant. The timeline holds only game times, so such an override
// has an estimate there until it begins, and the estimate follows whatever happens to the clock.
#pragma once

#include "server/sim/sky/world.hpp"

namespace almanac::world {

// What is due at a real instant counts as missed once it is this late.
inline constexpr RealDuration kLateStart = std::chrono::minutes(1);

// The game time that the clock reaches at `instant` if it keeps its pace. If the instant is still
// to come, so is the result, even while the clock stands still.
GameTime estimate_game_time(const View& view, UtcTime instant);

// The same, but it refuses an instant that is past, or beyond the end of the calendar.
Result<GameTime> plan_real_start(const View& view, UtcTime instant);

// Gives the override the span that its real_start means now. If that instant is over a minute past,
// the override keeps only the time that it has left, and may be left empty.
void redate(const View& view, sky::Override& record);

// Corrects the estimates, and begins the overrides whose instant has come.
void follow_real_starts(World& world);

// Call before a move that takes the clock forward while real time stays where it is. Otherwise the
// move could pass the estimates.
void postpone_real_starts(World& world, GameTime target);

}  // namespace almanac::world
