// The flags with which a command is given a world: a file, or a preset.
#pragma once

#include <fmt/format.h>

#include "shared/cli/flags.hpp"
#include "shared/game/config/source.hpp"

namespace almanac::cli {

// `file_flag` is "--config", a positional name such as "file", or both with a comma between them.
inline void add_world_source(CLI::App& flags, config::Source& source, const std::string& file_flag,
                             const std::string& help) {
  auto* file = flags.add_option(file_flag, source.file, help)->type_name("FILE");
  flags
      .add_option("--preset", source.preset,
                  fmt::format("Or one of: {}", fmt::join(config::preset_names(), ", ")))
      ->type_name("NAME")
      ->excludes(file);
}

}  // namespace almanac::cli
