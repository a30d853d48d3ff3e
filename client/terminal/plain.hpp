// The whole game as lines of text: a command a line in, its answer out.
#pragma once

#include <string>

#include "client/core/hud.hpp"
#include "client/net/identity.hpp"

namespace almanac::terminal {

struct PlainOptions {
  bool json = false;  // exactly one line for each command, and nothing unasked
  bool unicode = true;
  client::Units units;
};

// Runs until `quit` or the end of the input. Throws if it cannot join, or is put out of the game.
void play_plain(const std::string& address, const client::Identity& identity, PlainOptions options);

}  // namespace almanac::terminal
