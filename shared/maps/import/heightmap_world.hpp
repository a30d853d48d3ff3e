// A world from a grey picture of heights, with zones for its sea, its lowland and its mountains.
#pragma once

#include <istream>

#include "shared/maps/import/world_draft.hpp"

namespace almanac::maps {

// With no area, a pixel is a tile. A refusal lacks the file as its subject.
Result<WorldDraft> heightmap_world(std::istream& png, std::optional<std::array<double, 2>> range_m,
                                   std::optional<sky::Rect> area);

}  // namespace almanac::maps
