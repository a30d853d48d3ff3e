// Runs almanac-relay. A relay saves nothing of the world.
#pragma once

#include "server/process/network_options.hpp"

namespace almanac::relay {

// Runs until SIGTERM or SIGINT, and gives the exit status. Throws if it cannot start.
int serve(const process::NetworkOptions& network, const std::optional<std::string>& data,
          std::size_t cache_bytes);

}  // namespace almanac::relay
