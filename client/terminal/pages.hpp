// What opens over the game's main screen. Each leaves the top and bottom rows alone.
#pragma once

#include "client/terminal/game_view.hpp"

namespace almanac::terminal {

// Blanks the screen under a title, and gives the room that is left.
Box page(Canvas& canvas, std::string_view title);

// As many as fit. Gives the row after them.
int write_lines(Canvas& canvas, Box box, const std::vector<std::string>& lines);

void draw_help(Canvas& canvas, const Scene& scene);
void draw_inventory(Canvas& canvas, const Scene& scene);
void draw_log(Canvas& canvas, const Scene& scene);
void draw_world_map(Canvas& canvas, const Scene& scene);

// A box over the map's corner.
void draw_menu(Canvas& canvas, std::string_view title, const std::vector<std::string>& lines);

std::vector<std::string> build_menu(const client::Surroundings& around);
std::vector<std::string> go_menu(const client::Surroundings& around);

}  // namespace almanac::terminal
