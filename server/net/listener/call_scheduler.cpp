#include "server/net/listener/call_scheduler.hpp"

#include <algorithm>

#include "shared/base/usage/cpu_time.hpp"

namespace almanac::net {
namespace {

constexpr int kMostBulkThreads = 4;

// A sample may take a millisecond or ten seconds, and nothing tells which beforehand. With more
// threads than one client may use, the kernel interleaves the short ones with the long.
constexpr int kSampleThreads = 8;
constexpr std::size_t kSampleThreadsForAClient = 2;

constexpr int kBulkNiceness = 5;

// Half of the processors are left to the world and the streams.
int computing_threads() {
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / 2, 1, kMostBulkThreads);
}

}  // namespace

CallScheduler::CallScheduler(AdmissionControl& admission)
    : admission_(admission),
      quick_({.threads = computing_threads()}),
      bulk_({.threads = computing_threads() + 1,
             .niceness = kBulkNiceness,
             .reserves_a_thread = true}),
      samples_({.threads = kSampleThreads,
                .niceness = kBulkNiceness,
                .reserves_a_thread = true,
                .threads_for_a_client = kSampleThreadsForAClient}) {}

void CallScheduler::submit(Lane lane, const ClientAddress& client, std::string_view secret,
                           WorkerPool::Job job) {
  using Clock = std::chrono::steady_clock;
  if (const auto admitted = admission_.admit_call(client, secret, Clock::now()); !admitted)
    return job.refuse(admitted.error());
  job.run = [this, client, run = std::move(job.run), refuse = job.refuse] {
    // The client's earlier calls may have used up its share while this one waited.
    if (const auto within = admission_.check_work(client, Clock::now()); !within)
      return refuse(within.error());
    const auto start = usage::cpu_time();
    run();
    admission_.charge_for_work(client, usage::cpu_time() - start, Clock::now());
  };
  WorkerPool& pool = lane == Lane::kQuick ? quick_ : lane == Lane::kBulk ? bulk_ : samples_;
  pool.submit(client.flow(), std::move(job));
}

void CallScheduler::close() {
  quick_.close();
  bulk_.close();
  samples_.close();
}

}  // namespace almanac::net
