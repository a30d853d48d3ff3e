// Where a command gets a world's rules: from a file or a preset, or by default the built-in world.
#pragma once

#include <optional>
#include <string>

#include "shared/game/config/world_file.hpp"

namespace almanac::config {

struct Source {
  std::optional<std::string> file;
  std::optional<std::string> preset;

  bool is_given() const { return file || preset; }
  Result<Settings> load() const;

  // The same without check_hemisphere(), for rules that may be those of a stored world.
  Result<Settings> read() const;

  // For messages: the file's path, or "the preset monsoon". Safe to print.
  std::string label() const;
};

}  // namespace almanac::config
