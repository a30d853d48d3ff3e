// The processor time that a thread has used, so that a client can be charged for its requests.
#pragma once

#include <chrono>
#include <ctime>

namespace almanac::usage {

// A test adds to this in place of doing work.
inline std::chrono::nanoseconds& extra_cpu_time_for_test() {
  thread_local std::chrono::nanoseconds total{0};
  return total;
}

// A running total: subtract two readings from one thread.
inline std::chrono::nanoseconds cpu_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec) +
         extra_cpu_time_for_test();
}

}  // namespace almanac::usage
