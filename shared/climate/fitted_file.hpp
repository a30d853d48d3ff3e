// The short world file that a fit gives, for a person to read and edit.
#pragma once

#include "shared/sky/rules.hpp"

namespace almanac::climate {

struct FittedWorld {
  std::string name;  // this and the biome are single visible lines
  std::string biome;
  double latitude_deg = 0;
  int days_per_season = 0;
  int period_hours = 0;
  sky::Table<sky::Season, sky::BiomeSeason> seasons;  // with everything set but perhaps transitions
};

std::string write_fitted(const FittedWorld& world);

}  // namespace almanac::climate
