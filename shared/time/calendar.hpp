// The calendar, which divides game time into seasons and years. All arithmetic on their lengths is
// here, so that no caller assumes that every season is as long as the next.
#pragma once

#include <cstdint>
#include <string>

#include "shared/text/unicode.hpp"
#include "shared/time/time.hpp"
#include "shared/types/table.hpp"

namespace almanac::sky {

inline constexpr int kMaxDaysPerSeason = 1'000;
inline constexpr std::int64_t kMaxYears = 1'000'000;

enum class Season { kSpring, kSummer, kAutumn, kWinter };

template <>
struct Names<Season> {
  static constexpr std::string_view kWhat = "season";
  static constexpr auto kNames = words("spring", "summer", "autumn", "winter");
};

// For the screen: "Spring".
inline std::string label(Season season) { return text::capitalize(name(season)); }

constexpr Season next_season(Season season) {
  return kAll<Season>[(static_cast<std::size_t>(season) + 1) % kCount<Season>];
}

// South of the equator it is the opposite season.
constexpr Season local_season(Season season, double latitude_deg) {
  return latitude_deg < 0 ? next_season(next_season(season)) : season;
}

// Counts seasons from day 0, across years: the first summer is 1, and the second is 5.
enum class SeasonNumber : std::int64_t {};

// Every number counts from 0.
struct Date {
  GameTime time;
  std::int64_t day = 0;
  std::int64_t year = 0;
  Season season = Season::kSpring;
  int day_of_season = 0;
  int hour = 0;
  int minute = 0;

  bool operator==(const Date&) const = default;
};

// The date as players at that latitude know it.
constexpr Date local_date(Date date, double latitude_deg) {
  date.season = local_season(date.season, latitude_deg);
  return date;
}

struct Calendar {
  // Only for the world file, the database and the API. Rules use the functions below instead.
  int days_per_season = 30;

  // What "1y" means as a duration.
  constexpr GameDuration year_length() const { return kSeasons * season_length(); }

  // Where the clock stops.
  constexpr GameTime last_moment() const { return start_of_year(kMaxYears); }

  constexpr GameTime start_of_year(std::int64_t year) const {
    return kFirstMoment + year * year_length();
  }

  constexpr SeasonNumber season_number(GameTime time) const {
    return SeasonNumber{whole(time, season_length())};
  }

  constexpr Interval season_span(SeasonNumber number) const {
    const GameTime start = kFirstMoment + static_cast<std::int64_t>(number) * season_length();
    return {start, start + season_length()};
  }

  constexpr Interval season_span(std::int64_t year, Season season) const {
    return season_span(SeasonNumber{year * kSeasons + static_cast<int>(season)});
  }

  // The season, and the year, that a moment is in.
  constexpr Interval season_span(GameTime time) const { return season_span(season_number(time)); }
  constexpr Interval year_span(GameTime time) const {
    const GameTime start = time - into(time, year_length());
    return {start, start + year_length()};
  }

  constexpr Season season_at(GameTime time) const {
    return static_cast<Season>(whole(time, season_length()) % kSeasons);
  }

  constexpr Date date(GameTime time) const {
    return {.time = time,
            .day = whole(time, kDay),
            .year = whole(time, year_length()),
            .season = season_at(time),
            .day_of_season = static_cast<int>(into(time, season_length()) / kDay),
            .hour = static_cast<int>(into(time, kDay) / kHour),
            .minute = static_cast<int>(into(time, kHour) / kMinute)};
  }

  bool operator==(const Calendar&) const = default;

 private:
  static constexpr int kSeasons = kCount<Season>;

  constexpr GameDuration season_length() const { return days_per_season * kDay; }
};

}  // namespace almanac::sky
