// Turns Tiled's XML into the JSON that Tiled would have saved, so that one reader serves both.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::maps {

inline constexpr int kDeepestGroup = 100;

// For a map or a template, in UTF-8. Tiles are left out, and numbers stay text.
// A refusal lacks the file as its subject.
Result<nlohmann::json> parse_tiled_xml(std::string_view text);

}  // namespace almanac::maps
