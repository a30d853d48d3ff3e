#include "server/sim/sky/coming_events.hpp"

#include <algorithm>

#include "server/sim/sky/calendar_events.hpp"
#include "shared/sky/tzdata/time_zones.hpp"

namespace almanac::world {
namespace {

constexpr int kMostDaysOver = 1;  // a leap day may put the same date over a year away

void add_seasons(const View& view, std::vector<sky::Event>& events) {
  const sky::Calendar& calendar = view.calendar();
  GameTime time = view.now();
  for (std::size_t count = calendar.seasons().size(); count > 0; --count) {
    time = calendar.season_at(time).span.end;
    sky::Event event{
        .kind = sky::EventKind::kSeason, .time = time, .name = calendar.date(time).season().id};
    event.text = local_text(event, calendar, view.settings().sky.weather.latitude);
    events.push_back(std::move(event));
  }
}

void add_moons(const View& view, std::vector<sky::Event>& events) {
  const std::int64_t today = view.calendar().date(view.now()).day;
  const auto& moons = view.calendar().moons();
  for (const sky::Moon& moon : moons) {
    for (const auto phase : {sky::MoonPhase::kNew, sky::MoonPhase::kFull}) {
      auto cycle = moon.cycle_on(today);
      if (moon.day_of(cycle, phase) <= today) ++cycle;
      events.push_back({.kind = sky::EventKind::kMoon,
                        .time = start_of_day(moon.day_of(cycle, phase)),
                        .name = std::string(name(phase)),
                        .text = moons.size() == 1 ? label(phase)
                                                  : fmt::format("{}: {}", moon.name,
                                                                text::ascii_lower(label(phase))),
                        .moon_id = moon.id});
    }
  }
}

std::optional<GameTime> next_time_of(const View& view, const config::RecurringEvent& event,
                                     GameDuration horizon) {
  if (event.clock != config::EventClock::kGame) {
    const sky::Recurrence recurrence{event.at.time_of_day, event.at.weekday, event.time_zone};
    const UtcTime due = recurrence.time_of(recurrence.number_at(view.utc()) + 1);
    const auto time = sky::parse_moment(sky::format_instant(due), view.time_context());
    return time ? std::optional(*time) : std::nullopt;
  }
  const sky::Schedule schedule = event.schedule(view.identity->seed, view.calendar());
  const auto number = schedule.number_at(view.now()) + 1;
  const GameTime time = schedule.time_of(number);
  const bool is_drawn = window_of(event.days(), view.calendar(), number).length > 1;
  const auto notice = std::max<GameDuration>(horizon, event.warning.value_or(horizon));
  return is_drawn && time > view.now() + notice ? std::nullopt : std::optional(time);
}

}  // namespace

std::vector<sky::Event> coming_events(const View& view, GameDuration horizon) {
  std::vector<sky::Event> events;
  add_seasons(view, events);
  add_moons(view, events);
  for (const auto& event : view.settings().events) {
    if (const auto time = next_time_of(view, event, horizon))
      events.push_back(occurrence_of(event, *time, 1));
  }
  const sky::Calendar& calendar = view.calendar();
  const GameTime last =
      std::min(view.now() + calendar.year_span(view.now()).length() + kMostDaysOver * kDay,
               calendar.last_moment());
  std::erase_if(events, [&](const sky::Event& event) { return event.time > last; });
  std::ranges::stable_sort(events, {}, &sky::Event::time);
  if (events.size() > kMostComingEvents) events.resize(kMostComingEvents);
  return events;
}

std::vector<UnderWay> events_under_way(const View& view) {
  std::vector<UnderWay> found;
  for (const auto& event : view.settings().events) {
    if (event.clock != config::EventClock::kGame || (!event.on && event.weather.empty())) continue;
    const GameTime began =
        event.schedule(view.identity->seed, view.calendar()).around(view.now()).start;
    const auto spans = event.weather_spans();
    const GameTime end =
        !spans.empty() ? began + (std::ranges::max(spans, {}, &Interval::end).end - kFirstMoment)
                       : start_of_day(sky::floor_div(ms(began), kDay.count()) + 1);
    if (end > view.now() && found.size() < kMostComingEvents)
      found.push_back({occurrence_of(event, std::max(began, kFirstMoment), 1),
                       std::min(end, view.calendar().last_moment())});
  }
  return found;
}

}  // namespace almanac::world
