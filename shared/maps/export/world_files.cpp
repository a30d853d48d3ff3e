#include "shared/maps/export/world_files.hpp"

#include <filesystem>
#include <set>

#include "shared/base/text/unicode.hpp"
#include "shared/maps/png/png_writer.hpp"
#include "shared/sky/config/world_reader.hpp"

namespace almanac::maps {

std::vector<NamedFile> files_of(std::string toml, const sky::MapRules& map) {
  std::vector<NamedFile> files;
  for (const sky::MapLayer& layer : map.layers.values) {
    if (layer.picture) files.push_back({layer.file, encode_png(layer.picture->raster())});
  }
  files.push_back({std::string(kWorldFileName), std::move(toml)});
  return files;
}

std::vector<NamedFile> export_world(config::Settings settings) {
  sky::MapRules& map = settings.sky.map_rules;
  std::set<std::string> taken;
  for (const sky::Layer layer : sky::kAll<sky::Layer>) {
    if (!map.has(layer)) continue;
    std::string& file = map.layers[layer].file;
    file = std::filesystem::path(file).filename();
    if (!text::ascii_lower(file).ends_with(".png")) file = fmt::format("{}.png", name(layer));
    while (!taken.insert(file).second) file = fmt::format("{}-{}", name(layer), file);
  }
  return files_of(config::write_world(settings), map);
}

}  // namespace almanac::maps
