#include "server/sim/world/calendar_events.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/text/unicode.hpp"
#include "shared/time/moon.hpp"
#include "shared/time/time_text.hpp"

namespace almanac::world {
namespace {

using sky::EventKind;
using Elapsed = std::chrono::milliseconds;  // since day 0

// How many times `time_of_day` occurs in (after, through].
std::int64_t crossings(Elapsed time_of_day, Elapsed after, Elapsed through) {
  return sky::floor_div((through - time_of_day).count(), kDay.count()) -
         sky::floor_div((after - time_of_day).count(), kDay.count());
}

// The time until `time_of_day` next occurs: more than 0, and at most a day.
Elapsed until_next(Elapsed time_of_day, Elapsed after) {
  return kDay - ((after - time_of_day) % kDay + kDay) % kDay;
}

std::int64_t moon_changes(int cycle_days, std::int64_t after_day, std::int64_t through_day) {
  const auto changes_in = [&](std::int64_t first, std::int64_t days) {
    std::int64_t changes = 0;
    for (auto day = first; day < first + days; ++day) {
      const GameTime today = kFirstMoment + day * kDay;
      changes +=
          sky::moon_phase(today, cycle_days) != sky::moon_phase(today + kDay, cycle_days) ? 1 : 0;
    }
    return changes;
  };
  const auto days = through_day - after_day;
  const auto in_whole_cycles =
      days < cycle_days ? 0 : days / cycle_days * changes_in(0, cycle_days);
  return in_whole_cycles + changes_in(after_day, days % cycle_days);
}

void add_dates(const config::Settings& settings, GameTime after, GameTime through,
               std::vector<sky::Event>& events) {
  const auto& calendar = settings.clock.calendar;
  const sky::Date from = calendar.date(after);
  const sky::Date to = calendar.date(through);
  if (from.day == to.day) return;
  const auto add = [&](EventKind kind, std::int64_t count, auto previous, auto now,
                       const std::string& news = "") {
    if (count == 0) return;
    events.push_back({.kind = kind,
                      .time = through,
                      .name = fmt::to_string(now),
                      .previous = fmt::to_string(previous),
                      .text = news,
                      .count = count});
    events.back().text = local_text(events.back(), calendar, settings.sky.weather.latitude);
  };

  const int cycle = settings.sky.weather.moon_cycle_days;
  const auto moon = sky::moon_phase(through, cycle);
  add(EventKind::kYear, to.year - from.year, from.year, to.year,
      fmt::format("Year {} has begun.", to.year + 1));
  add(EventKind::kSeason, raw(calendar.season_number(through)) - raw(calendar.season_number(after)),
      name(from.season), name(to.season));
  add(EventKind::kDay, to.day - from.day, from.day, to.day);
  add(EventKind::kMoon, moon_changes(cycle, from.day, to.day), name(sky::moon_phase(after, cycle)),
      name(moon), fmt::format("{} tonight.", label(moon)));
}

void add_daily(const config::RecurringEvent& daily, GameTime after, GameTime through,
               std::vector<sky::Event>& events) {
  const Elapsed hour = daily.at.time_of_day;
  if (const auto count = crossings(hour, after.time_since_epoch(), through.time_since_epoch());
      count > 0)
    events.push_back(occurrence_of(daily, through, count));
  // Warn only of the next occurrence, however many were crossed.
  const Elapsed due_in = until_next(hour, through.time_since_epoch());
  if (daily.warning && due_in <= *daily.warning && through + due_in - *daily.warning > after)
    events.push_back(warning_of(daily, through, due_in));
}

}  // namespace

std::vector<sky::Event> calendar_events(const config::Settings& settings, GameTime after,
                                        GameTime through) {
  std::vector<sky::Event> events;
  add_dates(settings, after, through, events);
  for (const auto& daily : settings.events) {
    if (daily.clock == config::EventClock::kGame) add_daily(daily, after, through, events);
  }
  return events;
}

GameTime next_calendar_event(const config::Settings& settings, GameTime after) {
  const Elapsed now = after.time_since_epoch();
  Elapsed wait = until_next(Elapsed(0), now);
  for (const auto& daily : settings.events) {
    if (daily.clock != config::EventClock::kGame) continue;
    wait = std::min({wait, until_next(daily.at.time_of_day, now),
                     until_next(daily.at.time_of_day - daily.warning.value_or(Elapsed(0)), now)});
  }
  return after + wait;
}

bool survives_skip(const config::Settings& settings, const sky::Event& event) {
  return event.kind != EventKind::kScheduled ||
         std::ranges::find(settings.events, event.name, &config::RecurringEvent::id)->on_skip ==
             config::SkipPolicy::kOnce;
}

sky::Event occurrence_of(const config::RecurringEvent& event, GameTime now, std::int64_t count) {
  return {.kind = EventKind::kScheduled,
          .time = now,
          .name = event.id,
          .text = event.message.value_or(event.id),
          .count = count};
}

sky::Event warning_of(const config::RecurringEvent& event, GameTime now,
                      std::chrono::milliseconds due_in) {
  const bool in_game = event.clock == config::EventClock::kGame;
  return {
      .kind = EventKind::kScheduledWarning,
      .time = now,
      .name = event.id,
      .text = fmt::format("Coming at {}{}: {}", sky::format_time_of_day(event.at.time_of_day),
                          in_game ? "" : " " + event.time_zone, event.message.value_or(event.id)),
      .due_in = due_in};
}

}  // namespace almanac::world
