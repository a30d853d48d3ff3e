// A world with a zone for each area of a Tiled map that has the property `biome`.
#pragma once

#include <filesystem>

#include "shared/maps/import/node.hpp"
#include "shared/maps/import/world_draft.hpp"

namespace almanac::maps {

// Templates are read from paths relative to the folder. A refusal lacks the file as its subject.
// Throws Malformed.
Result<WorldDraft> tiled_world(const Node& map, const std::filesystem::path& folder);

}  // namespace almanac::maps
