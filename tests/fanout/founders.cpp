#include "tests/fanout/founders.hpp"

#include <future>

#include "tests/bench/usage.hpp"
#include "tests/fanout/subjects.hpp"
#include "tests/fanout/walkers.hpp"
#include "tests/growth/stall_probe.hpp"

namespace almanac::test {

void compare_founders() {
  constexpr int kFounders = 200;
  constexpr int kChanges = 5;
  constexpr std::chrono::milliseconds kAftermath{1'200};
  const TestServer server("", words("--preset homestead --ephemeral"));
  const int pid = server.process->pid();
  unpin(pid);
  Walkers walkers(Walkers::Protocol::kGrpc, server.endpoints.listen, kFounders, 40);
  const auto while_walking = [&](const std::function<void()>& work) {
    auto done = std::async(std::launch::async, work);
    while (done.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      walkers.walk_for(std::chrono::milliseconds(10));
    done.get();
  };
  while_walking([&] {
    const rpc::Caller admin = server.admin();
    for (int i = 0; i < kFounders; ++i) {
      call<v1::FoundSettlementResponse>(admin,
                                        fmt::format(R"({{"name": "Town {0}", "owner": "Walker {0}",
                                  "position": {{"x": {1}, "y": {2}}}}})",
                                                    i + 1, 40 + i % 20 * 60, 40 + i / 20 * 90));
    }
    server.ctl_text("time advance 3d");
    std::this_thread::sleep_for(kAftermath);
  });

  fmt::print(
      "\n| With {} founders online | The world's thread works | Its longest stall | Against no "
      "change |\n|---|---|---|---|\n",
      kFounders);
  std::optional<double> usual_ms;
  for (const std::string command : {"status", "weather force all fog --for 1h", "time set +1h"}) {
    std::vector<double> stalls;
    const double cpu_before = cpu_seconds(pid, "world");
    while (stalls.size() < kChanges) {
      while_walking([&] {
        StallProbe probe(server);
        server.ctl_text(command);
        std::this_thread::sleep_for(kAftermath);
        stalls.push_back(probe.stop().world_ms);
      });
    }
    std::ranges::sort(stalls);
    const double stall_ms = stalls[kChanges / 2];
    if (!usual_ms) usual_ms = stall_ms;
    fmt::print("| `{}` | {:.0f} ms | {:.0f} ms | {:.1f} |\n", command,
               1e3 * (cpu_seconds(pid, "world") - cpu_before) / kChanges, stall_ms,
               stall_ms / *usual_ms);
  }
}

}  // namespace almanac::test
