// What differs between two sets of rules, by the keys of the world file.
#pragma once

#include <string>
#include <vector>

#include "shared/sky/config/settings.hpp"

namespace almanac::config {

struct KeyChange {
  std::string key;     // "weather.momentum"; zones and events go by id, as in "zones.mirefen.biome"
  std::string before;  // as a world file spells it; empty if the key was not set
  std::string after;
};

struct ZoneRename {
  std::string from;
  std::string to;
};

struct Diff {
  std::vector<KeyChange> keys;  // in order of key. A biome or event that comes or goes is one entry
  std::vector<std::string> added_zones;
  std::vector<std::string> removed_zones;
  std::vector<ZoneRename> renamed_zones;
};

// Two zones are the same one if they have the same first id.
Diff diff(Settings before, Settings after);

}  // namespace almanac::config
