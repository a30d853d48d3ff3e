// What the player can do by a button, a menu or a key.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

// Inside a panel.
void draw_action_bar(const Ui& ui);

// Whichever is open.
void draw_menu(const Ui& ui);

// A character that was typed outside any text field.
void press(client::Game& game, Choices& choices, char key);

}  // namespace almanac::gfx
