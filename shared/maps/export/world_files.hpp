// A world as the files of a folder: world.toml, and the pictures that it names.
#pragma once

#include <string>
#include <vector>

#include "shared/sky/config/settings.hpp"

namespace almanac::maps {

inline constexpr std::string_view kWorldFileName = "world.toml";

struct NamedFile {
  std::string name;  // with no folder
  std::string bytes;
};

// The world file comes last, so that it can be written once its pictures are there.
std::vector<NamedFile> files_of(std::string toml, const sky::MapRules& map);

// Spells out every key. A picture keeps its name where it can, without its folder.
std::vector<NamedFile> export_world(config::Settings settings);

}  // namespace almanac::maps
