// The server's life, from reading the world file to the last save.
#pragma once

#include <optional>
#include <string>

#include "server/engine/engine.hpp"
#include "shared/wire/data_folder.hpp"

namespace almanac::app {

struct Options {
  std::optional<std::string> config;
  std::optional<std::string> data;
  wire::HostAndPort listen;
  wire::HostAndPort admin_listen;
  std::optional<Seed> seed;
  bool paused = false;
  bool ephemeral = false;
  std::size_t kept_events = engine::kUsualKeptEvents;
};

// Runs until SIGTERM or SIGINT, and gives the exit status. Throws if it cannot start.
int serve(const Options& options);

}  // namespace almanac::app
