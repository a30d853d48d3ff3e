// The full-screen client's loops: draw, wait, take keys.
#pragma once

#include <string>

#include "client/net/identity.hpp"
#include "client/terminal/screen.hpp"
#include "client/terminal/widgets.hpp"

namespace almanac::terminal {

// Runs until the user quits. Throws, with the terminal restored, if the server refuses the place.
void watch_sky(const std::string& address, const sky::Place& place, ScreenOptions options,
               Preferences preferences);

// Like watch_sky(), but plays the game. Returns false if the world is only for watching.
bool play_full_screen(const std::string& address, const client::Identity& identity,
                      ScreenOptions options, Preferences preferences);

}  // namespace almanac::terminal
