#include "server/sim/game/state/simulation.hpp"

#include <set>

#include "server/sim/game/land/glades.hpp"
#include "shared/game/config/world_file.hpp"

namespace almanac::game {
namespace {

// The simulation uses these values as indexes, so rows that were edited by hand are rejected here.
void check_settlements(const SavedGame& saved, GameTime now) {
  std::set<terrain::PlotId> watered;
  for (const auto& plot : saved.plots) {
    if (!plot.waters.empty()) watered.insert(plot.id);
  }
  bool fits = saved.settlement_states.size() == saved.settlements.size() &&
              watered.size() == saved.settlement_states.size();
  for (std::size_t i = 0; fits && i < saved.settlement_states.size(); ++i) {
    const settlement::SettlementState& state = saved.settlement_states[i];
    const terrain::PlotId plot = saved.settlements[i].plot;
    fits = state.id == saved.settlements[i].id && watered.contains(plot) && state.at <= now &&
           std::ranges::all_of(state.settlers, [&](const settlement::Settler& settler) {
             return plot_of(settler.position) == plot && plot_of(settler.task.place) == plot;
           });
  }
  if (!fits)
    throw std::runtime_error(
        "the stored world is damaged: its settlements and their plots do not fit");
}

// Players from before invitations had ids belong to the one that has that name now.
void identify_invitations(Game& game, const InvitationIds& ids) {
  for (const auto& [id, stored] : game.roster().all()) {
    const std::string name = stored.invitation.name;
    if (name.empty() || !stored.invitation.id.empty()) continue;
    Player& player = game.roster().at(id);
    const auto known = ids.find(name);
    game.roster().set_invitation(player,
                                 {name, known == ids.end() ? "revoked " + name : known->second});
    game.save(player);
  }
}

auto origin_on_demand(const Saved& saved) {
  return std::async(std::launch::deferred,
                    [seed = saved.sky.identity.seed,
                     first = sky::StoredRules{.text = saved.game.first_rules,
                                              .pictures = saved.game.first_pictures}] {
                      return std::make_shared<const land::Origin>(
                          seed, world::read_stored(config::whole_world_reader(), first));
                    });
}

}  // namespace

Saved new_world(std::string world_id, Seed seed, const config::Settings& settings, UtcTime now) {
  config::Settings first = settings;
  first.world.seed.reset();
  // The land depends only on the zones, so it need not keep the other pictures.
  for (const sky::Layer layer : sky::kAll<sky::Layer>) {
    if (layer != sky::Layer::kZones) first.sky.map_rules.layers[layer] = {};
  }
  return {world::new_world(std::move(world_id), seed, settings, now),
          {.terrain_version = land::kTerrainVersion,
           .first_rules = write_world(first),
           .first_pictures = first.sky.map_rules.pictures()}};
}

Simulation::Simulation(const Saved& saved, std::size_t cache_bytes)
    : world_(restore_world(saved.sky, config::whole_world_reader(), cache_bytes)),
      origin_(origin_on_demand(saved)),
      last_player_(saved.game.last_player) {
  if (saved.game.terrain_version != land::kTerrainVersion) {
    throw std::runtime_error(
        fmt::format("the world has terrain version {}, which needs a newer Almanac",
                    saved.game.terrain_version));
  }
  check_settlements(saved.game, saved.sky.clock.now);
  if (!saved.game.is_untouched() || game_of(world_->view().settings()).play.enabled)
    game_.emplace(*world_, origin_.get(), saved.game);
}

Game& Simulation::game() {
  if (game_) return *game_;
  return game_.emplace(*world_, origin_.get(), SavedGame{.last_player = last_player_});
}

Changes Simulation::take_changes() {
  return {world_->take_changes(), game_ ? game_->take_records() : std::vector<Record>()};
}

Result<std::unique_ptr<Simulation>> start(const Saved& saved, world::Start start,
                                          const InvitationIds& invitations) {
  auto simulation = std::make_unique<Simulation>(saved, start.cache_bytes);
  if (Game* game = simulation->game_if_built()) identify_invitations(*game, invitations);
  if (const auto started = start_world(simulation->world(), std::move(start)); !started)
    return pass_on(started);
  return simulation;
}

}  // namespace almanac::game
