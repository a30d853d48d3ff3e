// A station's days, summed up by season: March to May is spring in the north and autumn in the
// south.
#pragma once

#include "shared/base/types/table.hpp"
#include "shared/climate/station/station.hpp"
#include "shared/climate/survey/figures.hpp"
#include "shared/sky/time/calendar.hpp"

namespace almanac::climate {

inline constexpr double kWetDayMm = 0.254;

struct SeasonNormals {
  Figures figures;
  std::optional<double> opening_c;  // the mean of the month around its first day
  double spread_c = 0;              // standard deviation of daily means within a month
  double snow_share = 0;            // of wet days
  double storm_share = 0;           // of the other wet days
  double drought_share = 0;         // of dry days
  double cloudy_share = 0;          // of the other dry days
};

struct Normals {
  sky::Table<sky::Season, SeasonNormals> seasons;  // by the station's local season
  std::vector<std::string> notes;
};

// Guesses the hemisphere from which half of the year is warmer.
bool seems_southern(const station::Station& station);

// Refuses less than a year of records unless `allows_short` is set. A season with too few days then
// takes the statistics of the whole record.
Result<Normals> normals_of(const station::Station& station, bool is_southern, bool allows_short);

}  // namespace almanac::climate
