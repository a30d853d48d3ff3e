// Threads for calls that may block. One is started whenever all are busy, up to a limit, so that a
// call that waits for a long move of the clock does not hold up the call that cancels it.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace almanac::net::gateway {

class Workers {
 public:
  explicit Workers(std::size_t most_threads) : most_threads_(most_threads) {}
  ~Workers() { stop(); }

  void run(std::function<void()> task);

  // Waits for the tasks that have begun, and drops the rest. run() must not be called again.
  void stop() noexcept;

 private:
  void work();

  const std::size_t most_threads_;
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::deque<std::function<void()>> tasks_;
  std::size_t idle_ = 0;
  bool is_stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace almanac::net::gateway
