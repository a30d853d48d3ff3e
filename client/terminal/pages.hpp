// The pages and menus that open over the game's main screen. Each leaves the top and bottom rows
// alone.
#pragma once

#include "client/core/menus.hpp"
#include "client/terminal/game_view.hpp"

namespace almanac::terminal {

// Blanks the screen under a title, and returns the area that is left.
Box page(Canvas& canvas, std::string_view title);

// Writes as many lines as fit. Returns the row after them.
int write_lines(Canvas& canvas, Box box, const std::vector<std::string>& lines);

// On the last row of `box`.
void draw_outcome(Canvas& canvas, Box box, const play::Outcome& outcome);

// The legend has two pages: the land, and then crops and buildings.
void draw_help(Canvas& canvas, const ViewModel& model, bool of_works);
void draw_inventory(Canvas& canvas, const ViewModel& model);
void draw_log(Canvas& canvas, const ViewModel& model);
void draw_plans(Canvas& canvas, const ViewModel& model);

// A box over the map's corner.
void draw_menu(Canvas& canvas, const client::Menus& menus, const client::Surroundings& around);

}  // namespace almanac::terminal
