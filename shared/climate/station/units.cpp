#include "shared/climate/station/units.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/types/table.hpp"

namespace almanac::station {
namespace {

// A little past the world's records.
constexpr double kColdestC = -92;
constexpr double kHottestC = 57;
constexpr double kWettestMm = 2'000;

double to_celsius(double value, Degrees unit) {
  if (unit == Degrees::kFahrenheit) return (value - 32) / 1.8;
  if (unit == Degrees::kKelvin) return value - 273.15;
  return unit == Degrees::kTenths ? value / 10 : value;
}

bool is_on_earth(double celsius) { return celsius >= kColdestC && celsius <= kHottestC; }

// The share of days whose temperature would be impossible in that unit.
double share_impossible(std::span<const Day> days, Degrees unit) {
  const auto is_wrong = [&](const std::optional<double>& value) {
    return value && !is_on_earth(to_celsius(*value, unit));
  };
  const auto wrong = std::ranges::count_if(
      days, [&](const Day& day) { return is_wrong(day.high_c) || is_wrong(day.low_c); });
  const auto all =
      std::ranges::count_if(days, [](const Day& day) { return day.high_c || day.low_c; });
  return static_cast<double>(wrong) / static_cast<double>(std::max<std::int64_t>(all, 1));
}

bool has_fraction(const std::optional<double>& value, double scale) {
  return value && std::abs(std::remainder(*value * scale, 1.0)) > 1e-6;
}

// Precipitation in hundredths that never passes 12 suggests inches, and so Fahrenheit, even where
// it is so cold that the temperatures could be Celsius.
bool looks_imperial(std::span<const Day> days) {
  return std::ranges::none_of(days, [](const Day& day) { return day.precipitation_mm > 12; }) &&
         std::ranges::any_of(days,
                             [](const Day& day) { return has_fraction(day.precipitation_mm, 10); });
}

Result<void> check_degrees(std::span<const Day> days, std::optional<Degrees> unit,
                           std::optional<Depth> depth) {
  const double highest = std::ranges::max(days, {}, &Day::high_c).high_c.value_or(0);
  if (unit) {
    if (share_impossible(days, *unit) < 0.05) return {};
    return refuse(
        Reason::kBadArgument,
        "temperatures of up to {} cannot be in the unit '{}'; give another --units or --temp-unit",
        highest, sky::name(*unit));
  }
  if (share_impossible(days, Degrees::kCelsius) < 0.01 && (depth || !looks_imperial(days)))
    return {};
  return refuse(Reason::kBadArgument,
                "temperatures of up to {} do not look like Celsius, and may be Fahrenheit or "
                "tenths of a degree. Give --units imperial "
                "(°F and inches), --units tenths (of °C and mm, as in GHCN-Daily's raw files) or "
                "--units metric; {} is the likeliest",
                highest,
                share_impossible(days, Degrees::kFahrenheit) < 0.01 ? "imperial" : "tenths");
}

// The pressure of vapour in saturated air by the Magnus formula, up to a constant factor.
double saturation(double celsius) { return std::exp(17.62 * celsius / (243.12 + celsius)); }

// The temperatures have been converted. A dew point gives the humidity if no column does.
void convert_moisture(std::span<Day> days, Degrees unit) {
  const auto is_percent = [](const Day& day) { return day.humidity > 1 && day.humidity <= 100; };
  const double whole = std::ranges::any_of(days, is_percent) ? 100 : 1;
  for (Day& day : days) {
    double humidity = day.humidity.value_or(0) / whole;
    const double dew_c = to_celsius(day.dew_point_c.value_or(1e6), unit);
    if ((humidity <= 0 || humidity > 1) && is_on_earth(dew_c) && day.high_c && day.low_c) {
      const auto at = [&](double celsius) {
        return std::min(saturation(dew_c) / saturation(celsius), 1.0);
      };
      humidity = (at(*day.high_c) + 2 * at((*day.high_c + *day.low_c) / 2) + at(*day.low_c)) / 4;
    }
    day.humidity = humidity > 0 && humidity <= 1 ? std::optional(std::round(humidity * 1e4) / 1e4)
                                                 : std::nullopt;
    day.dew_point_c.reset();
  }
}

}  // namespace

std::optional<Degrees> degrees_named(std::string_view unit) {
  if (unit.starts_with("tenth")) return Degrees::kTenths;
  for (const std::string_view word : {"degrees", "degree", "deg"})
    unit.remove_prefix(unit.starts_with(word) ? word.size() : 0);
  for (const auto& [word, degrees] :
       {std::pair<std::string_view, Degrees>{"celsius", Degrees::kCelsius},
        {"fahrenheit", Degrees::kFahrenheit},
        {"kelvin", Degrees::kKelvin}}) {
    if (unit == word || unit == word.substr(0, 1)) return degrees;
  }
  return std::nullopt;
}

std::optional<Depth> depth_named(std::string_view unit) {
  if (unit.starts_with("tenth")) return Depth::kTenths;
  if (unit.starts_with("mm") || unit.starts_with("millim")) return Depth::kMillimetres;
  if (unit == "cm") return Depth::kCentimetres;
  return unit == "in" || unit == "inday" || unit.starts_with("inch") ? std::optional(Depth::kInches)
                                                                     : std::nullopt;
}

void guess_units(std::span<const Day> days, std::optional<Degrees>& degrees,
                 std::optional<Depth>& depth) {
  const auto any = [&](std::optional<double> Day::*figure) {
    return std::ranges::any_of(days, [&](const Day& day) { return has_fraction(day.*figure, 1); });
  };
  if (any(&Day::high_c) || any(&Day::low_c)) return;
  const bool can_be_fahrenheit = share_impossible(days, Degrees::kFahrenheit) < 0.01;
  if (can_be_fahrenheit && looks_imperial(days)) {
    degrees = Degrees::kFahrenheit;
    depth = depth.value_or(Depth::kInches);
  } else if (!can_be_fahrenheit && !any(&Day::precipitation_mm)) {
    degrees = Degrees::kTenths;
    depth = depth.value_or(Depth::kTenths);
  }
}

Result<int> convert(std::span<Day> days, std::optional<Degrees> degrees,
                    std::optional<Depth> depth) {
  if (const auto checked = check_degrees(days, degrees, depth); !checked) return pass_on(checked);
  if (!depth && (degrees == Degrees::kFahrenheit || degrees == Degrees::kTenths))
    return refuse(Reason::kBadArgument,
                  "temperatures are not in plain Celsius, so precipitation may not be in "
                  "millimetres; give --precip-unit mm, in or tenths");
  if (!depth && looks_imperial(days))
    return refuse(Reason::kBadArgument,
                  "precipitation is in hundredths and never passes 12, so it may be in inches; "
                  "give --precip-unit in or mm");
  constexpr sky::Table<Depth, double> kMillimetres{{1, 10, 25.4, 0.1}};
  int dropped = 0;
  const auto settle = [&](std::optional<double>& figure, double value, bool is_possible) {
    if (figure && !is_possible) ++dropped;
    // Rounded, so that the same weather in any unit gives the same days.
    figure = figure && is_possible ? std::optional(std::round(value * 1e4) / 1e4) : std::nullopt;
  };
  for (Day& day : days) {
    const double fallen =
        day.precipitation_mm.value_or(0) * kMillimetres[depth.value_or(Depth::kMillimetres)];
    settle(day.precipitation_mm, fallen, fallen >= 0 && fallen <= kWettestMm);
    const bool is_upside_down = day.high_c && day.high_c < day.low_c;
    for (auto* figure : {&day.high_c, &day.low_c}) {
      const double celsius = to_celsius(figure->value_or(0), degrees.value_or(Degrees::kCelsius));
      settle(*figure, celsius, is_on_earth(celsius) && !is_upside_down);
    }
  }
  convert_moisture(days, degrees.value_or(Degrees::kCelsius));
  return dropped;
}

}  // namespace almanac::station
