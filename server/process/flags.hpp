// What the command lines of the server and the relay have in common.
#pragma once

#include "server/process/network_options.hpp"
#include "shared/cli/flags.hpp"

namespace almanac::process {

// Adds a HOST:PORT flag. An empty `default_value` means that the flag has no default.
void add_port(CLI::App& flags, const std::string& name, const std::string& help,
              std::string_view default_value, const std::function<void(rpc::HostAndPort)>& set);

// The flags that only a server has: for the links that it makes, and for its players.
void add_hosting_flags(CLI::App& flags, NetworkOptions& options);

void add_network_flags(CLI::App& flags, NetworkOptions& options, std::string_view default_address);

// Also starts the log.
void add_log_flag(CLI::App& flags);

// As cli::guard(), but with --log-json the reason for failing is JSON too.
int guard(std::string_view program, const std::function<int()>& body) noexcept;

}  // namespace almanac::process
