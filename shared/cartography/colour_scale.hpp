// Colours that stand for numbers on a map. Constants, which any thread may read.
#pragma once

#include <span>
#include <string_view>

#include "shared/base/types/rgb.hpp"

namespace almanac::cartography {

using sky::Rgb;

// The share is limited to the range from 0 to 1.
Rgb mix(Rgb from, Rgb to, double share);

struct ColourScale {
  struct Stop {
    double value;
    Rgb colour;
  };

  std::string_view title;
  std::span<const Stop> stops;  // at least two, in rising order; a legend spaces them evenly

  // Past either end, it is that end's colour.
  Rgb colour_at(double value) const;
};

// The first three have the colours of the pages' layers.
extern const ColourScale kTemperatureC;
extern const ColourScale kSnowDepthCm;
extern const ColourScale kWindMps;
extern const ColourScale kYearlyPrecipMm;
extern const ColourScale kShareOfDaysWithSnow;

}  // namespace almanac::cartography
