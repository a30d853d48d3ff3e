// The pages that open over the scene, and what they share.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

void draw_message(const Ui& ui, const client::Message& message, double width);
void draw_messages(const Ui& ui);
void draw_pack(const Ui& ui);
void draw_pressures(const Ui& ui);
void draw_help(const Ui& ui, const std::function<void()>& platform_help);
void draw_homecoming(const Ui& ui);
void draw_people(const Ui& ui);
void draw_settlement(const Ui& ui);

// A line of the help page.
void draw_key(const Ui& ui, std::string_view keys, std::string_view meaning);

// One line, which is blank when there is no answer to show.
void draw_order_note(const Ui& ui);

// Keeps a list scrolled to its end, unless the player has scrolled up.
void follow_end();

}  // namespace almanac::gfx
