// Synthetic weather stations, and their records as CSV in any format.
#pragma once

#include <fmt/chrono.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "tests/support/worlds.hpp"

namespace almanac::test {

struct MadeDay {
  std::tm date;
  double mm;
  double high;
  double low;
};

// Each table starts with March to May.
struct MadeClimate {
  std::array<double, 4> wet_after_dry{0.3, 0.12, 0.3, 0.45};
  std::array<double, 4> wet_after_wet{0.62, 0.45, 0.7, 0.78};
  double mean = 11;
  double july_is_warmer_by = 7;
  double range = 8;
  double spread = 3;
};

// From 2011-01-01. Temperatures are in whole halves, so they are exact in tenths of Fahrenheit too.
inline std::vector<MadeDay> made_days(const MadeClimate& climate = {}, int count = 731,
                                      std::uint64_t seed = 1) {
  Chance chance(seed);
  const auto fraction = [&] { return static_cast<double>(chance.below(10'000)) / 10'000; };
  const auto halves = [](double value) { return std::round(2 * value) / 2 + 0.0; };
  std::vector<MadeDay> days;
  double anomaly = 0;
  for (bool is_wet = false; std::ssize(days) < count;) {
    const std::tm date = fmt::gmtime(1'293'840'000 + 86'400 * std::ssize(days));
    is_wet = fraction() <
             (is_wet ? climate.wet_after_wet : climate.wet_after_dry)[(date.tm_mon + 10) / 3 % 4];
    anomaly = 0.7 * anomaly + 2.5 * climate.spread * (fraction() - 0.5);
    const double mean =
        climate.mean + anomaly +
        climate.july_is_warmer_by * std::cos(2 * std::numbers::pi * (date.tm_yday - 200) / 365);
    const double range = climate.range * (0.6 + 0.8 * fraction()) * (is_wet ? 0.8 : 1.1);
    days.push_back({date, is_wet ? 12.7 * static_cast<double>(1 + chance.below(3)) : 0,
                    halves(mean + range / 2), halves(mean - range / 2)});
  }
  return days;
}

inline std::string clean_row(const MadeDay& day) {
  return fmt::format("{:%F},{:.1f},{},{}", day.date, day.mm, day.high, day.low);
}

inline std::string csv_of(const std::vector<MadeDay>& days,
                          std::string header = "date,precipitation,temp_max,temp_min",
                          const std::function<std::string(const MadeDay&)>& row = clean_row) {
  for (const MadeDay& day : days) header += "\n" + row(day);
  return header + "\n";
}

}  // namespace almanac::test
