// Builds a world whose default biome has a station's climate. docs/world-file.md has the method.
#pragma once

#include "shared/climate/fit/normals.hpp"
#include "shared/climate/survey/survey.hpp"

namespace almanac::climate {

struct FitOptions {
  std::string name;  // of the world; may be empty
  std::string biome = "fitted";
  std::optional<bool> is_southern;
  std::optional<double> latitude_deg;
  int days_per_season = 30;
  bool allows_short = false;
};

struct Fit {
  std::string world_file;
  Normals station;   // its notes include the fit's own
  Survey simulated;  // from world_file, with a seed not used in fitting
  int years = 0;
};

Result<Fit> fit(const station::Station& station, const FitOptions& options);

}  // namespace almanac::climate
