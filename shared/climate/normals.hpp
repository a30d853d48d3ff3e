// A station's days, summed up by season: March to May is spring in the north and autumn in the
// south.
#pragma once

#include "shared/climate/figures.hpp"
#include "shared/station/station.hpp"

namespace almanac::climate {

inline constexpr double kWetDayMm = 0.254;

struct SeasonNormals {
  Figures figures;
  std::optional<double> opening_c;  // the mean of the month around its first day
  double spread_c = 0;              // how far a day's mean strays from its month's: one deviation
  double snow_share = 0;            // of wet days
  double storm_share = 0;           // of the other wet days
  double drought_share = 0;         // of dry days
  double cloudy_share = 0;          // of the other dry days
};

struct Normals {
  sky::Table<sky::Season, SeasonNormals> seasons;  // the station's own
  std::vector<std::string> notes;
};

// From which half of the year is the warmer.
bool seems_southern(const station::Station& station);

// Under a year of records is refused, unless a season that lacks them may borrow the others'.
Result<Normals> normals_of(const station::Station& station, bool is_southern, bool allows_short);

}  // namespace almanac::climate
