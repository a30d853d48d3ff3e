// The log, on standard error.
#pragma once

#include "shared/cli/flags.hpp"

namespace almanac::process {

// Starts the log. With --log-json, each line is an object with `time`, `level` and `message`.
void add_log_flag(CLI::App& flags);

// As cli::guard(), but with --log-json the reason for failing is JSON too.
int guard(std::string_view program, const std::function<int()>& body) noexcept;

}  // namespace almanac::process
