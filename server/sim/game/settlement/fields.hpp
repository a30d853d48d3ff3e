// The fields that members mark for the settlers to farm. Settlers sow, water and harvest by what
// they see. They do not read the forecast or cover a crop: that is the players' part.
#pragma once

#include "server/sim/game/settlement/tick_context.hpp"

namespace almanac::settlement {

// `typed` is an id in any letter case. If it is empty, this is the world's first kind.
Result<const terrain::CropKind*> find_crop(const config::GameSettings& rules,
                                           std::string_view typed);

bool needs_work(const TickContext& context, TilePos field);

// Does what the field under the settler needs.
void work_field(const TickContext& context, Settler& settler);

// Notes the crops on the plot that have died in this tick: those that a flood drowned, or the rest.
void note_crop_losses(const TickContext& context, bool of_flood = false);
// "frost killed"
std::string_view clause_of(terrain::Harm cause);
// What the soil would make of the next sowing's food.
int field_yield_percent(const TickContext& context);
void note_harvest(const TickContext& context);

// Orders. Without a tile or a count, the first only changes the crop, unless there are no fields
// yet.
Result<std::string> mark_fields(const TickContext& context, std::string_view crop,
                                std::optional<TilePos> tile, std::optional<int> count);
Result<std::string> unmark_fields(const TickContext& context, std::optional<TilePos> tile);

}  // namespace almanac::settlement
