// A confirmation does what its preview showed, or nothing.
#include <gmock/gmock.h>

#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

class Previews : public testing::Test {
 protected:
  // The same command, tied to a dry run that is made now.
  template <class Reply>
  std::string preview(const std::string& line) const {
    return line + " --precondition " + server.ctl<Reply>(line + " --dry-run").precondition();
  }

  void expect_outdated(const std::string& line) const {
    const auto audit = server.ctl_text("audit");
    EXPECT_THAT(server.try_ctl(words("--json " + line)).out, HasSubstr("preview_outdated")) << line;
    EXPECT_EQ(server.ctl_text("audit"), audit) << line;
  }

  static constexpr std::string_view kRules =
      "[[zones]]\nid = 'bog'\nbiome = 'wetland'\nrect = [0, 0, 9, 9]\n";
  TestServer server{fmt::format("world_clock.start = '10d12h'\n{}", kRules)};
};

TEST_F(Previews, ARewindIsRefusedAfterAnyOtherMove) {
  for (const auto* meanwhile : {"time set winter", "time advance 1m", "time set -1m --rewind"}) {
    for (const auto& to :
         {std::string("-60m"), fmt::format("{}ms", server.status().time().game_ms() - 3'600'000)}) {
      const auto confirm = preview<v1::SetTimeResponse>("time set " + to + " --rewind");
      server.ctl_text(meanwhile);
      expect_outdated(confirm);
    }
  }
  const auto before = server.status().time().game_ms();
  server.ctl_text(preview<v1::SetTimeResponse>("time set -60m --rewind"));
  EXPECT_EQ(server.status().time().game_ms(), before - 3'600'000);
}

TEST_F(Previews, AMoveIsRefusedIfItGoesElsewhereOrUnderOtherRules) {
  const auto shown = server.ctl<v1::SetTimeResponse>("time set +1h --dry-run").precondition();
  expect_outdated("time set +2h --precondition " + shown);
  const auto confirm = preview<v1::SetTimeResponse>("time set +1h");
  server.files.write("world.toml", fmt::format("weather.jitter = 0.2\n{}", kRules));
  server.ctl_text("config reload");
  expect_outdated(confirm);
}

TEST_F(Previews, ARunningClockMayGoOnALittleButNotFar) {
  server.ctl_text("time resume");
  server.ctl_text(preview<v1::SetTimeResponse>("time set -60m --rewind"));
  const auto confirm = preview<v1::SetTimeResponse>("time set 10d1h --rewind");
  const auto shown = server.status().time().game_ms();
  server.ctl_text("time scale 1000");
  ASSERT_TRUE(eventually([&] { return server.status().time().game_ms() > shown + 10'800'000; }));
  expect_outdated(confirm);
  EXPECT_THAT(server.try_ctl(words("time set +1h --precondition x")).err,
              HasSubstr("not the precondition of a move"));
}

TEST_F(Previews, AMoveListsItsAnnouncementsAndIsRefusedIfAnotherIsAdded) {
  server.ctl_text("announce Raid --at +2h");
  server.ctl_text("announce Later --at +9d");
  const auto shown = server.ctl_text("time set +1d --dry-run");
  EXPECT_THAT(shown, testing::AllOf(HasSubstr("Announces:\n  Raid\n"), HasSubstr("--precondition"),
                                    testing::Not(HasSubstr("Later"))));
  const auto skip = preview<v1::SetTimeResponse>("time set +1d");
  const auto advance = preview<v1::AdvanceTimeResponse>("time advance 1d");
  server.ctl_text("announce Surprise --at +3h");
  expect_outdated(skip);
  expect_outdated(advance);
}

TEST_F(Previews, ADeletionIsRefusedIfMoreHaveGoneOffline) {
  const auto visit = [&](const std::string& name) {
    run(player_command(server, name, {"--plain"}), "look\n");
    ASSERT_TRUE(eventually([&] { return server.status().players() == 0; }));
  };
  visit("Ann");
  const auto confirm = preview<v1::DeletePlayersResponse>("player delete --away-for 0m");
  visit("Bob");
  expect_outdated(confirm);
  EXPECT_THAT(server.ctl_text(preview<v1::DeletePlayersResponse>("player delete --away-for 0m")),
              HasSubstr("Bob"));
  EXPECT_EQ(server.ctl<v1::ListPlayersResponse>("player list").players_size(), 0);
}

TEST_F(Previews, AReloadIsRefusedIfTheFileOrWhatItEndsHasChanged) {
  const std::string jitter = "world_clock.start = '10d12h'\nweather.jitter = 0.2\n";
  server.files.write("world.toml", jitter + std::string(kRules));
  auto confirm = preview<v1::ReloadConfigResponse>("config reload");
  server.files.write("world.toml", jitter + "zones = []");
  expect_outdated(confirm);
  confirm = preview<v1::ReloadConfigResponse>("config reload");
  server.ctl_text("weather force bog fog");
  expect_outdated(confirm);
  server.ctl_text(preview<v1::ReloadConfigResponse>("config reload"));
  EXPECT_EQ(server.status().override_count(), 0);
}

TEST_F(Previews, AClearIsRefusedIfAnotherOverrideIsScheduledAndItsRetryIsNot) {
  server.ctl_text("weather force all fog");
  const auto confirm = preview<v1::ClearWeatherResponse>("weather clear --all");
  server.ctl_text("weather force bog storm --at +1d --for 1h");
  expect_outdated(confirm);
  const auto again = "--request-id x " + preview<v1::ClearWeatherResponse>("weather clear --all");
  for (int tries = 0; tries < 2; ++tries)
    EXPECT_EQ(server.ctl<v1::ClearWeatherResponse>(again).cleared_count(), 2);
}

TEST_F(Previews, AClearIsRefusedIfWhatWasScheduledHasBegun) {
  server.ctl_text("weather force bog storm --at +1h --for 5h");
  const auto confirm = preview<v1::ClearWeatherResponse>("weather clear --all");
  server.ctl_text("time advance 2h");
  expect_outdated(confirm);
}

TEST_F(Previews, TheToolAsksAgainIfItsAnswerWouldClearMore) {
  server.ctl_text("weather force all fog --at +1d --for 1h");
  const Terminal terminal(server.ctl_command(words("weather clear --all")));
  terminal.await("cancels 1 scheduled override");
  server.ctl_text("weather force bog storm --at +2d --for 1h");
  terminal.press({"y", "Enter"});
  terminal.await("cancels 2 scheduled overrides");
  EXPECT_EQ(server.status().override_count(), 2);
  terminal.press({"y", "Enter"});
  terminal.await("Cleared 2 overrides");
}

}  // namespace
}  // namespace almanac::test
