// The game's state as sentences, and as JSON, for the plain client.
#pragma once

#include "client/core/game.hpp"
#include "client/core/hud.hpp"
#include "client/terminal/plain_command.hpp"
#include "shared/wire/json.hpp"

namespace almanac::terminal {

// Lines with no break at the end.
std::string answer(Question question, const client::Game& game, client::Units units);

// The fields that every JSON reply has. docs/playing.md lists them.
wire::JsonFields state_fields(const client::Surroundings& around);

}  // namespace almanac::terminal
