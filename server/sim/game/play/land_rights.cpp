#include "server/sim/game/play/land_rights.hpp"

namespace almanac::play {

bool belongs_to(const game::Game& game, const game::Settlement& settlement,
                const game::Player& player) {
  const game::Membership* membership = game.memberships().find(settlement.id, player.id);
  return membership != nullptr ? membership->has_joined : settlement.is_owned_by(player.name);
}

LandRights::LandRights(game::Game& game, const game::Player& player, terrain::PlotId plot)
    : game_(game),
      player_(player),
      settlement_(game.settlements().on(plot)),
      is_at_home_(settlement_ != nullptr && belongs_to(game, *settlement_, player)) {}

// Null if the planter has been deleted.
const game::Player* LandRights::planter_at(TilePos position) const {
  const land::Thing crop = game_.land().thing(position, game_.moment());
  const auto& players = game_.roster().all();
  const auto found = players.find(crop.planter);
  return crop.feature == terrain::Feature::kCrop && found != players.end() ? &found->second
                                                                           : nullptr;
}

bool LandRights::allow(TilePos position, terrain::Feature feature) const {
  if (const auto* planter = feature == terrain::Feature::kCrop ? planter_at(position) : nullptr)
    return planter->id == player_.id || (is_at_home_ && belongs_to(game_, *settlement_, *planter));
  return is_at_home_ || settlement_ == nullptr || !settlement_->owner;
}

Refusal LandRights::refusal_at(TilePos position) const {
  if (const auto* planter = planter_at(position))
    return {Reason::kNotYours, fmt::format("{} planted that.", planter->name)};
  return {Reason::kNotYours, fmt::format("This land belongs to {} of {}.",
                                         settlement_->owner.value_or(""), settlement_->name)};
}

}  // namespace almanac::play
