// Makes a world from another program's map: a heightmap, an export of Azgaar's Fantasy Map
// Generator, or a map of Tiled. It only reads, and the same file always gives the same world.
#pragma once

#include <array>
#include <filesystem>
#include <istream>
#include <optional>

#include "shared/maps/export/world_files.hpp"

namespace almanac::maps {

struct ImportOptions {
  std::optional<std::array<double, 2>> height_range_m;  // for a heightmap, which needs it
  std::optional<sky::Rect> area;                        // for a heightmap or Azgaar's map
};

struct Import {
  std::string kind;  // such as "a heightmap"
  config::Settings settings;
  std::vector<NamedFile> files;
  std::vector<std::string> notes;  // what was left out or guessed; safe to print
};

// The content says what kind of map it is. The path names it, and leads to Tiled's templates.
Result<Import> import_map(std::istream& content, const std::filesystem::path& path,
                          const ImportOptions& options);
Result<Import> import_map(const std::filesystem::path& path, const ImportOptions& options);

}  // namespace almanac::maps
