// What the player can do by a button or a key.
#pragma once

#include "client/core/hints.hpp"
#include "client/gfx/ui.hpp"

namespace almanac::gfx {

// Call inside a panel. The buttons wrap at `width`.
void draw_action_bar(const Ui& ui, double width);

// How hints name what to do: by its key, or by its button for a player who uses a finger.
const client::Controls& controls_of(const Ui& ui);

// Handles a character that was typed outside any text field.
void press(client::ClientGame& game, Choices& choices, char key);

}  // namespace almanac::gfx
