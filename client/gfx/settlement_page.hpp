// The settlement panel: how it stands, its settlers and their moods, its story, and the orders.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

void draw_settlement(const Ui& ui);

}  // namespace almanac::gfx
