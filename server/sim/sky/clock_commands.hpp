// An operator's commands to the clock. A refused command has changed nothing.
#pragma once

#include "server/sim/sky/moves.hpp"
#include "server/sim/sky/world.hpp"

namespace almanac::world {

inline constexpr double kMaxScale = 10'000;

Result<void> pause(World& world, const Author& author);
Result<void> resume(World& world, const Author& author);
Result<void> set_scale(World& world, const Author& author, double scale);

// Accepts a planned move. World::continue_move() carries it out.
void begin_move(World& world, const Author& author, const MovePlan& plan);

struct CancelledMove {
  GameTime destination;
  GameDuration omitted;  // see World::stop_move()
};
Result<CancelledMove> cancel_move(World& world, const Author& author);

// For the audit log, as in "forward 6h to Year 1, Spring 2, 06:00".
std::string describe(const View& view, const MovePlan& plan);

}  // namespace almanac::world
