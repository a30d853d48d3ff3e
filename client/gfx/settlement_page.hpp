// The settlement page: its status, its settlers and their moods, its chronicle, and order buttons.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

void draw_settlement(const Ui& ui);

}  // namespace almanac::gfx
