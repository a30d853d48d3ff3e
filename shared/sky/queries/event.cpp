#include "shared/sky/queries/event.hpp"

#include "shared/sky/time/time_text.hpp"

namespace almanac::sky {

std::string local_text(const Event& event, const Calendar& calendar, double latitude_deg) {
  const auto date_of = [&](GameTime time) { return local_date(calendar.date(time), latitude_deg); };
  if (event.time < kFirstMoment || event.from < kFirstMoment) return event.text;
  const Date date = date_of(event.time);
  if (event.kind == EventKind::kSeason) {
    const SeasonRules& season = date.season();
    return season.name == label(season.like) ? fmt::format("{} has come.", season.name)
                                             : fmt::format("A new season: {}.", season.name);
  }
  if (event.kind == EventKind::kDay) {
    if (calendar.has_months() || date.weekday) return format_day(date) + ".";
    return fmt::format("Day {} of {}.", date.day_of_season + 1, date.season().in_sentence());
  }
  // A restore is a rewind that has no starting point, and a text of its own.
  const bool is_jump = (event.kind == EventKind::kSkip || event.kind == EventKind::kRewind) &&
                       event.from != event.time;
  if (!is_jump) return event.text;
  return fmt::format("Time {} from {} to {}.",
                     event.kind == EventKind::kSkip ? "skipped" : "went back",
                     format_date(date_of(event.from)), format_date(date));
}

}  // namespace almanac::sky
