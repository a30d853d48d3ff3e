// The game's state as sentences, and as JSON, for the plain client.
#pragma once

#include "client/core/client_game.hpp"
#include "client/core/hud.hpp"
#include "client/terminal/plain_command.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::terminal {

// The answer may have several lines, and has no trailing line break.
std::string answer(Question question, const client::ClientGame& game, client::Units units);

// The fields that every JSON reply has; docs/playing.md lists them. With `with_report`,
// "settlement" is the full report on the player's own settlement, and not a summary of the one that
// the player stands in.
wire::Json state_fields(const client::Surroundings& around, bool with_report);

// What the replies to `crops` and `who` add.
wire::Json crop_fields(const client::Surroundings& around);
wire::Json online_fields(const client::Surroundings& around);

}  // namespace almanac::terminal
