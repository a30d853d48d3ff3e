// A fixed number of threads for calls, which take turns by usage::FairQueue. Any thread may call
// it.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <unordered_set>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/usage/fair_queue.hpp"

namespace almanac::net {

class WorkerPool {
 public:
  struct Options {
    int threads = 1;
    int niceness = 0;  // above 0, other threads get the processor first
    // Keeps one thread from clients whose calls have been costly, so that others need not wait for
    // one of those to end.
    bool reserves_a_thread = false;
    std::size_t threads_for_a_client = SIZE_MAX;
  };

  struct Job {
    std::function<void()> run;
    // Called instead if the pool is full or closed, or if run() runs out of memory.
    std::function<void(const Refusal&)> refuse;
  };

  // Throws if the threads cannot be started.
  explicit WorkerPool(Options options);
  ~WorkerPool() { close(); }

  void submit(usage::Flow flow, Job job);

  // Refuses the jobs that are waiting and all later ones, and waits for those that have begun.
  void close() noexcept;

 private:
  void work();

  const Options options_;
  std::mutex mutex_;
  std::condition_variable has_news_;
  usage::FairQueue<Job> queue_;
  int costly_jobs_ = 0;  // that are running
  std::unordered_multiset<usage::Flow> running_;
  bool is_closed_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace almanac::net
