#include "shared/sky/event.hpp"

#include "shared/time/time_text.hpp"

namespace almanac::sky {

std::string local_text(const Event& event, const Calendar& calendar, double latitude_deg) {
  const auto date_of = [&](GameTime time) { return local_date(calendar.date(time), latitude_deg); };
  if (event.time < kFirstMoment || event.from < kFirstMoment) return event.text;
  const Date date = date_of(event.time);
  if (event.kind == EventKind::kSeason) return fmt::format("{} has come.", label(date.season));
  if (event.kind == EventKind::kDay)
    return fmt::format("Day {} of {}.", date.day_of_season + 1, name(date.season));
  // A restore is a rewind that has no starting point, and a text of its own.
  const bool is_jump = (event.kind == EventKind::kSkip || event.kind == EventKind::kRewind) &&
                       event.from != event.time;
  if (!is_jump) return event.text;
  return fmt::format("Time {} from {} to {}.",
                     event.kind == EventKind::kSkip ? "skipped" : "went back",
                     format_date(date_of(event.from)), format_date(date));
}

}  // namespace almanac::sky
