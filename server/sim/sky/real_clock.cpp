#include "server/sim/sky/real_clock.hpp"

#include "server/sim/sky/announcements.hpp"
#include "server/sim/sky/clock_commands.hpp"
#include "server/sim/sky/real_events.hpp"
#include "server/sim/sky/real_starts.hpp"

namespace almanac::world {
namespace {

using namespace std::chrono_literals;

// If the wall clock gains more than this on the steady clock in one tick, the machine was asleep.
constexpr RealDuration kShortestSleep = 10s;
constexpr std::chrono::years kMaxDowntime{200};  // fits in 64-bit nanoseconds

void observe(World& world, const ClockReading& reading, config::Downtime policy,
             RealDuration shortest) {
  const UtcTime before = world.view().utc();
  world.observe(reading);
  const RealDuration gap =
      world.view().utc() - before - std::chrono::floor<RealDuration>(reading.elapsed);
  const bool is_downtime = before >= WallClock::kEarliest && gap > shortest;
  if (is_downtime && policy == config::Downtime::kCatchUp)
    world.set_missed(world.view().clock.missed + gap);
}

void catch_up(World& world, GameTime target, std::string_view cause) {
  const MovePlan plan{.move = {MoveKind::kSkip, target}, .from = world.view().now()};
  if (target <= plan.from) return;
  world.audit({"server"}, "time set", fmt::format("{}; {}", describe(world.view(), plan), cause));
  world.accept(plan.move);
}

}  // namespace

GameTime begin_tick(World& world, const ClockReading& reading) {
  const View& view = world.view();
  // A command may have changed the pace since the last tick.
  follow_real_starts(world);
  const config::ClockSettings& clock = view.settings().clock;
  const UtcTime before = view.utc();
  observe(world, reading, clock.downtime, kShortestSleep);
  skip_if_behind(world);
  // Nobody lives through the hour that daylight saving leaves out.
  if (!view.clock.move && clock_shift(clock, before, view.utc()) > RealDuration(0))
    catch_up(world, anchored_time(clock, view.utc()), "the clocks of its time zone went forward");
  if (!view.is_anchored() || view.clock.move) return world.due_after(reading.elapsed);
  return std::max(view.now(), anchored_time(clock, view.utc()));
}

void end_tick(World& world) {
  // These wait for a move to finish, so that it does not use up their weather.
  if (world.view().clock.move) return;
  follow_real_starts(world);
  fire_real_events(world);
  send_real_announcements(world);
}

void note_downtime(World& world, UtcTime system, config::Downtime policy) {
  observe(world, {system}, policy, RealDuration(0));
}

void skip_if_behind(World& world) {
  const View& view = world.view();
  if (view.clock.move) return;
  const RealDuration missed = view.clock.missed;
  world.set_missed(RealDuration(0));
  if (view.is_anchored()) {
    if (is_far_behind_anchor(view.settings().clock, view.now(), view.utc()))
      catch_up(world, anchored_time(view.settings().clock, view.utc()),
               "catching up with the anchor");
  } else if (missed > RealDuration(0) && missed <= kMaxDowntime) {
    catch_up(world, world.due_after(missed),
             fmt::format("catching up on {} of downtime", sky::format_rough_duration(missed)));
  }
}

}  // namespace almanac::world
