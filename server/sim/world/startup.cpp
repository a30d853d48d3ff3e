#include "server/sim/world/startup.hpp"

#include <set>
#include <stdexcept>

#include "server/sim/land/glades.hpp"
#include "server/sim/world/real_clock.hpp"
#include "server/sim/world/real_events.hpp"
#include "server/sim/world/reload.hpp"
#include "server/sim/world/revisions.hpp"
#include "server/sim/world/weather_commands.hpp"

namespace almanac::world {
namespace {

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

RevisionHistory restore_history(const SavedWorld& saved) {
  const Identity& identity = saved.identity;
  if (identity.roll_version != sky::kRollVersion ||
      identity.terrain_version != land::kTerrainVersion) {
    throw std::runtime_error(fmt::format(
        "the world has roll version {} and terrain version {}, which need a newer Almanac",
        identity.roll_version, identity.terrain_version));
  }
  RevisionHistory history = unpack(identity.seed, saved.revisions);
  if (saved.revisions.empty() || saved.revisions.front().start != kFirstMoment ||
      saved.revisions.back().start > saved.clock.now ||
      saved.clock.now > history.latest->settings.clock.calendar.last_moment()) {
    throw std::runtime_error("the stored world is damaged: its clock and its rules do not fit");
  }
  return history;
}

View restore_view(const SavedWorld& saved, const RevisionHistory& history) {
  View view{.identity = std::make_shared<const Identity>(saved.identity),
            .world_revision = history.latest,
            .clock = saved.clock};
  sky::Timeline timeline{history.revisions, sky::Overrides(saved.overrides), saved.gaps};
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

// A short move is over before anyone connects. The rest of a long one is left to the caller.
void begin_or_finish_move(World& world) {
  constexpr int kMostSlices = 10;
  for (int slice = 0; slice < kMostSlices && !world.continue_move(); ++slice) {
  }
}

// Players from before invitations had ids belong to the one that has that name now.
void identify_invitations(World& world, const std::map<std::string, std::string>& ids) {
  for (const auto& [id, stored] : world.roster().all()) {
    const std::string name = stored.invitation.name;
    if (name.empty() || !stored.invitation.id.empty()) continue;
    Player& player = world.roster().at(id);
    const auto known = ids.find(name);
    world.roster().set_invitation(player,
                                  {name, known == ids.end() ? "revoked " + name : known->second});
    world.save(player);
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
                       .roll_version = sky::kRollVersion,
                       .terrain_version = land::kTerrainVersion,
                       .first_rules = rules->text},
          .clock = {.now = start,
                    .paused = start == settings.clock.calendar.last_moment(),
                    .saved_at = now,
                    .utc_events_through = now,
                    .last_revision = RevisionId{1}},
          .revisions = {{RevisionId{1}, kFirstMoment, rules->stored}}};
}

void check_can_start(const SavedWorld& saved) {
  check_settlements(saved);
  restore_history(saved);
  read_stored(saved.identity.first_rules);
}

Result<std::unique_ptr<World>> start_world(const SavedWorld& saved, Start start) {
  check_settlements(saved);
  RevisionHistory history = restore_history(saved);
  View view = restore_view(saved, history);
  const bool was_ahead = start.trusts_clock && start.now < view.utc();
  if (was_ahead) view.clock.saved_at = view.clock.utc_events_through = start.now;
  auto land = std::make_unique<land::Land>(saved.identity.seed,
                                           read_stored(saved.identity.first_rules), saved.plots);
  auto world = std::make_unique<World>(std::move(view), std::move(history), std::move(land), saved);
  if (!start.settings) start.settings = world->view().settings();
  config::Settings settings = std::move(*start.settings);
  if (start.seed) settings.world.seed = start.seed;
  if (start.paused && settings.clock.anchor) return refuse_while_anchored("paused");

  const Author server{"server"};
  const bool has_run = saved.clock.epoch != Epoch{};
  note_downtime(*world, start.now, has_run ? settings.clock.downtime : config::Downtime::kPause);
  auto plan = plan_reload(world->view(), std::move(settings));
  if (!plan) return pass_on(plan);
  if (plan->changes() && !plan->is_only_upgrade && start.check_new_rules) {
    if (const auto sound = start.check_new_rules(); !sound) return pass_on(sound);
  }
  identify_invitations(*world, start.invitation_ids);
  begin_or_finish_move(*world);
  world->begin_epoch();
  end_overrides(*world, server, "restart",
                [](const sky::Override& record) { return !record.survives_restart; });
  if (was_ahead) withdraw_all_event_weather(*world);
  // With a new anchor, only that anchor says where the clock belongs.
  if (!plan->to->settings.clock.anchor || !plan->changes()) skip_if_behind(*world);
  begin_or_finish_move(*world);
  if (const auto reloaded = reload(*world, server, *plan); !reloaded) return pass_on(reloaded);
  skip_if_behind(*world);
  begin_or_finish_move(*world);
  if (start.paused) world->set_paused(true);
  end_tick(*world);
  schedule_event_weather(*world);
  return world;
}

}  // namespace almanac::world
