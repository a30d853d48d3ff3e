// What the player can do by a button, a menu or a key.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

// Call inside a panel.
void draw_action_bar(const Ui& ui);

// Draws the open menu, if there is one.
void draw_menu(const Ui& ui);

// Handles a character that was typed outside any text field.
void press(client::ClientGame& game, Choices& choices, char key);

}  // namespace almanac::gfx
