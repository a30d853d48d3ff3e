#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "server/host/join_queue.hpp"
#include "server/net/listener/call_scheduler.hpp"
#include "server/net/listener/reply_budget.hpp"
#include "server/net/listener/worker_pool.hpp"
#include "shared/base/usage/cpu_time.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using usage::Flow;

TEST(FairQueue, ServesACheapClientBeforeDearOnesAndStarvesNone) {
  usage::FairQueue<int> queue;
  usage::FairQueue<int>::Time now;
  for (int dear = 1; dear <= 150; ++dear) {
    queue.push(Flow(dear), dear, now);
    queue.record(queue.pop()->flow, 50ms);
  }
  for (int dear = 1; dear <= 150; ++dear) queue.push(Flow(dear), dear, now);
  queue.push(Flow(0), 0, now += 1s);
  EXPECT_EQ(queue.pop()->job, 0);
  EXPECT_FALSE(queue.pop_if([](const auto& entry) { return entry.expected <= 5ms; }));
  queue.push(Flow(0), 0, now + 1min);
  EXPECT_EQ(queue.pop()->job, 1);
}

TEST(FairQueue, ACrowdOfNewcomersDoesNotGoBeforeACheapClient) {
  usage::FairQueue<int> queue;
  auto now = usage::FairQueue<int>::Time() + 1s;
  queue.push(Flow(0), 0, now);
  queue.record(queue.pop()->flow, 300us);
  for (int newcomer = 1; newcomer <= 150; ++newcomer) queue.push(Flow(newcomer), newcomer, now);
  queue.push(Flow(0), 0, now + 5ms);
  EXPECT_EQ(queue.pop()->job, 0);
}

TEST(FairQueue, AClientWithManyJobsDoesNotPushOthersBack) {
  usage::FairQueue<char> queue;
  for (int i = 0; i < 100; ++i) queue.push(Flow(1), 'a', {});
  queue.push(Flow(2), 'b', {});
  EXPECT_EQ(queue.pop_least_urgent()->job, 'a');
  queue.pop();
  EXPECT_EQ(queue.pop()->job, 'b');
}

TEST(JoinQueue, LetsACrowdInByTurnsAndKeepsEachOnesMessagesInOrder) {
  host::JoinQueue queue;
  std::array<TestConnection, 3> crowd;
  std::string done;
  for (int each = 0; each < 3; ++each) {
    queue.push(crowd.at(each), [&, each] {
      for (const auto end = usage::cpu_time() + 3ms; usage::cpu_time() < end;) {
      }
      done += static_cast<char>('A' + each);
    });
  }
  auto again = queue.run({});
  EXPECT_EQ(done, "A");
  for (int each = 2; each >= 0; --each)
    queue.after_join(crowd.at(each), [&, each] { done += static_cast<char>('a' + each); });
  EXPECT_EQ(done, "Aa");
  while (again) again = queue.run(*again);
  EXPECT_EQ(done, "AaBbCc");
}

