// The menu of things to choose from: places to go, things to build, or what to do with a tile.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

// Draws the open menu, if there is one.
void draw_menu(const Ui& ui);

// What and who is at a point of the land. Call inside a panel or a tooltip.
void describe_tile(const Ui& ui, Vec at, const terrain::Tile& tile);

}  // namespace almanac::gfx
