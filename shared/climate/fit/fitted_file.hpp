// The short world file that a fit gives, for a person to read and edit.
#pragma once

#include "shared/sky/kinds/sky_config.hpp"

namespace almanac::climate {

struct FittedWorld {
  std::string name;  // name and biome are each one printable line
  std::string biome;
  double latitude_deg = 0;
  int days_per_season = 0;
  int period_hours = 0;
  sky::Table<sky::Season, sky::BiomeSeason> seasons;  // only transitions may be unset
};

std::string write_fitted(const FittedWorld& world);

}  // namespace almanac::climate
