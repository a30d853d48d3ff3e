// What the command lines of the server and the relay have in common.
#pragma once

#include "server/process/network_options.hpp"
#include "shared/cli/flags.hpp"

namespace almanac::process {

// The flags that only a server has: for its operators, the links that it makes and its players.
void add_hosting_flags(CLI::App& flags, NetworkOptions& options);

void add_network_flags(CLI::App& flags, NetworkOptions& options, std::string_view default_address);

void add_cache_flag(CLI::App& flags, std::size_t& cache_mib);

}  // namespace almanac::process
