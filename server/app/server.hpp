// Runs almanac-server, from reading the world file to the last save.
#pragma once

#include <optional>
#include <string>

#include "server/engine/engine.hpp"
#include "server/process/network_options.hpp"
#include "shared/game/config/source.hpp"

namespace almanac::app {

struct Options {
  config::Source world;
  std::optional<std::string> new_world;  // the preset for a new world, if `world` is not given
  std::optional<std::string> data;
  process::NetworkOptions network;
  std::optional<Seed> seed;
  bool paused = false;
  bool trusts_clock = false;
  bool ephemeral = false;
  std::size_t cache_mib = sky::kDefaultCacheBytes >> 20U;
  std::size_t kept_events = engine::kDefaultKeptEvents;

  std::chrono::milliseconds backup_every = std::chrono::hours(24);  // 0 for never
  std::size_t kept_backups = 7;
};

// Runs until SIGTERM or SIGINT, and gives the exit status. Throws if it cannot start.
int serve(const Options& options);

}  // namespace almanac::app
