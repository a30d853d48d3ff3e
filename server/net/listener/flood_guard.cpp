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
  const Reading before = std::exchange(last, {info.tcpi_bytes_received, now});
  const double seconds = std::max(1.0, std::chrono::duration<double>(now - before.time).count());
  if (static_cast<double>(last.bytes) - static_cast<double>(before.bytes) >
      seconds * kMostBytesASecond)
    shutdown(descriptor, SHUT_RDWR);
}

}  // namespace almanac::net
