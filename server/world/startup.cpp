#include "server/world/startup.hpp"

#include <set>
#include <stdexcept>

#include "server/land/glades.hpp"
#include "server/world/clock_commands.hpp"
#include "server/world/reload.hpp"
#include "server/world/weather_commands.hpp"
#include "shared/config/world_file.hpp"

namespace almanac::world {
namespace {

config::Settings read_stored(const std::string& rules) {
  auto settings = config::read_world(rules, "its rules");
  if (!settings)
    throw std::runtime_error("the stored world is damaged: " + settings.error().message);
  return std::move(*settings);
}

// The rules index tiles by these, so a row that was edited by hand must not get that far.
void check_settlements(const SavedWorld& saved) {
  std::set<terrain::PlotId> watered;
  for (const auto& plot : saved.plots) {
    if (!plot.waters.empty()) watered.insert(plot.id);
  }
  bool fits =
      saved.colonies.size() == saved.settlements.size() && watered.size() == saved.colonies.size();
  for (std::size_t i = 0; fits && i < saved.colonies.size(); ++i) {
    const colony::Colony& colony = saved.colonies[i];
    const terrain::PlotId plot = saved.settlements[i].plot;
    fits = colony.id == saved.settlements[i].id && watered.contains(plot) &&
           colony.at <= saved.clock.now &&
           std::ranges::all_of(colony.settlers, [&](const colony::Settler& settler) {
             return plot_of(settler.position) == plot && plot_of(settler.task.place) == plot;
           });
  }
  if (!fits)
    throw std::runtime_error(
        "the stored world is damaged: its settlements and their plots do not fit");
}

View restore_view(const SavedWorld& saved, Rulesets& rulesets) {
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
    view.ruleset = rulesets[revision.id] = make_ruleset(identity.seed, read_stored(revision.rules));
    timeline.revise({revision.id, revision.start, view.ruleset->rulebook});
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
  constexpr std::chrono::years kMaxDowntime{200};  // what nanoseconds can count
  if (downtime <= std::chrono::milliseconds(0) || downtime > kMaxDowntime) return;
  const GameTime target = world.due_after(downtime);
  if (target == world.view().now()) return;
  begin_move(world, author, {.move = {MoveKind::kSkip, target}, .from = world.view().now()});
  finish_move(world);
}

}  // namespace

SavedWorld new_world(std::string world_id, Seed seed, const config::Settings& settings,
                     UtcTime now) {
  const auto rules = make_ruleset(seed, settings)->text;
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
  Rulesets rulesets;
  restore_view(saved, rulesets);
  read_stored(saved.identity.first_rules);
}

Result<std::unique_ptr<World>> start_world(const SavedWorld& saved, Start start) {
  check_settlements(saved);
  Rulesets rulesets;
  View view = restore_view(saved, rulesets);
  auto land = std::make_unique<land::Land>(saved.identity.seed,
                                           read_stored(saved.identity.first_rules), saved.plots);
  auto world =
      std::make_unique<World>(std::move(view), std::move(rulesets), std::move(land), saved);
  const auto ruleset = plan_reload(world->view(), std::move(start.settings));
  if (!ruleset) return pass_on(ruleset);

  const Author server{"server"};
  world->observe(start.now);
  finish_move(*world);
  world->begin_epoch();
  end_overrides(*world, server, "restart",
                [](const sky::Override& record) { return !record.survives_restart; });
  const bool has_run = saved.clock.epoch != Epoch{};
  if (has_run && (*ruleset)->settings.clock.downtime == config::Downtime::kCatchUp) {
    catch_up(*world, server, start.now - saved.clock.saved_at);
  }
  reload(*world, server, *ruleset);
  if (start.paused) world->set_paused(true);
  return world;
}

}  // namespace almanac::world
