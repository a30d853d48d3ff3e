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
// `with_report` puts all of the player's own settlement in place of the one that they stand in.
wire::JsonFields state_fields(const client::Surroundings& around, bool with_report);

}  // namespace almanac::terminal
