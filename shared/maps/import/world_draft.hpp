// What an importer found, and the short, commented world file that says it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "shared/sky/config/settings.hpp"

namespace almanac::maps {

struct WorldDraft {
  std::string kind;  // such as "a heightmap"
  std::string name;
  sky::Rect area;
  double detail_tiles = 1;  // the width of the smallest thing that the pictures show
  sky::MapRules map;

  std::string default_biome_id;
  std::string weather;  // lines of TOML, which follow the default biome in [weather]

  std::string about_biomes;                   // a comment
  std::map<std::string, std::string> biomes;  // by id: the lines of its table

  std::string about_zones;  // a comment
  std::vector<sky::ZoneRules> zones;

  std::vector<std::string> notes;

  void set_picture(sky::Layer layer, sky::Raster raster, std::array<double, 2> range = {});

  // For a picture that the zones cover wholly. The zone `default` then answers for the middle of
  // the map, so it gets the biome that is there.
  void set_painting(sky::Raster painted);
};

std::string to_toml(const WorldDraft& draft);

// Reads that text with the draft's pictures.
Result<config::Settings> read_draft(std::string_view toml, const sky::MapRules& map);

// Any text as a name that a world file takes; empty if there is none to be made of it.
std::string as_name(std::string_view typed);

// Any text as an id, such as "hot_desert"; empty if it has no letter or digit.
std::string as_id(std::string_view typed);

// Gives out zones' ids, each once.
class ZoneIds {
 public:
  std::string take(const std::string& wanted);

 private:
  std::set<std::string> taken_{"default", "all"};
  std::map<std::string, int> last_numbers_;
};

}  // namespace almanac::maps
