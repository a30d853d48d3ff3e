// A relay's life. It keeps nothing, and never holds the seed.
#pragma once

#include "server/host/network.hpp"

namespace almanac::relay {

// Runs until SIGTERM or SIGINT, and gives the exit status. Throws if it cannot start.
int serve(const host::Network& network, const std::optional<std::string>& data);

}  // namespace almanac::relay
