// The page of other players: where they are, and buttons to walk to them, give, invite and mute.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

void draw_people(const Ui& ui);

}  // namespace almanac::gfx
