// Reading whole world files: the sky's half, with the game's as its extension.
#pragma once

#include <string>
#include <string_view>

#include "shared/game/config/game_settings.hpp"
#include "shared/sky/config/world_reader.hpp"

namespace almanac::config {

const WorldReader& whole_world_reader();

inline Result<Settings> read_world(std::string_view toml, std::string_view source) {
  return whole_world_reader().read(toml, source);
}
inline Result<Settings> load_preset(std::string_view name) {
  return whole_world_reader().read_preset(name);
}

// With the pictures that lie beside that path.
Result<Settings> read_world_at(std::string_view toml, const std::string& path);
Result<Settings> load_world(const std::string& path);

const Settings& built_in_world();

}  // namespace almanac::config
