// The one line of a forecast that matters most.
#pragma once

#include <string>

#include "client/core/units.hpp"
#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/queries/sky.hpp"

namespace almanac::client {

// "Rain at 18:00", "Rain in 30 hours" or "No change in sight", and of weather that moves, "Rain
// from the west in 2 hours, at 14:15". Empty if there is no forecast for the sky's zone.
std::string next_change(const sky::Forecast& forecast, const sky::Sky& sky, Units units);

// "north-west", for a bearing from 0 to 360.
std::string_view compass_point(double degrees);

}  // namespace almanac::client
