// Keeps starting packs from being farmed with new names. What comes from one can be handed over
// like anything else, but nobody ever receives more than one pack's worth of it.
#pragma once

#include "server/sim/game/state/player.hpp"
#include "shared/base/refusal/refusal.hpp"

namespace almanac::play {

// How much of `goods`, which the giver carries, `taker` can receive. `pack` is the starting pack.
terrain::Goods receivable(const game::Player& giver, const game::Player& taker,
                          terrain::Goods goods, const terrain::Goods& pack);

tl::unexpected<Refusal> refuse_starter_goods(std::string_view taker);

// Call before `goods` leave the giver's pack. What was earned goes first. Returns the part that is
// from a starting pack.
terrain::Goods hand_over_starter_goods(game::Player& giver, game::Player& taker,
                                       const terrain::Goods& goods);

// Call after any other action, with the pack as it was. What is from a starting pack is used first.
void use_starter_goods(game::Player& player, const terrain::Goods& pack_before);

}  // namespace almanac::play
