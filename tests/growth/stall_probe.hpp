// Watches a real server, from its construction until stop(), for the longest that it keeps its
// clients waiting. The figures include the machine's own scheduling, so they are upper bounds.
#pragma once

#include <thread>

#include "tests/support/test_server.hpp"

namespace almanac::test {

using Steady = std::chrono::steady_clock;

inline double ms_since(Steady::time_point start) {
  return std::chrono::duration<double, std::milli>(Steady::now() - start).count();
}

struct Stalls {
  double world_ms = 0;   // the slowest answer to a call that needs the world's thread
  double fanout_ms = 0;  // the most that a heartbeat was late
};

class StallProbe {
 public:
  explicit StallProbe(const TestServer& server)
      : admin_(server.admin()),
        frames_(server.watch(fmt::format(R"({{"heartbeat_ms": {}}})", kHeartbeatMs))) {
    frames_.next();
    ask_world();
    world_ = std::jthread([this](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(kBetweenCalls)) {
        const auto start = Steady::now();
        ask_world();
        stalls_.world_ms = std::max(stalls_.world_ms, ms_since(start));
      }
    });
    fanout_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        const auto start = Steady::now();
        frames_.next();
        stalls_.fanout_ms = std::max(stalls_.fanout_ms, ms_since(start) - kHeartbeatMs);
      }
    });
  }

  Stalls stop() {
    // What the last request has set off may still be going on.
    std::this_thread::sleep_for(3 * std::chrono::milliseconds(kHeartbeatMs));
    world_ = {};
    fanout_ = {};
    return stalls_;
  }

 private:
  static constexpr int kHeartbeatMs = 100;
  static constexpr std::chrono::milliseconds kBetweenCalls{5};

  void ask_world() const { call<v1::ListSettlementsResponse>(admin_); }

  const rpc::Caller admin_;
  Stream<v1::WatchSkyResponse> frames_;
  Stalls stalls_;
  std::jthread world_;
  std::jthread fanout_;
};

}  // namespace almanac::test
