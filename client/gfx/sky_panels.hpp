// The clock line with its dial, and the forecast.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

// At the top, and no wider than `width`. Returns where it ends, from the top.
double draw_clock(const Ui& ui, bool is_preview, double width);

// The next day. Call inside a panel.
void draw_forecast(const Ui& ui, double width);

// The next three days, as a chart and a list.
void draw_forecast_page(const Ui& ui);

}  // namespace almanac::gfx
