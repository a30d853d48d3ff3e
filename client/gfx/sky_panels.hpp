// The clock line with its dial, and the forecast.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

void draw_clock(const Ui& ui, bool is_preview);

// Call inside a panel.
void draw_forecast(const Ui& ui, double width);

}  // namespace almanac::gfx
