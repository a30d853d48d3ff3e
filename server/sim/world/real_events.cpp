#include "server/sim/world/real_events.hpp"

#include "server/sim/world/calendar_events.hpp"
#include "server/sim/world/real_starts.hpp"
#include "server/sim/world/weather_commands.hpp"

namespace almanac::world {
namespace {

constexpr std::chrono::minutes kLateEvent{1};

void force_weather_of(World& world, const config::RecurringEvent& event,
                      const config::EventWeather& weather, UtcTime due) {
  const View& view = world.view();
  const sky::Length length = weather.length;
  sky::Override dates{
      .span = {view.now(), view.now() + length.duration},
      .real_start = due,
      .real_length = length.is_real ? std::optional(length.duration) : std::nullopt};
  redate(view, dates);
  if (dates.span.empty()) return;
  const Author author{"event " + event.id};
  const auto forced = force(
      world, author,
      {.zone = weather.zone,
       .intensity = weather.intensity ? std::optional(weather.intensity->value()) : std::nullopt,
       .priority = weather.priority,
       .length = dates.span.length(),
       .kind = weather.kind});
  if (!forced) world.audit(author, "weather missed", forced.error().message);
}

void fire(World& world, const config::RecurringEvent& event, UtcTime after, UtcTime through) {
  const sky::Recurrence recurrence{event.at.time_of_day, event.at.weekday, event.time_zone};
  if (event.on_skip == config::SkipPolicy::kDrop) after = std::max(after, through - kLateEvent);
  const auto latest = recurrence.number_at(through);
  if (const auto count = latest - recurrence.number_at(after); count > 0) {
    world.emit(occurrence_of(event, world.view().now(), count));
    if (event.weather) force_weather_of(world, event, *event.weather, recurrence.time_of(latest));
  }
  if (!event.warning) return;
  const UtcTime next = recurrence.time_of(latest + 1);
  if (const UtcTime warned_at = next - *event.warning; warned_at > after && warned_at <= through)
    world.emit(warning_of(event, world.view().now(), next - through));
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
}

}  // namespace almanac::world
