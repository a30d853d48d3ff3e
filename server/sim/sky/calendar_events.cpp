#include "server/sim/sky/calendar_events.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/time/moon.hpp"
#include "shared/sky/time/time_text.hpp"

namespace almanac::world {
namespace {

using sky::EventKind;
using Elapsed = std::chrono::milliseconds;  // since day 0

// The time until `time_of_day` next occurs: more than 0, and at most a day.
Elapsed until_next(Elapsed time_of_day, Elapsed after) {
  return kDay - ((after - time_of_day) % kDay + kDay) % kDay;
}

std::string moon_news(const sky::Calendar& calendar, const sky::Moon& moon, sky::MoonPhase phase) {
  if (calendar.moons().size() == 1) return fmt::format("{} tonight.", label(phase));
  return fmt::format("{}: {} tonight.", moon.name, text::ascii_lower(label(phase)));
}

void add_dates(const config::Settings& settings, GameTime after, GameTime through,
               std::vector<sky::Event>& events) {
  const auto& calendar = settings.clock.calendar;
  const sky::Date from = calendar.date(after);
  const sky::Date to = calendar.date(through);
  if (from.day == to.day) return;
  const auto add = [&](EventKind kind, std::int64_t count, const auto& previous, const auto& now,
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

  add(EventKind::kYear, to.year - from.year, from.year, to.year,
      fmt::format("Year {} has begun.", to.shown_year()));
  add(EventKind::kSeason,
      raw(calendar.season_at(through).number) - raw(calendar.season_at(after).number),
      from.season().id, to.season().id);
  add(EventKind::kDay, to.day - from.day, from.day, to.day);
  for (const sky::Moon& moon : calendar.moons()) {
    const auto changes = moon.changes(after, through);
    if (changes == 0) continue;
    const auto phase = moon.phase_at(through);
    add(EventKind::kMoon, changes, name(moon.phase_at(after)), name(phase),
        moon_news(calendar, moon, phase));
    events.back().moon_id = moon.id;
  }
}

void add_recurring(const View& view, const config::RecurringEvent& event, GameTime after,
                   GameTime through, std::vector<sky::Event>& events) {
  const sky::Schedule schedule = event.schedule(view.identity->seed, view.calendar());
  if (const auto count = schedule.number_at(through) - schedule.number_at(after); count > 0)
    events.push_back(occurrence_of(event, through, count));
  if (!event.warning) return;
  // Warn only of the latest occurrence, however many warnings were crossed.
  const GameTime due = schedule.time_of(schedule.number_at(through + *event.warning));
  if (due <= through || due - *event.warning <= after) return;
  events.push_back(
      warning_of(event, through, due - through,
                 due - through < kDay ? "" : format_month_day(view.calendar().date(due))));
}

}  // namespace

std::vector<sky::Event> calendar_events(const View& view, GameTime after, GameTime through) {
  std::vector<sky::Event> events;
  add_dates(view.settings(), after, through, events);
  for (const auto& event : view.settings().events) {
    if (event.clock == config::EventClock::kGame)
      add_recurring(view, event, after, through, events);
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
                      std::chrono::milliseconds due_in, std::string_view day) {
  const bool in_game = event.clock == config::EventClock::kGame;
  return {
      .kind = EventKind::kScheduledWarning,
      .time = now,
      .name = event.id,
      .text = fmt::format("Coming {}at {}{}: {}", day.empty() ? "" : fmt::format("on {} ", day),
                          sky::format_time_of_day(event.at.time_of_day),
                          in_game ? "" : " " + event.time_zone, event.message.value_or(event.id)),
      .due_in = due_in};
}

}  // namespace almanac::world
