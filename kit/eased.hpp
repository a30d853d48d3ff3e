// The figures for drawing, which the C and the C++ interface list in the same order.
#pragma once

#include "shared/sky/queries/sky.hpp"

namespace almanac::kit {

// `part` chooses their values, or their rates.
template <class Figures>
Figures eased_figures(const sky::Sky& own, double sky::Trend::*part) {
  return {own.eased.visibility_m.*part,
          own.eased_light().*part,
          own.eased.weather_light.*part,
          own.eased.particles.*part,
          own.eased.cloud_cover.*part,
          sky::Trend{own.sun.elevation_deg, own.sun.elevation_deg_per_hour}.*part,
          sky::Trend{own.sun.azimuth_deg, own.sun.azimuth_deg_per_hour}.*part};
}

}  // namespace almanac::kit
