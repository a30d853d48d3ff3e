#include "server/sim/sky/startup.hpp"

#include <stdexcept>

#include "server/sim/sky/real_clock.hpp"
#include "server/sim/sky/real_events.hpp"
#include "server/sim/sky/reload.hpp"
#include "server/sim/sky/revisions.hpp"
#include "server/sim/sky/weather_commands.hpp"

namespace almanac::world {
namespace {

RevisionHistory restore_history(const SavedWorld& saved, const config::WorldReader& reader) {
  const Identity& identity = saved.identity;
  if (identity.roll_version != sky::kRollVersion) {
    throw std::runtime_error(fmt::format(
        "the world has roll version {}, which needs a newer Almanac", identity.roll_version));
  }
  RevisionHistory history = unpack(reader, identity.seed, saved.revisions);
  if (saved.revisions.empty() || saved.revisions.front().start != kFirstMoment ||
      saved.revisions.back().start > saved.clock.now ||
      saved.clock.now > history.latest->settings.clock.calendar.last_moment()) {
    throw std::runtime_error("the stored world is damaged: its clock and its rules do not fit");
  }
  return history;
}

View restore_view(const SavedWorld& saved, const RevisionHistory& history,
                  std::size_t cache_bytes) {
  View view{.identity = std::make_shared<const Identity>(saved.identity),
            .world_revision = history.latest,
            .clock = saved.clock};
  sky::Timeline timeline{history.revisions, sky::Overrides(saved.overrides), saved.gaps,
                         sky::make_cache(cache_bytes)};
  timeline.overrides.put({}, view.now());
  view.timeline = std::make_shared<const sky::Timeline>(std::move(timeline));
  return view;
}

// A short move is over before anyone connects. The rest of a long one is left to the caller.
void begin_or_finish_move(World& world) {
  constexpr int kMostSlices = 10;
  for (int slice = 0; slice < kMostSlices && !world.continue_move(); ++slice) {
  }
}

}  // namespace

SavedWorld new_world(std::string world_id, Seed seed, const config::Settings& settings,
                     UtcTime now) {
  const auto rules = make_world_revision(seed, settings, RevisionId{1}, nullptr);
  const GameTime start =
      settings.clock.anchor ? anchored_time(settings.clock, now) : settings.clock.start;
  return {.identity = {.world_id = std::move(world_id),
                       .seed = seed,
                       .days_per_season = settings.clock.calendar.days_per_season(),
                       .roll_version = sky::kRollVersion},
          .clock = {.now = start,
                    .paused = start == settings.clock.calendar.last_moment(),
                    .saved_at = now,
                    .utc_events_through = now,
                    .last_revision = RevisionId{1}},
          .revisions = {{RevisionId{1}, kFirstMoment, *rules->stored}}};
}

std::unique_ptr<World> restore_world(const SavedWorld& saved, const config::WorldReader& reader,
                                     std::size_t cache_bytes) {
  RevisionHistory history = restore_history(saved, reader);
  View view = restore_view(saved, history, cache_bytes);
  return std::make_unique<World>(std::move(view), std::move(history), saved);
}

Result<void> start_world(World& world, Start start) {
  const bool was_ahead = start.trusts_clock && start.now < world.view().utc();
  if (was_ahead) world.forget_real_time_after(start.now);
  if (!start.settings) start.settings = world.view().settings();
  config::Settings settings = std::move(*start.settings);
  if (start.seed) settings.world.seed = start.seed;
  if (start.paused && settings.clock.anchor) return refuse_while_anchored("paused");

  const Author server{"server"};
  const bool has_run = world.view().clock.epoch != Epoch{};
  note_downtime(world, start.now, has_run ? settings.clock.downtime : config::Downtime::kPause);
  auto plan = plan_reload(world.view(), std::move(settings));
  if (!plan) return pass_on(plan);
  if (plan->changes() && !plan->is_only_upgrade && start.check_new_rules) {
    if (const auto sound = start.check_new_rules(); !sound) return pass_on(sound);
  }
  begin_or_finish_move(world);
  world.begin_epoch();
  end_overrides(world, server, "restart",
                [](const sky::Override& record) { return !record.survives_restart; });
  if (was_ahead) withdraw_all_event_weather(world);
  // With a new anchor, only that anchor says where the clock belongs.
  if (!plan->to->settings.clock.anchor || !plan->changes()) skip_if_behind(world);
  begin_or_finish_move(world);
  if (const auto reloaded = reload(world, server, *plan); !reloaded) return pass_on(reloaded);
  skip_if_behind(world);
  begin_or_finish_move(world);
  if (start.paused) world.set_paused(true);
  end_tick(world);
  schedule_event_weather(world);
  return {};
}

}  // namespace almanac::world
