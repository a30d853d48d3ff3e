// The ordinary exports of well-known providers, whose titles give no units or use codes of their
// own.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "shared/climate/station/station.hpp"

namespace almanac::station {

// Titles are in lower case, with only their letters and digits. A file has a format if it has all
// of the format's titles.
struct Format {
  std::string_view name;
  std::string_view marker;  // a title that tells it from other formats
  std::string_view date;    // empty if its title varies
  std::string_view precipitation;
  std::string_view high;
  std::string_view low;
  std::optional<Degrees> degrees;  // unset if the way that the figures are written tells
  std::optional<Depth> depth;
  std::optional<double> trace;  // the figure for too little precipitation to measure
  std::string_view unreported;  // the flags of precipitation that mean that it was not reported
  bool snow_is_depth = false;
};

inline constexpr std::array kFormats{
    Format{"NOAA's GSOD",
           "frshtt",
           "date",
           "prcp",
           "max",
           "min",
           Degrees::kFahrenheit,
           Depth::kInches,
           {},
           "HI"},
    Format{"KNMI", "stn", "yyyymmdd", "rh", "tx", "tn", Degrees::kTenths, Depth::kTenths, -1},
    Format{"Deutscher Wetterdienst", "stationsid", "messdatum", "rsk", "txk", "tnk",
           Degrees::kCelsius, Depth::kMillimetres},
    Format{"Met Éireann", "ind", "date", "rain", "maxtp", "mintp", Degrees::kCelsius,
           Depth::kMillimetres},
    Format{"Weather Underground", "events", "", "precipitationin", "maxtemperaturef",
           "mintemperaturef", Degrees::kFahrenheit, Depth::kInches},
    Format{"Weather Underground", "events", "", "precipitationmm", "maxtemperaturec",
           "mintemperaturec", Degrees::kCelsius, Depth::kMillimetres},
    Format{"Meteostat", "wpgt", "", "prcp", "tmax", "tmin", {}, {}, {}, "", true},
    Format{"NASA POWER", "t2mmax", "", "prectotcorr", "t2mmax", "t2mmin", Degrees::kCelsius,
           Depth::kMillimetres},
    Format{"NOAA's GHCN-Daily", "station", "date", "prcp", "tmax", "tmin"},
};

}  // namespace almanac::station
