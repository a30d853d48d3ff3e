// The real clock that a client times things by. It never runs backward.
#pragma once

#include <chrono>

namespace almanac::client {

using Steady = std::chrono::steady_clock;

}  // namespace almanac::client
