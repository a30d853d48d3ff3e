// Cuts off a gRPC connection that sends far more than any legal calls need. gRPC buffers a message
// whole before it looks at the limit on its size, so one endless message would fill the memory.
// Used only on its listener's thread.
#pragma once

#include <chrono>
#include <cstdint>

namespace almanac::net {

class FloodGuard {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // A connection when it was last checked.
  struct Reading {
    std::uint64_t received = 0;
    std::uint64_t sent = 0;
    double excess = 0;  // bytes received that neither time nor replies account for
    Time time;
  };

  // Checking every connection is slow, so it is due only once the process has grown by much.
  bool is_due();

  // Shuts the socket down if it has received too much, and updates `last`.
  static void check(int descriptor, Reading& last, Time now);

 private:
  std::uint64_t least_resident_ = UINT64_MAX;  // since it was last due
};

}  // namespace almanac::net
