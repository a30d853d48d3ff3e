#include "server/sim/world/startup.hpp"

#include <set>
#include <stdexcept>

#include "server/sim/land/glades.hpp"
#include "server/sim/world/clock_commands.hpp"
#include "server/sim/world/reload.hpp"
#include "server/sim/world/weather_commands.hpp"
#include "shared/config/world_file.hpp"

namespace almanac::world {
namespace {

config::Settings read_stored(const std::string& rules) {
  auto settings = config::read_world(rules, "its rules");
  if (!settings)
    throw std::runtime_error("the stored world is damaged: " + settings.error().message);
  return std::move(*settings);
}

// The simulation uses these values as indexes, so rows that were edited by hand are rejected here.
void check_settlements(const SavedWorld& saved) {
  std::set<terrain::PlotId> watered;
  for (const auto& plot : saved.plots) {
    if (!plot.waters.empty()) watered.insert(plot.id);
  }
  bool fits = saved.settlement_states.size() == saved.settlements.size() &&
              watered.size() == saved.settlement_states.size();
  for (std::size_t i = 0; fits && i < saved.settlement_states.size(); ++i) {
    const settlement::SettlementState& state = saved.settlement_states[i];
    const terrain::PlotId plot = saved.settlements[i].plot;
    fits = state.id == saved.settlements[i].id && watered.contains(plot) &&
           state.at <= saved.clock.now &&
           std::ranges::all_of(state.settlers, [&](const settlement::Settler& settler) {
             return plot_of(settler.position) == plot && plot_of(settler.task.place) == plot;
           });
  }
  if (!fits)
    throw std::runtime_error(
        "the stored world is damaged: its settlements and their plots do not fit");
}

View restore_view(const SavedWorld& saved, WorldRevisions& world_revisions) {
  const Identity& identity = saved.identity;
  if (identity.roll_version != sky::kRollVersion ||
      identity.terrain_version != land::kTerrainVersion) {
    throw std::runtime_error(fmt::format(
        "the world has roll version {} and terrain version {}, which need a newer Almanac",
        identity.roll_version, identity.terrain_version));
  }
  if (saved.revisions.empty() || saved.revisions.front().start != kFirstMoment ||
      saved.revisions.back().start > saved.clock.now ||
      saved.clock.now > identity.calendar.last_moment()) {
    throw std::runtime_error("the stored world is damaged: its clock and its rules do not fit");
  }
  View view{.identity = std::make_shared<const Identity>(identity), .clock = saved.clock};
  sky::Timeline timeline{.overrides = sky::Overrides(saved.overrides), .gaps = saved.gaps};
  for (const auto& revision : saved.revisions) {
    view.world_revision = world_revisions[revision.id] =
        make_world_revision(identity.seed, read_stored(revision.rules));
    timeline.revise({revision.id, revision.start, view.world_revision->compiled_sky});
  }
  timeline.overrides.put({}, view.now());
  view.timeline = std::make_shared<const sky::Timeline>(std::move(timeline));
  Settlements settlements;
  settlements.replace_tail(0, saved.settlements);
  view.settlements = std::make_shared<const Settlements>(std::move(settlements));
  std::map<terrain::PlotId, std::size_t> plots;
  for (std::size_t i = 0; i < saved.settlements.size(); ++i)
    plots.emplace(saved.settlements[i].plot, i);
  view.settled_plots = std::make_shared<const decltype(plots)>(std::move(plots));
  return view;
}

void finish_move(World& world) {
  while (!world.continue_move()) {
  }
}

void catch_up(World& world, const Author& author, std::chrono::milliseconds downtime) {
  constexpr std::chrono::years kMaxDowntime{200};  // fits in 64-bit nanoseconds
  if (downtime <= std::chrono::milliseconds(0) || downtime > kMaxDowntime) return;
  const GameTime target = world.due_after(downtime);
  if (target == world.view().now()) return;
  begin_move(world, author, {.move = {MoveKind::kSkip, target}, .from = world.view().now()});
  finish_move(world);
}

}  // namespace

SavedWorld new_world(std::string world_id, Seed seed, const config::Settings& settings,
                     UtcTime now) {
  const auto rules = make_world_revision(seed, settings)->text;
  const GameTime start = settings.clock.start;
  return {.identity = {.world_id = std::move(world_id),
                       .seed = seed,
                       .calendar = settings.clock.calendar,
                       .roll_version = sky::kRollVersion,
                       .terrain_version = land::kTerrainVersion,
                       .first_rules = rules},
          .clock = {.now = start,
                    .paused = start == settings.clock.calendar.last_moment(),
                    .saved_at = now,
                    .utc_events_through = now,
                    .last_revision = RevisionId{1}},
          .revisions = {{RevisionId{1}, kFirstMoment, rules}}};
}

void check_can_start(const SavedWorld& saved) {
  check_settlements(saved);
  WorldRevisions world_revisions;
  restore_view(saved, world_revisions);
  read_stored(saved.identity.first_rules);
}

Result<std::unique_ptr<World>> start_world(const SavedWorld& saved, Start start) {
  check_settlements(saved);
  WorldRevisions world_revisions;
  View view = restore_view(saved, world_revisions);
  auto land = std::make_unique<land::Land>(saved.identity.seed,
                                           read_stored(saved.identity.first_rules), saved.plots);
  auto world =
      std::make_unique<World>(std::move(view), std::move(world_revisions), std::move(land), saved);
  const auto world_revision = plan_reload(world->view(), std::move(start.settings));
  if (!world_revision) return pass_on(world_revision);

  const Author server{"server"};
  world->observe(start.now);
  finish_move(*world);
  world->begin_epoch();
  end_overrides(*world, server, "restart",
                [](const sky::Override& record) { return !record.survives_restart; });
  const bool has_run = saved.clock.epoch != Epoch{};
  if (has_run && (*world_revision)->settings.clock.downtime == config::Downtime::kCatchUp) {
    catch_up(*world, server, start.now - saved.clock.saved_at);
  }
  reload(*world, server, *world_revision);
  if (start.paused) world->set_paused(true);
  return world;
}

}  // namespace almanac::world
