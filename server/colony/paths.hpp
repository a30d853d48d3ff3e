// The quickest way across a plot, by terrain::step_cost. It is found afresh for each tick's walk,
// so there is nothing to store, and nothing to mend when the water or the ice changes.
#pragma once

#include <vector>

#include "server/land/generate.hpp"

namespace almanac::colony {

// The indexes of the tiles after `from`, up to `goal`. Deep water is swum only where there is no
// other way. Empty if walls leave none.
std::vector<int> find_path(const land::Tiles& tiles, int from, int goal);

}  // namespace almanac::colony
