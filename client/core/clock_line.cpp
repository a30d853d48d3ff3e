#include "client/core/clock_line.hpp"

#include <fmt/format.h>

#include "shared/sky/time/date_text.hpp"

namespace almanac::client {
namespace {

std::string_view glyph_of(sky::MoonPhase phase) {
  if (phase == sky::MoonPhase::kNew) return "○";
  return phase < sky::MoonPhase::kFull ? "◑" : phase == sky::MoonPhase::kFull ? "●" : "◐";
}

}  // namespace

std::string describe_moons(const sky::Date& date) {
  const auto& moons = date.calendar.moons();
  if (moons.size() == 1) return label(moons.front().phase_at(date.time));
  std::vector<std::string> phases;
  phases.reserve(moons.size());
  for (const sky::Moon& moon : moons)
    phases.push_back(fmt::format("{} {}", moon.name, sky::spoken(moon.phase_at(date.time))));
  return fmt::format("{}", fmt::join(phases, ", "));
}

std::string short_day(const sky::Date& date) {
  return date.calendar.has_months() ? format_month_day(date)
                                    : fmt::format("Day {}", date.day_of_season + 1);
}

std::string clock_line(const sky::Sky& sky, Units units, int width, bool with_moons) {
  const sky::Date& date = sky.date;
  const bool has_months = date.calendar.has_months();
  const auto season = has_months
                          ? sky.local_season().name
                          : fmt::format("{}, year {}", sky.local_season().name, date.shown_year());
  const auto moons = describe_moons(date);
  std::string glyphs;
  for (const sky::Moon& moon : date.calendar.moons()) glyphs += glyph_of(moon.phase_at(date.time));
  const auto day = short_day(date);
  const auto whole_day =
      has_months     ? format_day(date)
      : date.weekday ? fmt::format("{}, day {}", date.weekday_name(), date.day_of_season + 1)
                     : day;
  const std::string& kind = sky.weather.kind.label();
  const auto weather = sky.weather.storm ? fmt::format("{} ({})", kind, *sky.weather.storm) : kind;
  const std::string none;
  using Parts = std::tuple<const std::string&, const std::string&, const std::string&>;
  std::string line;
  for (const auto& [first, second, third] : {Parts{season, moons, whole_day},
                                             {season, glyphs, whole_day},
                                             {season, glyphs, day},
                                             {none, glyphs, day},
                                             {none, none, day}}) {
    line = fmt::format("{}{}{}, {} · {} · {}", first.empty() ? "" : first + " · ",
                       second.empty() || !with_moons ? "" : second + " · ", third,
                       format_hour(date.time, units), weather,
                       format_temperature(sky.temperature_c, units));
    if (text::width(line) <= width) break;
  }
  return line;
}

}  // namespace almanac::client
