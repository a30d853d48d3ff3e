// The harm that trials do to buildings, trees and the stock.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// The finished buildings that a trial can harm.
std::vector<TilePos> standing(const TickContext& context);

struct Blow {
  TilePos site;
  std::optional<TilePos> tree;  // that falls on it
};
// At most `count` roofs, each with a tree of its own. Those nearest to a tree come first.
std::vector<Blow> falling_trees(const TickContext& context, int count);
// Leaves deadwood in its place.
void fell_by_wind(const TickContext& context, TilePos tree);

void damage(const TickContext& context, TilePos site, const config::Trial& trial);
// Takes that share of the trial's `ruins`. Returns ", and cost 5 food", or nothing.
std::string ruin_stock(const TickContext& context, const config::Trial& trial, std::int64_t part,
                       std::int64_t whole);

}  // namespace almanac::settlement
