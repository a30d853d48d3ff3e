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
  kStation,
  kName,
  kLatitude,
  kWeatherSeen,
  kYear,
  kMonth,
  kDay
};
enum class Degrees { kCelsius, kFahrenheit, kTenths, kKelvin };
enum class Depth { kMillimetres, kCentimetres, kInches, kTenths };
enum class DateOrder { kYearMonthDay, kDayMonthYear, kMonthDayYear };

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
struct Names<station::Degrees> {
  static constexpr std::string_view kWhat = "unit of temperature";
  static constexpr auto kNames = words("c", "f", "tenths", "k");
};
template <>
struct Names<station::Depth> {
  static constexpr std::string_view kWhat = "unit of precipitation";
  static constexpr auto kNames = words("mm", "cm", "in", "tenths");
};
template <>
struct Names<station::DateOrder> {
  static constexpr std::string_view kWhat = "order of a date";
  static constexpr auto kNames = words("ymd", "dmy", "mdy");
};

}  // namespace almanac::sky
