#include <gtest/gtest.h>

#include <deque>
#include <thread>

#include "tests/support/plain_player.hpp"
#include "tests/support/socket.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

// Clients of every kind, of which the oldest vanish as new ones come.
class Churn {
 public:
  explicit Churn(const TestServer& server) : server_(server) {}

  void turn() {
    const std::string fast = R"({"heartbeat_ms": 100})";
    const auto& address = server_.endpoints.listen;
    keep(new Stream<v1::WatchSkyResponse>(address, fast));
    keep(new Stream<v1::WatchZonesResponse>(address, fast));
    keep(new Stream<v1::WatchEventsResponse>(address));
    keep(new Socket(address))->send(chance_.one_in(2) ? "" : "GET / HTTP/1.0\r\n\r\n");
    server_.watch().next();
    if (++turns % 5 != 0) return;
    if (player_ != nullptr) player_->signal(SIGSTOP);
    player_ = keep(new Process(
        player_command(server_, fmt::format("Player{}", chance_.below(20)), {"--plain"}),
        "go north 9\ngo south 9\nsay hello\n"));
  }

  int turns = 0;

 private:
  template <class Client>
  Client* keep(Client* client) {
    if (clients_.size() >= 300) clients_.pop_front();
    clients_.emplace_back(client);
    return client;
  }

  const TestServer& server_;
  Chance chance_{1};
  std::deque<std::shared_ptr<void>> clients_;
  Process* player_ = nullptr;
};

TEST(Soak, ClientsThatJoinStallAndVanishLeaveNothingBehind) {
  const TestServer server("", words("--metrics-listen 127.0.0.1:0 --keep-events 2000"));
  const std::chrono::milliseconds tenth(100 * setting("ALMANAC_SOAK_SECONDS", 3));
  // A short run is still filling the event log and the allocator's pools at its end.
  const bool measures_memory = tenth >= 30s;
  const auto read = [&](const std::string& name) { return metric(server.endpoints.metrics, name); };
  for (int i = 0; i < 5; ++i) server.ctl_text(fmt::format("settlement found Village{}", i));
  server.ctl_text("time scale 10000");
  server.ctl_text("time resume");
  const double descriptors = read("process_open_fds");

  std::vector<double> mebibytes;
  for (Churn churn(server); mebibytes.size() < 10;) {
    for (const auto until = Steady::now() + tenth; Steady::now() < until;
         std::this_thread::sleep_for(100ms))
      churn.turn();
    mebibytes.push_back(read("process_resident_memory_bytes") / (1 << 20));
    fmt::print("{} turns, year {}: {:.1f} MiB, {} descriptors\n", churn.turns,
               server.status().time().year(), mebibytes.back(), read("process_open_fds"));
  }
  EXPECT_TRUE(eventually([&] {
    return read("almanac_connections") + read("almanac_streams") + read("almanac_players") == 0;
  }));
  EXPECT_LE(read("process_open_fds"), descriptors + 2);
  if (measures_memory) EXPECT_LT(mebibytes.back(), 1.02 * mebibytes[4]);
}

}  // namespace
}  // namespace almanac::test
