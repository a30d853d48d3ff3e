// Runs almanac-relay. A relay saves nothing of the world, and never has the seed.
#pragma once

#include "server/process/network_options.hpp"

namespace almanac::relay {

// Runs until SIGTERM or SIGINT, and gives the exit status. Throws if it cannot start.
int serve(const process::NetworkOptions& network, const std::optional<std::string>& data);

}  // namespace almanac::relay
