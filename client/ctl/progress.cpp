#include "client/ctl/progress.hpp"

#include <unistd.h>

#include "client/ctl/reports.hpp"

namespace almanac::ctl {
namespace {

constexpr std::chrono::milliseconds kInterval{400};

}  // namespace

Progress::Progress(const Options& options) {
  session_.options = options;
  if (isatty(STDERR_FILENO) != 0)
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Progress::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  std::size_t shown = 0;
  try {
    while (!wake_.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
      const auto status = session_.ask<v1::GetStatusResponse>(v1::GetStatusRequest());
      if (!status.has_moving_to()) continue;
      const auto line = "The clock is " + describe_move(status);
      shown = std::max(shown, line.size());
      std::cerr << fmt::format("\r{:{}}", line, shown) << std::flush;
    }
  } catch (const Failed&) {
    // Ignored: the call that moves the clock fails in the same way, and reports the error.
  }
  if (shown > 0) std::cerr << fmt::format("\r{:{}}\r", "", shown) << std::flush;
}

}  // namespace almanac::ctl
