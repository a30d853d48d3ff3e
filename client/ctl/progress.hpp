// Shows the progress of a long move of the clock, on standard error if that is a terminal. It polls
// the server from a thread of its own until it is destroyed.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "client/ctl/session.hpp"

namespace almanac::ctl {

class Progress {
 public:
  explicit Progress(const Options& options);

 private:
  void run(const std::stop_token& stop);

  Session session_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::jthread thread_;
};

}  // namespace almanac::ctl
