// The log, on standard error.
#pragma once

#include <functional>

namespace almanac::host {

void start_logging();

// Each line becomes an object with `time`, `level` and `message`.
void log_as_json();

// Gives the body's exit status. What it throws is passed on, unless the log is JSON and takes it.
int logging_a_failure(const std::function<int()>& body);

}  // namespace almanac::host
