#include "server/net/listener/flood_guard.hpp"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <utility>

namespace almanac::net {
namespace {

constexpr std::uint64_t kGrowthBytes = 16 << 20;
constexpr double kMostBytesASecond = 8 << 20;

// A client that samples the sky may send far faster, but it gets replies: at least 4 bytes for the
// 16 of a point. It may also have several large requests under way.
constexpr double kBytesForEachSent = 5;
constexpr double kMostExcessBytes = 32 << 20;

}  // namespace

bool FloodGuard::is_due() {
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  const std::uint64_t resident = pages * static_cast<std::uint64_t>(getpagesize());
  least_resident_ = std::min(least_resident_, resident);
  if (resident < least_resident_ + kGrowthBytes) return false;
  least_resident_ = resident;
  return true;
}

void FloodGuard::check(int descriptor, Reading& last, Time now) {
  tcp_info info{};
  socklen_t size = sizeof info;
  if (getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &size) != 0) return;
  const double allowed =
      std::chrono::duration<double>(now - last.time).count() * kMostBytesASecond +
      static_cast<double>(info.tcpi_bytes_acked - last.sent) * kBytesForEachSent;
  const auto received = static_cast<double>(info.tcpi_bytes_received - last.received);
  last = {info.tcpi_bytes_received, info.tcpi_bytes_acked,
          std::max(0.0, last.excess + received - allowed), now};
  if (last.excess > kMostExcessBytes) shutdown(descriptor, SHUT_RDWR);
}

}  // namespace almanac::net
