#include "shared/climate/fit/normals.hpp"

#include <algorithm>
#include <cmath>

#include "shared/sky/time/time.hpp"

namespace almanac::climate {
namespace {

namespace chrono = std::chrono;
using sky::Season;
using station::Day;
using Days = std::map<chrono::sys_days, Day>;

constexpr std::int64_t kEnoughDays = 45;  // of a season
constexpr std::int64_t kFewestDays = 14;
constexpr chrono::days kNearlyAYear{350};
constexpr double kStormMm = 20;
constexpr double kSnowBelowC = 1;  // the day's mean, where a station does not record snow
constexpr int kDroughtAfterDays = 20;
constexpr double kDroughtAboveC = 28;

unsigned month_of(chrono::sys_days date) { return unsigned{chrono::year_month_day(date).month()}; }

Season season_of(chrono::sys_days date, bool is_southern) {
  return static_cast<Season>((month_of(date) + (is_southern ? 3 : 9)) / 3 % 4);
}

bool is_wet_day(const Day& day) { return day.precipitation_mm >= kWetDayMm; }
bool has_temperature(const Day& day) { return day.high_c && day.low_c; }
double mean_c(const Day& day) { return (*day.high_c + *day.low_c) / 2; }
double range_c(const Day& day) { return *day.high_c - *day.low_c; }

Figures figures_of(const Days& days) {
  Figures figures;
  for (const auto& [date, day] : days) {
    if (has_temperature(day)) {
      figures.celsius.add(mean_c(day));
      figures.range.add(range_c(day));
    }
    if (day.humidity) figures.humidity.add(*day.humidity);
    if (!day.precipitation_mm) continue;
    figures.precip_mm.add(*day.precipitation_mm);
    figures.wet.add(is_wet_day(day) ? 1 : 0);
    const auto before = days.find(date - chrono::days(1));
    if (before != days.end() && is_wet_day(before->second))
      figures.wet_after_wet.add(is_wet_day(day) ? 1 : 0);
  }
  return figures;
}

double spread_of(const Days& days) {
  std::map<unsigned, Mean> months;
  for (const auto& [date, day] : days) {
    if (has_temperature(day)) months[month_of(date)].add(mean_c(day));
  }
  Mean squares;
  for (const auto& [date, day] : days) {
    if (has_temperature(day))
      squares.add(std::pow(mean_c(day) - months[month_of(date)].value(), 2));
  }
  return std::sqrt(squares.value());
}

// Stations do not record cloud, so a dry day with a narrow temperature range counts as cloudy.
SeasonNormals sum_up(const Days& days) {
  const Figures figures = figures_of(days);
  Mean snow;
  Mean storm;
  Mean drought;
  Mean cloudy;
  int dry_run = 0;
  for (const auto& [date, day] : days) {
    if (!day.precipitation_mm || !has_temperature(day)) continue;
    if (is_wet_day(day)) {
      dry_run = 0;
      const bool is_snowy = day.has_snow.value_or(mean_c(day) < kSnowBelowC);
      snow.add(static_cast<double>(is_snowy));
      if (!is_snowy) storm.add(static_cast<double>(day.precipitation_mm >= kStormMm));
    } else {
      dry_run = days.contains(date - chrono::days(1)) ? dry_run + 1 : 1;
      const bool is_parched = dry_run > kDroughtAfterDays && day.high_c > kDroughtAboveC;
      drought.add(static_cast<double>(is_parched));
      if (!is_parched) cloudy.add(static_cast<double>(range_c(day) < 0.9 * figures.range.value()));
    }
  }
  return {figures,           {}, spread_of(days), snow.value(), storm.value(), drought.value(),
          cloudy.value_or(1)};
}

std::int64_t usable_days(const Figures& figures) {
  return std::min(figures.wet.count(), figures.celsius.count());
}

}  // namespace

bool seems_southern(const station::Station& station) {
  sky::Table<Season, Mean> northern;
  for (const auto& [date, day] : station.days) {
    if (has_temperature(day)) northern[season_of(date, false)].add(mean_c(day));
  }
  return northern[Season::kWinter].value_or(-1e9) > northern[Season::kSummer].value_or(1e9) + 1;
}

Result<Normals> normals_of(const station::Station& station, bool is_southern, bool allows_short) {
  constexpr chrono::days kHalfMonth{15};
  sky::Table<Season, Days> days;
  sky::Table<Season, Mean> openings;
  for (const auto& [date, day] : station.days) {
    days[season_of(date, is_southern)].emplace(date, day);
    const Season ahead = season_of(date + kHalfMonth, is_southern);
    if (has_temperature(day) && ahead != season_of(date - kHalfMonth, is_southern))
      openings[ahead].add(mean_c(day));
  }
  const SeasonNormals whole = sum_up(station.days);
  if (usable_days(whole.figures) < kFewestDays)
    return refuse(Reason::kBadArgument,
                  "it has only {} days with precipitation and temperatures: far under a year, and "
                  "even --allow-short needs {}",
                  usable_days(whole.figures), kFewestDays);
  const auto span = station.days.rbegin()->first - station.days.begin()->first + chrono::days(1);
  if (span < kNearlyAYear && !allows_short)
    return refuse(Reason::kBadArgument,
                  "it covers {} days, which is under a year; give --allow-short to fit it anyway",
                  span.count());
  Normals normals;
  for (const Season season : sky::kAll<Season>) {
    SeasonNormals& own = normals.seasons[season] = sum_up(days[season]);
    const auto usable = usable_days(own.figures);
    if (usable < kEnoughDays && !allows_short)
      return refuse(Reason::kBadArgument,
                    "{} has {} days with precipitation and {} with temperatures, and needs {} of "
                    "each, so this is "
                    "under a year of data; give --allow-short to fit it anyway",
                    name(season), own.figures.wet.count(), own.figures.celsius.count(),
                    kEnoughDays);
    if (usable < kFewestDays) {
      own = whole;
      normals.notes.push_back(fmt::format(
          "{} has {} usable days, so it takes the mean of all the others.", label(season), usable));
    }
    if (openings[season].count() >= kFewestDays) own.opening_c = openings[season].value();
  }
  if (whole.snow_share > 0 && std::ranges::none_of(station.days, [](const auto& day) {
        return day.second.has_snow.has_value();
      }))
    normals.notes.push_back(fmt::format(
        "No column gives snowfall, so wet days under {}°C count as snow; see --snow-column.",
        kSnowBelowC));
  return normals;
}

}  // namespace almanac::climate
