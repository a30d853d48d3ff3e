// The processor time that a thread has used, so that a client can be charged for its requests.
#pragma once

#include <chrono>
#include <ctime>

namespace almanac::usage {

// A running total: subtract two readings from one thread.
inline std::chrono::nanoseconds cpu_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

}  // namespace almanac::usage
