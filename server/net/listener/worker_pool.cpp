#include "server/net/listener/worker_pool.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "server/net/listener/admission_control.hpp"
#include "shared/base/usage/cpu_time.hpp"

namespace almanac::net {
namespace {

constexpr std::size_t kMostWaiting = 1'024;
constexpr std::chrono::nanoseconds kCostlyJob = std::chrono::milliseconds(5);

}  // namespace

WorkerPool::WorkerPool(Options options) : options_(options) {
  try {
    while (std::ssize(threads_) < options.threads) threads_.emplace_back([this] { work(); });
  } catch (const std::system_error&) {
    close();
    throw;
  }
}

void WorkerPool::submit(usage::Flow flow, Job job) {
  std::unique_lock lock(mutex_);
  if (is_closed_) {
    lock.unlock();
    return job.refuse(server_is_stopping());
  }
  queue_.push(flow, std::move(job), std::chrono::steady_clock::now());
  const auto shed = queue_.size() > kMostWaiting ? queue_.pop_least_urgent() : std::nullopt;
  lock.unlock();
  has_news_.notify_one();
  if (shed) shed->job.refuse({Reason::kTooFast, "the server is busy: too many calls are waiting"});
}

// NOLINTNEXTLINE(bugprone-exception-escape): it can only be out of memory, as the server stops
void WorkerPool::close() noexcept {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  auto waiting = std::exchange(queue_, {});
  const auto threads = std::move(threads_);
  lock.unlock();
  has_news_.notify_all();
  while (const auto next = waiting.pop()) next->job.refuse(server_is_stopping());
}

void WorkerPool::work() {
  // On Linux each thread has a niceness of its own.
  const auto self = static_cast<id_t>(gettid());
  setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + options_.niceness);
  std::unique_lock lock(mutex_);
  while (!is_closed_) {
    const bool is_reserved = options_.reserves_a_thread && costly_jobs_ + 1 >= options_.threads;
    auto next = queue_.pop_if([&](const auto& entry) {
      return (!is_reserved || entry.expected <= kCostlyJob) &&
             running_.count(entry.flow) < options_.threads_for_a_client;
    });
    if (!next) {
      has_news_.wait(lock);
      continue;
    }
    const int costly = next->expected > kCostlyJob ? 1 : 0;
    costly_jobs_ += costly;
    running_.insert(next->flow);
    lock.unlock();
    const auto start = usage::cpu_time();
    try {
      next->job.run();
    } catch (const std::bad_alloc&) {
      next->job.refuse({Reason::kTooFast, "the server is short of memory; try again later"});
    }
    next->job = {};
    const auto cost = usage::cpu_time() - start;
    lock.lock();
    costly_jobs_ -= costly;
    running_.erase(running_.find(next->flow));
    queue_.record(next->flow, cost);
  }
}

}  // namespace almanac::net