TEST(WorkerPool, RefusesACallThatRunsOutOfMemoryOrRoomAndEveryCallOnceClosed) {
  net::WorkerPool pool({.threads = 1});
  std::promise<std::string> short_of_memory;
  pool.submit({}, {[] { throw std::bad_alloc(); },
                   [&](const Refusal& why) { short_of_memory.set_value(why.message); }});
  EXPECT_THAT(short_of_memory.get_future().get(), testing::HasSubstr("short of memory"));

  std::promise<void> begun;
  std::promise<void> may_end;
  pool.submit({}, {[&] {
                begun.set_value();
                may_end.get_future().wait();
              }});
  begun.get_future().wait();
  std::map<Reason, int> refused;
  std::atomic<int> ran = 0;
  const net::WorkerPool::Job job{[&] { ++ran; },
                                 [&](const Refusal& why) { ++refused[why.reason]; }};
  for (int i = 0; i < 1'100; ++i) pool.submit({}, job);
  EXPECT_EQ(refused[Reason::kTooFast], 1'100 - 1'024);
  may_end.set_value();
  pool.close();
  pool.submit({}, job);
  EXPECT_EQ(ran + refused[Reason::kShuttingDown], 1'024 + 1);
}

TEST(WorkerPool, KeepsAThreadForClientsWhoseCallsAreCheap) {
  net::WorkerPool pool({.threads = 2, .reserves_a_thread = true});
  const auto run_and_wait = [&](Flow flow, std::chrono::milliseconds cost) {
    std::promise<void> done;
    pool.submit(flow, {[&] {
                  usage::extra_cpu_time_for_test() += cost;
                  done.set_value();
                }});
    return done.get_future().wait_for(20s) == std::future_status::ready;
  };
  for (int i = 0; i < 3; ++i) ASSERT_TRUE(run_and_wait(Flow(1), 100ms));
  std::promise<void> may_end;
  const auto ends = may_end.get_future().share();
  for (int i = 0; i < 4; ++i)
    pool.submit(Flow(1), {[ends] { ends.wait(); }, [](const Refusal&) {}});
  EXPECT_TRUE(run_and_wait(Flow(2), 0ms));
  may_end.set_value();
}

TEST(CallScheduler, SamplesThatRunLongKeepNoOtherClientWaiting) {
  using Lane = net::CallScheduler::Lane;
  net::AdmissionControl admission({});
  net::CallScheduler calls(admission);
  std::promise<void> may_end;
  const auto ends = may_end.get_future().share();
  for (int i = 0; i < 60; ++i) {
    calls.submit(Lane::kSamples, net::ClientAddress("127.0.0.1", i % 3), "",
                 {[ends] { ends.wait(); }, [](const Refusal&) {}});
  }
  for (const Lane lane : {Lane::kQuick, Lane::kBulk, Lane::kSamples}) {
    const auto done = std::make_shared<std::promise<void>>();
    calls.submit(lane, net::ClientAddress("127.0.0.1", 9), "",
                 {[done] { done->set_value(); }, [](const Refusal&) {}});
    EXPECT_EQ(done->get_future().wait_for(20s), std::future_status::ready);
  }
  may_end.set_value();
}

TEST(CallScheduler, RefusesTheWaitingCallsOfAClientThatHasUsedUpItsShare) {
  net::AdmissionControl admission({});
  net::CallScheduler calls(admission);
  std::promise<void> may_end;
  const auto ends = may_end.get_future().share();
  std::latch all_are_over(10);
  std::atomic<int> ran = 0;
  const auto run_long = [&] {
    ends.wait();
    usage::extra_cpu_time_for_test() += 1min;
    ++ran;
    all_are_over.count_down();
  };
  for (int i = 0; i < 10; ++i) {
    calls.submit(net::CallScheduler::Lane::kSamples, net::ClientAddress("192.0.2.1"), "",
                 {run_long, [&](const Refusal&) { all_are_over.count_down(); }});
  }
  may_end.set_value();
  all_are_over.wait();
  calls.close();
  EXPECT_THAT(ran.load(), testing::AnyOf(1, 2));
}

TEST(ReplyBudget, CutsOffTheOldestReadersAndCountsASharedReplyOnce) {
  net::ReplyBudget budget;
  constexpr std::size_t kQuarter = net::ReplyBudget::kBytes / 4;
  const std::array<char, 6> replies{};
  std::string cut_off;
  const auto claim = [&](int reply, char reader) {
    return budget.claim(&replies.at(reply), kQuarter, [&cut_off, reader] { cut_off += reader; });
  };
  std::vector claims{claim(0, 'a'), claim(0, 'b'), claim(1, 'c'), claim(2, 'd'), claim(3, 'e')};
  EXPECT_EQ(cut_off, "");
  claims.push_back(claim(4, 'f'));
  EXPECT_EQ(cut_off, "ab");
  claims[2].reset();
  claims.push_back(claim(5, 'g'));
  EXPECT_EQ(std::pair(cut_off, budget.bytes()), std::pair(std::string("ab"), 4 * kQuarter));
  claims.clear();
  EXPECT_EQ(budget.bytes(), 0U);
}

}  // namespace
}  // namespace almanac::test
