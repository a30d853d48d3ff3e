// Takes both kinds of gRPC stream through every way of beginning and ending, many at once.
// `scripts/deep-test threads` runs this against a server that has ThreadSanitizer.
#include <gtest/gtest.h>

#include <list>
#include <thread>

#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

constexpr int kStreamsPerThread = 25;

// A stream that goes out of scope is cancelled.
void play_once(const std::string& address, const std::string& name, Chance& chance) {
  PlayStream stream(address);
  const auto ending = chance.below(6);
  if (ending == 0) return;
  stream.join(name);
  if (ending == 1) return;
  for (int number = 1; number <= 3; ++number)
    stream.send(fmt::format(R"({{"input": {{"number": {}, "verb": "VERB_LOOK"}}}})", number));
  if (ending == 2) {
    EXPECT_TRUE(stream.read().has_value());
  } else if (ending == 3) {
    stream.join(name);
    EXPECT_EQ(stream.end().reason, "bad_argument");
  } else if (ending == 4) {
    stream.finish_writing();
    EXPECT_EQ(stream.end().code, "OK");
  }
}

void watch_once(const TestServer& server, Chance& chance) {
  const auto ending = chance.below(4);
  if (ending == 0) {
    server.watch();
  } else if (ending == 1) {
    EXPECT_EQ(server.watch(R"({"zone_id": "nowhere"})").end().reason, "unknown_zone");
  } else if (ending == 2) {
    auto stream = server.watch(R"({"heartbeat_ms": 100})");
    const auto first = stream.next().sequence();
    EXPECT_GT(stream.next().sequence(), first);
  } else {
    EXPECT_FALSE(server.watch_events().next().world_id().empty());
  }
}

TEST(Streams, EndInEveryWayAtOnceAndLeaveNoPlayerOrStreamBehind) {
  TestServer server("", words("--metrics-listen 127.0.0.1:0"));
  server.ctl_text("time scale 600");
  server.ctl_text("time resume");
  const int seed = setting("ALMANAC_SEED", 1);
  SCOPED_TRACE(fmt::format("seed {}", seed));
  {
    std::list<std::jthread> clients;
    for (int number = 0; number < 8; ++number) {
      clients.emplace_back([&server, seed, number] {
        Chance chance(100 * seed + number);
        for (int i = 0; i < kStreamsPerThread; ++i) {
          number % 2 == 0
              ? play_once(server.endpoints.listen, fmt::format("Player {} {}", number, i), chance)
              : watch_once(server, chance);
        }
      });
    }
  }
  const auto gauge = [&](const char* name) { return metric(server.endpoints.metrics, name); };
  EXPECT_TRUE(eventually([&] { return gauge("almanac_streams") == 0; }));
  EXPECT_TRUE(eventually([&] { return gauge("almanac_players") == 0; }));

  PlayStream player(server.endpoints.listen);
  player.join("Last");
  ASSERT_TRUE(player.read().has_value());
  auto watcher = server.watch();
  watcher.next();
  server.process->signal(SIGTERM);
  EXPECT_EQ(player.end().reason, "shutting_down");
  EXPECT_EQ(watcher.end().reason, "shutting_down");
  EXPECT_EQ(server.process->wait(), 0);
}

TEST(Streams, AWatcherInTheMiddleOfAFrameIsStillToldOfAShutdown) {
  TestServer server;
  for (int round = 0; round < 5; ++round) {
    std::list<Stream<v1::WatchSkyResponse>> watchers;
    while (watchers.size() < 100) watchers.emplace_back(server.endpoints.listen);
    for (RawStream& watcher : watchers) ASSERT_TRUE(watcher.read().has_value());
    call<v1::AdvanceTimeResponse>(server.admin(), R"({"length": {"text": "1h"}})");
    server.restart();
    for (RawStream& watcher : watchers) ASSERT_EQ(watcher.end().reason, "shutting_down");
  }
}

}  // namespace
}  // namespace almanac::test
