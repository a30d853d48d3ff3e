// The log, on standard error.
#pragma once

#include <functional>

namespace almanac::process {

void start_logging();

// Each line becomes an object with `time`, `level` and `message`.
void log_as_json();

// Returns the body's exit status. With JSON logging, an exception is logged and becomes a failure
// status; otherwise it is rethrown.
int run_and_log_failure(const std::function<int()>& body);

}  // namespace almanac::process
