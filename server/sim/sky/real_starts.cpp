#include "server/sim/sky/real_starts.hpp"

#include "server/sim/sky/weather_commands.hpp"

namespace almanac::world {
namespace {

using namespace std::chrono_literals;

// How far out an estimate may be, in real time. Each correction is a commit. While the clock stands
// still an estimate goes stale with every second, but cannot be reached either.
constexpr RealDuration kRunningTolerance = 1s;
constexpr RealDuration kStandingTolerance = 1h;

// The pace at which the clock runs by day, or would if it were not standing still.
double running_pace(const View& view) {
  const double pace = view.time_context().game_ms_per_second;
  return pace > 0 ? pace : view.clock.scale.value() * game_ms_per_second(view.settings().clock);
}

GameDuration game_time_in(const View& view, RealDuration real, GameTime from) {
  sky::TimeContext context = view.time_context();
  context.game_ms_per_second = running_pace(view);
  return context.game_time_in(real, from);
}

Interval span_from(const View& view, GameTime start, std::optional<GameDuration> length) {
  const GameTime last = view.calendar().last_moment();
  return {std::min(start, last), length ? std::min(start + *length, last) : kNever};
}

std::optional<GameDuration> length_of(const sky::Override& record) {
  return record.span.end == kNever ? std::nullopt : std::optional(record.span.length());
}

// Whether it is an event's weather that is late, and the event is dropped when it is.
bool is_dropped(const View& view, const sky::Override& record) {
  const auto& events = view.settings().events;
  const auto event = std::ranges::find(events, record.event_id, &config::RecurringEvent::id);
  return event != events.end() && event->on_skip == config::SkipPolicy::kDrop &&
         record.real_start <= view.utc() - kLateStart;
}

// After the clocks of its time zone go back, an anchored clock waits where it had got to. What is
// due during that wait lies just beyond, or it would begin on the first pass through its hour.
GameTime anchored_estimate(const config::ClockSettings& clock, UtcTime instant) {
  constexpr RealDuration kLongestWait = 3h;
  UtcTime before = instant - kLongestWait;
  if (clock_shift(clock, before, instant) >= RealDuration(0)) return anchored_time(clock, instant);
  for (UtcTime after = instant; after - before > 1ms;) {
    const UtcTime middle = before + (after - before) / 2;
    (clock_shift(clock, middle, instant) < RealDuration(0) ? before : after) = middle;
  }
  return std::max(anchored_time(clock, instant), anchored_time(clock, before) + kInstant);
}

}  // namespace

GameTime estimate_game_time(const View& view, UtcTime instant) {
  if (instant <= view.utc()) return view.now();
  return std::max(view.now() + kInstant,
                  view.is_anchored()
                      ? anchored_estimate(view.settings().clock, instant)
                      : view.now() + game_time_in(view, instant - view.utc(), view.now()));
}

Result<GameTime> plan_real_start(const View& view, UtcTime instant) {
  if (instant >= view.utc())
    return sky::check_moment(estimate_game_time(view, instant), view.calendar());
  return refuse(Reason::kInThePast, "{} was {} ago; the server's clock says {}",
                sky::format_instant(instant), sky::format_rough_duration(view.utc() - instant),
                sky::format_instant(std::chrono::floor<std::chrono::seconds>(view.utc())));
}

void redate(const View& view, sky::Override& record) {
  const UtcTime instant = record.real_start.value_or(view.utc());
  const GameTime start = estimate_game_time(view, instant);
  auto length = length_of(record);
  if (record.real_length)
    length = std::max(kInstant, game_time_in(view, *record.real_length, start));
  if (const auto late = view.utc() - instant; length && late > kLateStart)
    length = std::max(GameDuration(0), *length - game_time_in(view, late, start));
  record.span = span_from(view, start, length);
}

void follow_real_starts(World& world) {
  const View& view = world.view();
  if (view.clock.move || view.clock.missed > RealDuration(0)) return;
  const bool runs = view.pace().game_ms_per_second > 0;
  const double fastest =
      running_pace(view) * std::max(1.0, view.settings().clock.night_scale.value());
  const GameDuration tolerance =
      sky::at_pace(runs ? kRunningTolerance : kStandingTolerance, fastest) + kInstant;
  std::vector<sky::Override> changed;
  for (const sky::Override* record : view.timeline->overrides.awaiting_real_start(view.now())) {
    const GameTime start =
        std::min(estimate_game_time(view, record->real_start.value_or(view.utc())),
                 view.calendar().last_moment());
    if (start > view.now() && std::chrono::abs(start - record->span.start) <= tolerance) continue;
    redate(view, changed.emplace_back(*record));
    if (is_dropped(view, *record)) changed.back().span.end = changed.back().span.start;
    if (changed.back().span.empty())
      world.audit({"server"}, "weather missed", describe(view, changed.back()));
  }
  if (!changed.empty()) world.put(changed);
}

void postpone_real_starts(World& world, GameTime target) {
  const View& view = world.view();
  if (target <= view.now()) return;
  std::vector<sky::Override> changed;
  for (const sky::Override* record : view.timeline->overrides.awaiting_real_start(view.now())) {
    changed.emplace_back(*record).span =
        span_from(view, record->span.start + (target - view.now()), length_of(*record));
  }
  if (!changed.empty()) world.put(changed);
}

}  // namespace almanac::world
