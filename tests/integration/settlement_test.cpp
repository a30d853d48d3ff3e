#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"

namespace almanac::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

std::string shown(const TestServer& server) {
  return server.ctl_text("--json settlement show Oak");
}

TEST(LivingSettlement, IsTheSameAfterAYearAdvancedSkippedOrBrokenByKills) {
  TestServer advanced;
  TestServer skipped;
  TestServer killed;
  for (const TestServer* server : {&advanced, &skipped, &killed}) {
    server->ctl_text("settlement found Oak");
    server->ctl_text("settlement found Elm");
    server->ctl_text("weather force all storm --at +10d --for 3d");
  }
  advanced.ctl_text("time advance 120d");
  skipped.ctl_text("time set +120d");

  // A move is on disk before it shows, so a kill leaves it either undone or to be finished.
  const std::int64_t target = advanced.status().time().game_ms();
  Chance chance(1);
  for (int round = 0; round < 6; ++round) {
    const Process move(killed.ctl_command(
        {"time", round % 2 == 0 ? "advance" : "set",
         fmt::format("{}17d{}m", round % 2 == 0 ? "" : "+", chance.below(1'000))}));
    for (auto polls = chance.below(3); polls >= 0; --polls) killed.status();
    killed.restart(SIGKILL);
  }
  killed.ctl_text(fmt::format("time advance {}m",
                              (target - killed.status().time().game_ms()) / kMinute.count()));
  killed.restart(SIGKILL);

  EXPECT_THAT(shown(advanced), HasSubstr("the stream froze"));
  EXPECT_EQ(shown(skipped), shown(advanced));
  EXPECT_EQ(shown(killed), shown(advanced));
}

TEST(LivingSettlement, ShowsEachSettlersMoodsWithTheirCauses) {
  const TestServer server;
  server.ctl_text("settlement found Oak");
  server.ctl_text("weather force all rain");
  server.ctl_text("time advance 30m");
  const auto settlement = server.ctl<v1::GetSettlementResponse>("settlement show oak").settlement();
  ASSERT_EQ(settlement.settlers_size(), 6);
  for (const auto& settler : settlement.settlers()) {
    int morale = 50;
    for (const auto& mood : settler.moods()) morale += mood.value();
    EXPECT_EQ(settler.morale(), morale);
  }
  const auto text = server.ctl_text("settlement show Oak");
  for (const auto* part :
       {"Caught in rain -1 (out in the rain)", "at peace", "Awakening Revel, 2 days left",
        "Spring 17, year 1: 6 settlers came to the glade."})
    EXPECT_THAT(text, HasSubstr(part));
  EXPECT_THAT(server.ctl_text("settlement chronicle Oak"), testing::StartsWith("Spring 17"));
}

TEST(LivingSettlement, CanBeQueriedThroughItsViewsWhileTheServerRuns) {
  const TestServer server;
  server.ctl_text("settlement found Oak'); --owner Wren");
  PlainPlayer wren(server, "Wren");
  server.ctl_text("time advance 95d");
  wren.act("queue garden");
  wren.act("mark 2");
  const auto settlement =
      server.ctl<v1::GetSettlementResponse>("settlement show Oak');").settlement();
  SQLite::Database database(server.files.path("data/world.db"));
  const auto number = [&](const std::string& sql) { return database.execAndGet(sql).getInt64(); };
  EXPECT_EQ(database.execAndGet("SELECT name || owner || stream FROM settlements").getString(),
            "Oak');Wrenfrozen");
  EXPECT_EQ(number("SELECT food FROM settlements"), settlement.stock().food());
  EXPECT_EQ(number("SELECT morale FROM settlements"), settlement.morale());
  EXPECT_EQ(number("SELECT day FROM settlements"), settlement.day());
  EXPECT_EQ(number("SELECT count(*) FROM settlers"), settlement.population());
  EXPECT_EQ(number("SELECT 50 + sum(value) FROM moods WHERE settler = '" +
                   settlement.settlers(0).name() + "'"),
            settlement.settlers(0).morale());
  EXPECT_EQ(number("SELECT count(*) FROM buildings"), settlement.buildings_size());
  EXPECT_EQ(number("SELECT min(y) FROM buildings"), settlement.buildings(0).position().y());
  EXPECT_EQ(number("SELECT count(*) FROM build_queues WHERE kind = 'garden'"), 1);
  EXPECT_EQ(number("SELECT count(*) FROM clearings"), 2);
  EXPECT_EQ(number("SELECT count(*) FROM compositions"), settlement.compositions_size());
  EXPECT_EQ(number("SELECT count(*) FROM chronicles"), settlement.chronicle_size());
  EXPECT_EQ(number("SELECT count(*) FROM waters"), 1'200);
  EXPECT_GT(number("SELECT count(*) FROM waters WHERE ice > 0 AND depth > 80 AND abs(x - 663) < 3"),
            5);
}

TEST(LivingSettlement, IsSteeredAndTellsItsStoryInPlainText) {
  TestServer server;
  {
    PlainPlayer wren(server, "Wren");
    EXPECT_THAT(wren.act("settlement").text("text"), HasSubstr("You have no settlement"));
    EXPECT_EQ(wren.ask("revel").text("error.reason"), "not_yours");
    wren.act("found Wrenholt");
    EXPECT_THAT(wren.act("look").text("text"), HasSubstr("Settlers: "));
    const auto first = wren.act("settlers")
                           .at("settlement.settlers")
                           .list_value()
                           .values(0)
                           .struct_value()
                           .fields()
                           .at("name")
                           .string_value();
    EXPECT_EQ(wren.act("role " + first + " composer").text("text"), first + " is now a composer.");
    wren.act("queue feast hall");
    wren.act("queue a garden");
    wren.act("unqueue 1");
    EXPECT_THAT(wren.act("mark 4").text("text"),
                HasSubstr("the forest's anger would rise to 28 (tension)"));
    EXPECT_THAT(wren.act("settlement").text("text"), HasSubstr("Queue: garden."));
    EXPECT_EQ(wren.ask("role Nobody builder").text("error.reason"), "unknown_name");
    wren.act("quit");
  }
  ASSERT_TRUE(eventually([&] { return server.status().players() == 0; }));
  server.ctl_text("time advance 3d");
  server.restart();
  const auto back = run(player_command(server, "Wren", {"--plain"}), "chronicle\n");
  EXPECT_THAT(
      back.out,
      ContainsRegex("While you were away, in Wrenholt:\nSpring 17, year 1: a garden was finished"));
  EXPECT_THAT(back.out, HasSubstr("the forest spirit rose to tension"));
  EXPECT_THAT(back.out, HasSubstr("Spring 17, year 1: 6 settlers came to the glade."));
}

TEST(LivingSettlement, HasItsOwnScreenInTheTerminal) {
  const TestServer server;
  server.ctl_text("settlement found Oak --owner Wren");
  server.ctl_text("weather force all rain");
  server.ctl_text("time advance 1h");
  const Terminal terminal(player_command(server, "Wren"));
  terminal.await("While you were away, in Oak");
  terminal.press({"Space"});
  terminal.await("Thirst");
  terminal.press({"S"});
  const auto screen = terminal.await("Caught in rain -1 (out in the rain)");
  for (const auto* part : {"6 settlers", "Stock     50 food", "Forest    at peace",
                           "Festival  Awakening Revel", "gatherer"})
    EXPECT_THAT(screen, HasSubstr(part));
  terminal.press({"3"});
  terminal.await("Queue     garden");
  terminal.press({"r"});
  terminal.await("is now a builder.");
  terminal.press({"c"});
  terminal.await("The chronicle of Oak");
  terminal.resize(60, 16);
  terminal.press({"Escape"});
  terminal.await("Settler  Role");
}

}  // namespace
}  // namespace almanac::test
