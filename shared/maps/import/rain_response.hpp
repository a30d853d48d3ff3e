// The year that each value of a map's `rain` gives at sea level. That value changes how often it
// rains as well as how hard, so this simulates the weather rather than assume a proportion.
#pragma once

#include <string>
#include <vector>

namespace almanac::maps {

class RainResponse {
 public:
  struct Year {
    double rain = 0;  // the multiplier
    double precip_mm = 0;
    double mean_c = 0;
  };

  // For a biome with the default weather, under these lines of WorldDraft::weather.
  explicit RainResponse(const std::string& weather);

  // The year that has that much precipitation, or else the wettest.
  Year year_with(double precip_mm) const;

 private:
  std::vector<Year> years_;  // from the driest
};

}  // namespace almanac::maps
