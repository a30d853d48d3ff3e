// The great work: one building, raised in stages. A player begins each by paying for it, and
// builders then work at it whenever they have nothing else to build. Its tile's goal is the work of
// all the stages.
#pragma once

#include <optional>
#include <string>

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// Its site, if a stage is paid for and unfinished.
std::optional<TilePos> great_work_in_hand(const TickContext& context);
// Pays from the stock, and then from `pack`. The first stage puts it on `site`.
Result<std::string> begin_stage(const TickContext& context, std::optional<TilePos> site,
                                terrain::Goods& pack);
// Returns true if that finished the stage.
bool raise_great_work(const TickContext& context, int work);
std::optional<play::GreatWorkReport> great_work_of(const TickContext& context);

}  // namespace almanac::settlement
