// A move of the clock that takes longer than anyone will wait.
#include <gmock/gmock.h>

#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

// Forty million days of one zone's weather: no machine gets through that during a test.
class LongMove : public testing::Test {
 protected:
  void SetUp() override { reach_past(start); }

  std::int64_t reach_past(std::int64_t game_ms) const {
    return server.watch()
        .until([&](const auto& frame) { return frame.sky().time().game_ms() > game_ms; })
        .sky()
        .time()
        .game_ms();
  }

  TestServer server{"world_clock.days_per_season = 1000\n" + many_zones(10'000)};
  const std::int64_t start = server.status().time().game_ms();
  const Arguments advance = words("time advance 1y --request-id long");
  Process mover{server.ctl_command(advance)};
};

TEST_F(LongMove, KeepsItsProgressAndResumesBehindOpenPortsAfterAnyStop) {
  for (const int signal : {SIGKILL, SIGTERM}) {
    // A slice waits for the commit before it, so the first of these is on disk.
    const auto reached = reach_past(server.status().time().game_ms());
    reach_past(reached);
    server.restart(signal);
    const auto status = server.status();
    EXPECT_GE(status.time().game_ms(), reached);
    EXPECT_EQ(status.moving_to().game_ms(), start + (4'000 * kDay).count());
    EXPECT_EQ(health_of(server.endpoints.listen), "SERVING");
  }
  EXPECT_EQ(mover.wait(), 1);
  EXPECT_THAT(mover.err(), HasSubstr("--request-id"));
  server.ctl_text("time cancel");
  EXPECT_THAT(server.try_ctl(advance).err, HasSubstr("was stopped at"));
}

TEST_F(LongMove, LetsPlayersJoinAndOperatorsModerateThem) {
  PlayStream player(server.endpoints.listen);
  player.join("Ann");
  while (player.read().value().find("clock is being moved") == std::string::npos) {
  }
  server.ctl_text("player kick Ann");
  EXPECT_EQ(player.end().reason, "kicked");
  for (const auto* command :
       {"player ban Ann", "player unban Ann", "player reset Ann", "player delete Ann"})
    server.ctl_text(command);
  EXPECT_TRUE(server.status().has_moving_to());
}

TEST_F(LongMove, StopsWhenCancelledAndARetryDoesNotStartItAgain) {
  EXPECT_THAT(outcome_of<v1::CancelMoveRequest>(server.admin(), R"({"destination_ms": 1})"),
              HasSubstr("preview_outdated"));
  const auto stopped = server.ctl<v1::CancelMoveResponse>("time cancel");
  EXPECT_EQ(stopped.destination().game_ms(), start + (4'000 * kDay).count());
  EXPECT_EQ(mover.wait(), 1);
  EXPECT_THAT(mover.err(), HasSubstr("was stopped at"));
  server.restart(SIGKILL);
  EXPECT_THAT(server.try_ctl(Arguments{"--json"} + advance).out, HasSubstr("cancelled"));
  EXPECT_EQ(server.status().time().game_ms(), stopped.time().game_ms());
  EXPECT_FALSE(server.status().has_moving_to());
  EXPECT_THAT(server.try_ctl(words("time cancel")).err, HasSubstr("nothing to cancel"));
}

}  // namespace
}  // namespace almanac::test
