// A weather station's daily records, from a CSV file as people really save it. Where the file could
// mean two things, the refusal names the flag of `almanacctl climate fit` that settles it.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/types/enums.hpp"

namespace almanac::station {

inline constexpr std::size_t kMaxFileBytes = std::size_t{100} << 20U;

enum class Column {
  kDate,
  kPrecipitation,
  kHigh,
  kLow,
  kSnow,
  kHumidity,
  kDewPoint,
  kStation,
  kName,
  kLatitude,
  kWeatherSeen,
  kYear,
  kMonth,
  kDay
};
enum class Degrees { kCelsius, kFahrenheit, kTenths, kKelvin };
constexpr std::string_view noun_for(Degrees) { return "unit of temperature"; }
enum class Depth { kMillimetres, kCentimetres, kInches, kTenths };
constexpr std::string_view noun_for(Depth) { return "unit of precipitation"; }
enum class DateOrder { kYearMonthDay, kDayMonthYear, kMonthDayYear };
constexpr std::string_view noun_for(DateOrder) { return "order of a date"; }

// Anything unset is inferred from the file.
struct Hints {
  std::map<Column, std::string> columns;
  std::optional<Degrees> degrees;
  std::optional<Depth> depth;
  std::optional<DateOrder> date_order;
  std::optional<std::string> station;  // its id, or part of its name
};

struct Day {
  std::optional<double> precipitation_mm;
  std::optional<double> high_c;
  std::optional<double> low_c;
  std::optional<bool> has_snow;
  std::optional<double> humidity;     // the day's mean, from 0 to 1
  std::optional<double> dew_point_c;  // as written, until it is turned into the humidity

  bool operator==(const Day&) const = default;
};

struct Station {
  std::string name;  // may be empty
  std::optional<double> latitude_deg;
  std::map<std::chrono::sys_days, Day> days;
  std::vector<std::string> notes;  // what was left out; safe to print
};

// The text is plain UTF-8.
Result<Station> read_station(std::string_view csv, const Hints& hints);

}  // namespace almanac::station

namespace almanac::sky {

template <>
inline constexpr auto kNames<station::Degrees> = words("c", "f", "tenths", "k");
template <>
inline constexpr auto kNames<station::Depth> = words("mm", "cm", "in", "tenths");
template <>
inline constexpr auto kNames<station::DateOrder> = words("ymd", "dmy", "mdy");

}  // namespace almanac::sky
