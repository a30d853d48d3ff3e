// The processor time that a thread has caused, so that a client can be charged for its requests.
#pragma once

#include <chrono>
#include <ctime>

namespace almanac::usage {

// What other processes have done on this thread's behalf. A relay adds its server's work here.
inline std::chrono::nanoseconds& remote_cpu_time() {
  thread_local std::chrono::nanoseconds total{0};
  return total;
}

// A running total: subtract two readings from one thread.
inline std::chrono::nanoseconds cpu_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec) +
         remote_cpu_time();
}

}  // namespace almanac::usage
