#include "server/net/listener/call_scheduler.hpp"

#include <algorithm>

#include "shared/base/usage/cpu_time.hpp"

namespace almanac::net {
namespace {

constexpr int kMostBulkThreads = 4;
constexpr int kWaitingThreads = 12;

// Higher would risk a long wait for a lock of the timeline's cache that such a thread holds.
constexpr int kBulkNiceness = 5;

// Half of the processors are left to the world and the streams.
int computing_threads() {
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / 2, 1, kMostBulkThreads);
}

}  // namespace

CallScheduler::CallScheduler(AdmissionControl& admission, Work work)
    : admission_(admission),
      quick_({.threads = work == Work::kWaiting ? kWaitingThreads : computing_threads()}),
      bulk_({.threads = work == Work::kWaiting ? kWaitingThreads : computing_threads() + 1,
             .niceness = kBulkNiceness,
             .reserves_a_thread = true}) {}

void CallScheduler::submit(Lane lane, const ClientAddress& client, std::string_view secret,
                           WorkerPool::Job job) {
  using Clock = std::chrono::steady_clock;
  if (const auto admitted = admission_.admit_call(client, secret, Clock::now()); !admitted)
    return job.refuse(admitted.error());
  job.run = [this, client, run = std::move(job.run)] {
    const auto start = usage::cpu_time();
    run();
    admission_.charge_for_work(client, usage::cpu_time() - start, Clock::now());
  };
  (lane == Lane::kQuick ? quick_ : bulk_).submit(client.flow(), std::move(job));
}

void CallScheduler::close() {
  quick_.close();
  bulk_.close();
}

}  // namespace almanac::net
