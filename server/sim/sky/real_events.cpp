#include "server/sim/sky/real_events.hpp"

#include <set>

#include "server/sim/sky/calendar_events.hpp"
#include "server/sim/sky/real_starts.hpp"
#include "server/sim/sky/weather_commands.hpp"

namespace almanac::world {
namespace {

// Each is an override whose estimate has to be kept up.
constexpr std::ptrdiff_t kMostScheduled = 2'000;
constexpr std::ptrdiff_t kMostScheduledForOne = 400;

sky::Recurrence recurrence_of(const config::RecurringEvent& event) {
  return {event.at.time_of_day, event.at.weekday, event.time_zone};
}

bool has_real_weather(const config::RecurringEvent& event) {
  return !event.weather.empty() && event.clock != config::EventClock::kGame;
}

// Plans the weather of the occurrence at `due`, unless that has been done. One that is past gets
// what is left of its length.
void plan_weather_of(World& world, const config::RecurringEvent& event, UtcTime due,
                     std::vector<sky::Override>& planned) {
  UtcTime& through = world.event_weather_through()[event.id];
  if (event.weather.empty() || std::exchange(through, std::max(through, due)) >= due) return;
  const auto& [zone, kind, length, intensity, priority, after, given] = event.weather.front();
  const Author author{"event " + event.id};
  auto record =
      plan_force(world.view(), author,
                 {.zone = zone,
                  .intensity = intensity ? std::optional(intensity->value()) : std::nullopt,
                  .priority = priority,
                  .length = length.duration,
                  .kind = kind});
  if (!record) return world.audit(author, "weather missed", record.error().message);
  record->id = OverrideId{raw(record->id) + std::ssize(planned)};
  record->event_id = event.id;
  record->given = {given.temperature_c, given.wind_mps, given.wind_from_deg,
                   record->given.wind_rise};
  record->real_start = due;
  if (length.is_real) record->real_length = length.duration;
  redate(world.view(), *record);
  if (record->span.empty()) return;
  world.audit(author, "weather force", describe(world.view(), *record));
  planned.push_back(std::move(*record));
}

void fire(World& world, const config::RecurringEvent& event, UtcTime after, UtcTime through) {
  const sky::Recurrence recurrence = recurrence_of(event);
  if (event.on_skip == config::SkipPolicy::kDrop) after = std::max(after, through - kLateStart);
  const auto latest = recurrence.number_at(through);
  if (const auto count = latest - recurrence.number_at(after); count > 0) {
    world.emit(occurrence_of(event, world.view().now(), count));
    std::vector<sky::Override> missed;  // the server was down when it should have been scheduled
    if (!event.weather.empty()) plan_weather_of(world, event, recurrence.time_of(latest), missed);
    if (!missed.empty()) world.put(missed);
  }
  if (!event.warning) return;
  const UtcTime next = recurrence.time_of(latest + 1);
  if (const UtcTime warned_at = next - *event.warning; warned_at > after && warned_at <= through)
    world.emit(warning_of(event, world.view().now(), next - through));
}

// Cancels what those events have scheduled, and lets them schedule it anew.
void withdraw(World& world, const std::set<std::string>& event_ids) {
  if (event_ids.empty()) return;
  const View& view = world.view();
  for (const std::string& id : event_ids) world.event_weather_through().erase(id);
  std::vector<sky::Override> withdrawn;
  const sky::Overrides& all = view.timeline->overrides;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool is_to_come = all[i].real_start > view.utc() || all[i].span.start > view.now();
    if (!is_to_come || !event_ids.contains(all[i].event_id)) continue;
    sky::Override& record = withdrawn.emplace_back(all[i]);
    record.event_id.clear();
    if (!record.is_live(view.now())) continue;
    record.span.end = std::max(record.span.start, view.now());
    world.audit({"event " + all[i].event_id}, "weather clear", describe(view, record));
  }
  if (!withdrawn.empty()) world.put(withdrawn);
}

}  // namespace

void fire_real_events(World& world) {
  const UtcTime through = world.view().utc();
  const UtcTime after = world.mark_real_events();
  // Every event and warning falls on a whole second, so most ticks have nothing to look for.
  using std::chrono::seconds;
  if (after < WallClock::kEarliest || floor<seconds>(through) <= floor<seconds>(after)) return;
  const auto revision = world.view().world_revision;
  for (const auto& event : revision->settings.events) {
    if (event.clock != config::EventClock::kGame) fire(world, event, after, through);
  }
  schedule_event_weather(world);
}

void schedule_event_weather(World& world) {
  const View& view = world.view();
  const auto count = std::ranges::count_if(view.settings().events, has_real_weather);
  if (count == 0 || view.clock.move || view.utc() < WallClock::kEarliest) return;
  // Events that came due in a downtime go first, since weather is planned in order of time.
  using std::chrono::seconds;
  if (floor<seconds>(view.clock.utc_events_through) < floor<seconds>(view.utc())) return;
  const auto most = std::min(kMostScheduled / count, kMostScheduledForOne);
  const GameTime horizon = view.timeline->in_sight_at(view.now()).end;
  std::vector<sky::Override> planned;
  for (const auto& event : view.settings().events) {
    if (!has_real_weather(event)) continue;
    const sky::Recurrence recurrence = recurrence_of(event);
    const auto next = recurrence.number_at(view.utc()) + 1;
    const UtcTime through = std::max(view.utc(), world.event_weather_through()[event.id]);
    for (auto number = recurrence.number_at(through) + 1; number < next + most; ++number) {
      const UtcTime due = recurrence.time_of(number);
      // While the clock waits for its anchor, they would all fall at the present moment.
      const GameTime at = estimate_game_time(view, due);
      if (number > next && (at >= horizon || at <= view.now() + kInstant)) break;
      plan_weather_of(world, event, due, planned);
    }
  }
  if (!planned.empty()) world.put(planned);
}

void withdraw_event_weather(World& world, const std::vector<config::RecurringEvent>& old_events) {
  const View& view = world.view();
  std::set<std::string> changed;
  for (const auto& old : old_events) {
    const auto is_alike = [&](const config::RecurringEvent& event) {
      return event.id == old.id &&
             std::tie(event.clock, event.at, event.time_zone, event.weather) ==
                 std::tie(old.clock, old.at, old.time_zone, old.weather);
    };
    if (has_real_weather(old) && std::ranges::none_of(view.settings().events, is_alike))
      changed.insert(old.id);
  }
  withdraw(world, changed);
}

void withdraw_all_event_weather(World& world) {
  std::set<std::string> ids;
  for (const auto& [id, through] : world.event_weather_through()) ids.insert(id);
  withdraw(world, ids);
}

}  // namespace almanac::world
