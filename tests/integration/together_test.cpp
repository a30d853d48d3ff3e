// Friends in the real clients, against the real server.
#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

#include <thread>

#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Friends, FindEachOtherGiveAndMute) {
  const TestServer server;
  PlainPlayer ann(server, "Ann");
  PlainPlayer bob(server, "Bob the 2nd");
  server.ctl_text("weather force all fog");
  const Json far = bob.act("go east 12");
  const auto online = ann.act("who").at("online").list_value();
  ASSERT_EQ(online.values_size(), 2);
  EXPECT_EQ(online.values(1).struct_value().fields().at("x").number_value(), far.number("x"));
  EXPECT_EQ(ann.ask("give Bob the 2nd 2 seeds").text("error.reason"), "too_far");
  EXPECT_NEAR(ann.act("go bob the 2nd").number("x"), far.number("x"), 1);
  EXPECT_THAT(ann.ask("go watr").text("text"), HasSubstr("did you mean 'water'?"));
  EXPECT_EQ(ann.act("give Bob the 2nd 2 seeds").text("text"), "You give Bob the 2nd 2 seeds.");
  EXPECT_EQ(bob.act("look").number("inventory.seeds"), far.number("inventory.seeds") + 2);

  ann.act("shout one");
  EXPECT_THAT(bob.act("look").line, HasSubstr("(shout) <Ann> one"));
  bob.act("mute ann");
  PlainPlayer again(server, "Bob the 2nd");
  again.act("look");
  ann.act("say two");
  EXPECT_THAT(again.act("look").line, Not(HasSubstr("two")));
  again.act("unmute Ann");
  ann.act("say three");
  EXPECT_THAT(again.act("look").line, HasSubstr("<Ann> three"));
}

TEST(Friends, AScriptCannotSleepAwayEveryonesCalendar) {
  const TestServer server;
  PlainPlayer(server, "Bob").act("look");
  ASSERT_TRUE(eventually([&] { return server.status().players() == 0; }));
  std::string script;
  for (int i = 0; i < 12; ++i) script += "sleep\n";
  const auto before = server.status().time().day();
  EXPECT_THAT(run(player_command(server, "Ann", {"--plain"}), script).out,
              HasSubstr("at most 4 days in a real hour"));
  EXPECT_EQ(server.status().time().day() - before, 4);
}

TEST(Friends, AReleasedWorldGainsMembersThroughKillsAtAnyMoment) {
  TestServer server;
  server.stop();
  server.flags = {"--paused"};
  namespace fs = std::filesystem;
  const auto saved = source_path("tests/saved/0.1.0/built-in");
  const auto restore = [&] {
    fs::remove_all(server.files.path("data"));
    fs::copy(saved + "/almanac", server.files.path("data"));
  };
  fs::copy(saved + "/config", server.files.path("config"), fs::copy_options::recursive);
  restore();
  server.start();
  const auto whole = server.ctl_text("--json settlement show Annsholm");
  // The backup is made just before the first migration, so its coming marks the moment to aim at.
  for (const int delay_ms : {0, 1, 2, 4, 8, 16}) {
    server.stop();
    restore();
    {
      const Process killed(server.command());
      while (!fs::exists(server.files.path("data/backups"))) std::this_thread::yield();
      std::this_thread::sleep_for(std::chrono::milliseconds(delay_ms));
    }
    server.start();
    EXPECT_EQ(server.ctl_text("--json settlement show Annsholm"), whole) << delay_ms;
  }

  PlainPlayer(server, "Bob").act("look");
  PlainPlayer(server, "Ann").act("invite Bob");
  server.restart(SIGKILL);
  PlainPlayer(server, "Bob").act("join Annsholm");
  server.restart(SIGKILL);
  EXPECT_THAT(PlainPlayer(server, "Bob").act("queue garden").text("text"), HasSubstr("Annsholm"));
  SQLite::Database database(server.files.path("data/world.db"));
  EXPECT_EQ(database.execAndGet("SELECT settlement || ' ' || player || ' ' || status FROM members")
                .getString(),
            "Annsholm Bob member");
}

TEST(Friends, AKillAmongGiftsLosesAndDoublesNothing) {
  TestServer server;
  const auto seeds = [&] {
    const auto list = server.ctl<v1::ListPlayersResponse>("player list");
    return std::pair(list.players(0).pack().seeds(), list.players(1).pack().seeds());
  };
  PlainPlayer(server, "Ann").act("look");
  const int total =
      2 * static_cast<int>(PlainPlayer(server, "Bob").act("look").number("inventory.seeds"));
  for (int round = 0; round < setting("ALMANAC_KILLS", 3); ++round) {
    const auto giving = [&](const std::string& to) {
      std::string script;
      for (int i = 0; i < 100; ++i) script += fmt::format("give {} {} seeds\n", to, 1 + i % 2);
      return script;
    };
    const auto before = seeds();
    Process ann(player_command(server, "Ann", {"--plain"}), giving("Bob"));
    Process bob(player_command(server, "Bob", {"--plain"}), giving("Ann"));
    eventually([&] { return ann.poll() || bob.poll() || seeds() != before; });
    server.restart(SIGKILL);
    EXPECT_EQ(seeds().first + seeds().second, total);
  }
}

TEST(FullScreen, JoinsAFriendsSettlementFromThePlayersPage) {
  const TestServer server;
  PlainPlayer ann(server, "Ann");
  ann.act("found Oakhollow");
  const Terminal terminal(player_command(server, "Bob", {"--beside", "Ann"}));
  terminal.await("@ Ann");
  ann.act("invite Bob");
  terminal.await("You are invited to join Oakhollow [P]");
  terminal.press({"P"});
  terminal.await("Players: 2 in the game");
  terminal.press({"J"});
  terminal.await("founder of Oakhollow");
  terminal.press({"5", "Enter"});
  terminal.await("You give Ann 1 seed");
  terminal.press({"q", "T", "h", "i", "Enter"});
  terminal.await("(shout) <Bob> hi");
  terminal.press({"m"});
  terminal.await("@Ann");
  terminal.press({"q", "S"});
  terminal.await("Ann (founder), Bob");
  terminal.press({"q", "P", "L"});
  terminal.await("Leave Oakhollow?");
  terminal.press({"y"});
  terminal.await("You leave Oakhollow");
}

TEST(FullScreen, ScrollsWhatHappenedWhileThePlayerWasAway) {
  const TestServer server;
  PlainPlayer(server, "Ann").act("found Oakhollow");
  server.ctl_text("time advance 120d");
  const Terminal terminal(player_command(server, "Ann"));
  terminal.await("While you were away");
  terminal.press(Arguments(60, "Down"));
  ASSERT_TRUE(eventually([&] { return terminal.screen().find(" more") == std::string::npos; }));
  EXPECT_THAT(terminal.screen(),
              testing::AllOf(HasSubstr("Welcome back"), Not(HasSubstr("While you were away"))));
}

}  // namespace
}  // namespace almanac::test
