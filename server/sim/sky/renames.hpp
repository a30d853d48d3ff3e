// Following zones through renames, so that each keeps its weather, history and overrides.
#pragma once

#include "server/sim/sky/view.hpp"

namespace almanac::world {

// Gives each of `zones` that the world already has the full list of its earlier ids, so a file
// needs `was` only for the reload that renames it. Refuses a `was` that names no zone of this
// world, since that is a misspelling which would end the zone's overrides, and an id that would
// lead to two zones.
Result<void> inherit_former_ids(const View& view, std::vector<sky::ZoneRules>& zones);

}  // namespace almanac::world
