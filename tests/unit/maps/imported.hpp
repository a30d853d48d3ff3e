// Imports a map as almanacctl does, and reads the files that come of it as a server would.
#pragma once

#include "shared/maps/import/import.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {

inline Result<maps::Import> import_of(const std::string& content,
                                      const maps::ImportOptions& options = {}) {
  const Scratch folder;
  return maps::import_map(folder.write("My Land.any", content), options);
}

inline config::Settings settings_in(const std::vector<maps::NamedFile>& files) {
  const Scratch folder;
  for (const auto& [name, bytes] : files) folder.write(name, bytes);
  return must(config::load_world(folder.path("world.toml")));
}

inline std::string zone_id_at(const config::Settings& settings, double x, double y) {
  const auto timeline = timeline_of(settings);
  return must(timeline.locate(sky::Location{{x, y}}, kFirstMoment)).rules->id;
}

}  // namespace almanac::test
