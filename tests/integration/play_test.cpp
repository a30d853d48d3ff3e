#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include "almanac/v1/play_service.pb.h"
#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string kQuickFeet = "play.steps_per_second = 20\nworld_clock.start = '16d8h'\n";

TEST(Game, IsPlayedThroughInPlainTextAndIsAllThereAfterARestart) {
  TestServer server(kQuickFeet + "settlement.settlers = 0  # who would build first");
  std::optional<PlainPlayer> ann(std::in_place, server, "Ann");
  const Json planted = ann->act("plant");
  EXPECT_TRUE(planted.at("crop.growth").has_number_value());
  EXPECT_EQ(planted.number("crop.growth"), 0);
  ann->act("go water");
  EXPECT_EQ(ann->act("drink").number("thirst"), 100);
  ann->act("go wood");
  EXPECT_EQ(ann->act("gather").number("inventory.wood"), 5);
  ann->act("go glade");
  EXPECT_EQ(ann->act("found Annstead").text("settlement.owner"), "Ann");

  server.ctl_text("time set winter:15");
  const Json cold = ann->act("look");
  EXPECT_GT(cold.number("hunger_mult"), 1.2);
  EXPECT_FALSE(cold.at("sheltered").bool_value());
  EXPECT_TRUE(ann->act("build dwelling").at("sheltered").bool_value());
  server.ctl_text("time advance 9h");
  const Json warm = ann->act("look");
  EXPECT_EQ(warm.text("sky.band"), "BAND_COLD");
  EXPECT_NEAR(cold.number("hunger") - warm.number("hunger"), 25, 0.001)
      << "the rate of mild weather";

  EXPECT_EQ(ann->act("go crop").number("crop.growth"), 1);
  EXPECT_EQ(ann->act("harvest").number("inventory.food"), 10);
  ann->act("plant");
  server.ctl_text("time advance 2h");
  ann->act("go east 1");
  ann->act("go west 1");
  const auto before = ann->act("look").line;
  const auto map = ann->act("map").text("text");
  const auto settlement = server.ctl_text("--json settlement show annstead");
  EXPECT_THAT(settlement, AllOf(HasSubstr("BUILDING_DWELLING"), HasSubstr(R"("wood":20)")));
  ann->act("quit");
  EXPECT_EQ(ann->process->wait(), 0);

  server.restart();
  ann.emplace(server, "Ann");
  const auto state_of = [](const std::string& line) {
    return line.substr(line.find(R"("name":)"));
  };
  EXPECT_EQ(state_of(ann->act("look").line), state_of(before));
  EXPECT_THAT(ann->act("map").text("text"), HasSubstr("/\\"));
  EXPECT_THAT(map, HasSubstr("/\\"));
  EXPECT_EQ(server.ctl_text("--json settlement show annstead"), settlement);
}

TEST(Game, WhatWasAcknowledgedSurvivesKill9AndTheClientComesBack) {
  TestServer server;
  PlainPlayer ann(server, "Ann");
  ann.act("plant");
  server.ctl_text("time advance 3h");
  const Json before = ann.act("look");
  server.keep_port();
  server.restart(SIGKILL);
  ASSERT_TRUE(eventually([&] { return server.status().players() == 1; }));
  const Json after = ann.act("look");
  for (const auto* field : {"crop.growth", "thirst", "inventory.seeds"})
    EXPECT_EQ(after.number(field), before.number(field)) << field;
}

TEST(Game, AWarningOfAStormComesTrueAcrossACrashUnlessTheCropIsCovered) {
  TestServer server(kQuickFeet + R"(
play.pack = { wood = 1, seeds = 2 }
[[crops]]
id = "beans"
hours = 48
storm_hours = 1
)");
  PlainPlayer ann(server, "Ann");
  server.ctl_text("weather force all clear --for 3d");
  EXPECT_EQ(ann.ask("plant rice").text("error.reason"), "unknown_name");
  EXPECT_EQ(ann.act("plant beans").text("crop.kind"), "beans");
  EXPECT_THAT(ann.act("warnings").text("text"), HasSubstr("Nothing in the forecast"));
  server.ctl_text("weather force all storm --for 3d");
  EXPECT_THAT(ann.act("warnings").text("text"),
              HasSubstr("storm at 09:00 threatens 1 patch of beans"));
  ann.act("cover");
  EXPECT_THAT(ann.act("warnings").text("text"),
              HasSubstr("storm tomorrow at 03:00 threatens 1 patch of beans"));
  server.ctl_text("time advance 18h59m");
  EXPECT_FALSE(ann.act("look").at("crop.dead").bool_value());
  server.keep_port();
  server.restart(SIGKILL);
  ASSERT_TRUE(eventually([&] { return server.status().players() == 1; }));
  server.ctl_text("time advance 1m");
  EXPECT_TRUE(ann.act("look").at("crop.dead").bool_value());
}

TEST(Game, AWarningCountsAWholeBedThatIsPlantedAtOnce) {
  TestServer server(kQuickFeet + R"(
play.pack = { seeds = 3 }
[[crops]]
id = "beans"
hours = 48
storm_hours = 1
)");
  PlainPlayer ann(server, "Ann");
  server.ctl_text("weather force all storm --for 3d");
  std::string told = ann.ask("plant all beans").at("messages").DebugString();
  told += ann.act("look").at("messages").DebugString();
  EXPECT_THAT(told, HasSubstr("threatens 3 beans"));
  EXPECT_THAT(told, testing::Not(HasSubstr("1 patch")));
}

TEST(Game, PlainJsonAnswersEveryLineWithExactlyOne) {
  const TestServer server;
  const std::string script = "look\r\n\nhelp\nfly\n\xff\ngather 1,1\nforecast\nzones\n" +
                             std::string(100'000, 'x') + "\nsleep";
  const auto outcome = run(player_command(server, "Ann", {"--plain", "--json"}), script);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  std::vector<Json> replies;
  std::vector<std::string> reasons;
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) {
    reasons.push_back(
        replies.emplace_back(Json{from_json<google::protobuf::Struct>(line)}).text("error.reason"));
  }
  ASSERT_THAT(reasons, testing::ElementsAre("", "", "", "unknown_name", "bad_text", "too_far", "",
                                            "", "over_limit", ""));
  EXPECT_THAT(replies[6].text("text"), HasSubstr("Now: cloudy"));
  EXPECT_THAT(replies[7].text("text"), HasSubstr("sunscar (desert)"));
  EXPECT_EQ(replies.back().number("sky.time.hour"), 6) << "a lone sleeper wakes at dawn";
}

TEST(Game, PlayersSeeAndHearEachOtherInAnyScript) {
  const TestServer server;
  PlainPlayer ann(server, "明子");
  PlainPlayer bob(server, "Борис");
  ann.act("look");
  EXPECT_THAT(bob.act("look").text("text"), HasSubstr("明子 is awake"));
  ann.act("say مرحبا \"all\"");
  EXPECT_EQ(bob.act("look").at("messages").list_value().values(0).string_value(),
            "<明子> مرحبا \"all\"");
  const auto refused = ann.ask("say \x1b[2J");
  EXPECT_EQ(refused.text("error.reason"), "bad_text");
  EXPECT_THAT(refused.text("text"), Not(HasSubstr("\x1b")));
  EXPECT_EQ(std::pair(server.status().players(), server.status().watchers()), std::pair(2, 0));
}

TEST(Game, OverAStormsBorderAndBackTheRulesFollowTheTileAndItIsSaidOnce) {
  const TestServer server(kQuickFeet);
  PlainPlayer ann(server, "Ann");
  server.files.write(
      "world.toml",
      kQuickFeet + fmt::format("[[zones]]\nid = 'z'\nbiome = 'forest'\nrect = [{}, 0, 9, 9999]",
                               ann.act("look").number("x") + 1));
  for (const auto* line : {"config reload", "weather force z storm", "weather force default clear"})
    server.ctl_text(line);
  int told = 0;
  for (int step = 0; step < 8; ++step) {
    const bool goes_in = step % 2 == 0;
    const Json reply = ann.act(goes_in ? "go east 1" : "go west 1");
    EXPECT_EQ(reply.text("sky.zone_id"), goes_in ? "z" : "default");
    EXPECT_EQ(reply.number("sky.movement_mult") < 1, goes_in);
    const auto messages = reply.at("messages");
    for (const auto& message : messages.list_value().values())
      told += message.string_value().starts_with("You enter") ? 1 : 0;
  }
  EXPECT_EQ(told, 2) << "once for each side";
}

TEST(Game, ANameNeedsItsTokenOfWhichTheServerKeepsOnlyAHash) {
  TestServer server;
  const auto join = [&](const Arguments& command) {
    return run(command + Arguments{"--plain"}, "quit\n");
  };
  EXPECT_THAT(join(player_command(server, "../Ann")).out, HasSubstr("Welcome, ../Ann."));
  const auto file = "config/almanac/tokens/" + server.status().world_id() + "/%2e%2e%2fann.token";
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(server.files.path(file)).permissions(),
            perms::owner_read | perms::owner_write);
  server.restart();
  EXPECT_THAT(server.files.read("data/world.db"),
              Not(HasSubstr(must(rpc::read_token(server.files.path(file))))));
  EXPECT_EQ(join(player_command(server, "../ann")).status, 0) << "at a new address";

  const Arguments stranger{program("almanac"), "--server", server.endpoints.listen, "--name",
                           "../ANN"};
  EXPECT_THAT(join(stranger).err, HasSubstr("belongs to another player"));
  server.ctl_text("player reset ../ann");
  EXPECT_EQ(join(stranger).status, 0);
}

TEST(Game, AnOperatorListsKicksAndBans) {
  const TestServer server;
  PlainPlayer ann(server, "Ann");
  ann.act("look");
  EXPECT_THAT(server.ctl_text("player list"), testing::ContainsRegex("Ann +online +653,495"));
  server.ctl_text("player kick ann --reason spam");
  EXPECT_EQ(ann.process->wait(), 1);
  EXPECT_THAT(ann.process->err(), HasSubstr("removed you from the game: spam"));
  server.ctl_text("player ban ann");
  EXPECT_THAT(run(player_command(server, "Ann", {"--plain", "--json"})).out,
              HasSubstr(R"("reason":"banned")"));
  server.ctl_text("player unban ann");
  EXPECT_EQ(run(player_command(server, "Ann", {"--plain"})).status, 0);
  EXPECT_THAT(server.try_ctl(words("player ban An")).err, HasSubstr("did you mean 'Ann'?"));
  EXPECT_EQ(server.ctl<v1::ListAuditResponse>("audit").entries_size(), 3);
}

TEST(Game, WhileTheDatabaseIsLockedPlayersWalkButChangeNothing) {
  const TestServer server;
  PlainPlayer ann(server, "Ann");
  ann.act("look");
  SQLite::Database intruder(server.files.path("data/world.db"), SQLite::OPEN_READWRITE, 10'000);
  intruder.exec("BEGIN IMMEDIATE");
  EXPECT_THAT(ann.ask("eat").text("error.reason"),
              testing::AnyOf("outcome_unknown", "store_failing"));
  EXPECT_EQ(ann.ask("plant").text("error.reason"), "store_failing");
  EXPECT_EQ(ann.act("go east 2").number("x"), 655);
}

TEST(Game, AClientThatBreaksTheProtocolOrFloodsIsCutOffAndHarmsNobody) {
  TestServer server;
  PlainPlayer ann(server, "Ann");
  const auto stream_of = [&](const Arguments& requests) {
    auto stream = std::make_unique<PlayStream>(server.endpoints.listen);
    for (const auto& request : requests) stream->send(request);
    return stream;
  };
  const std::string join = R"({"join": {"name": "Raw", "token": "0123456789abcdef"}})";
  EXPECT_EQ(stream_of({R"({"input": {"number": 1, "verb": 1}})"})->end().reason, "bad_argument");
  EXPECT_EQ(stream_of({R"({"join": {"name": "Raw", "token": "short"}})"})->end().reason,
            "bad_argument");
  EXPECT_EQ(stream_of({join, join})->end().reason, "bad_argument");
  Arguments flood{join};
  for (int i = 1; i < 500; ++i)
    flood.push_back(
        fmt::format(R"({{"input": {{"number": {}, "verb": "VERB_STEP", "direction": {}}}}})", i,
                    2 + i % 2 * 2));
  EXPECT_EQ(stream_of(flood)->end().reason, "too_fast");

  const auto polite = stream_of({join, R"({"input": {"number": 1, "verb": 99}})",
                                 R"({"input": {"number": 2, "verb": "VERB_EAT"}})"});
  polite->finish_writing();
  v1::PlayResponse all;
  while (const auto bytes = polite->read()) all.MergeFromString(*bytes);
  EXPECT_EQ(std::tuple(all.outcomes(0).reason(), all.outcomes(1).reason(), all.applied(),
                       polite->end().code),
            std::tuple("bad_argument", "", 2, "OK"));

  ann.act("plant");
  const auto stalled = stream_of({join});
  EXPECT_EQ(server.stop(), 0);
}

TEST(FullScreen, IsPlayedWithKeys) {
  const TestServer server(kQuickFeet);
  const Terminal terminal(player_command(server, "Ann"));
  const auto press = [&](const Arguments& keys, const std::string& shows) {
    terminal.press(keys);
    return terminal.await(shows);
  };
  EXPECT_THAT(
      terminal.await("Plant here [p]"),
      AllOf(HasSubstr("Day 17, 08:00"), HasSubstr("Thirst"), HasSubstr("@"), HasSubstr("♠")));
  press({"p"}, "You plant the crop");
  int x = 653;
  for (const auto* key : {"Right", "d", "l"}) {
    terminal.press({key});
    const auto position = fmt::format("{},495", ++x);
    ASSERT_TRUE(eventually([&] {
      return server.ctl_text("player list").find(position) != std::string::npos;
    })) << key;
  }
  press({"g", "w"}, "[e] drink");
  press({"e"}, "You drink your fill");
  press({"n", "Þorp", "Enter"}, "You found Þorp");
  press({"b"}, "10 wood and 10 stone");
  press({"1"}, "Sheltered");
  press({"t", "quit? 你好", "Enter"}, "<Ann> quit? 你好");
  press({"?"}, "ancient forest");
  press({"Escape", "m"}, " greenwood ");
  press({"Escape", "i"}, "your voice carries");
  press({"Escape", "u"}, "°F");
  press({".", "1"}, "09:00");

  server.ctl_text("weather force all drought");
  server.ctl_text("time set 45d15h");
  EXPECT_THAT(press({"g", "c"}, "Crop, 100% grown"), HasSubstr(": hot"));
  press({"e"}, "You harvest");
  EXPECT_THAT(press({"q"}, "echo"), HasSubstr("exit 0\nicanon\necho"));
}

TEST(FullScreen, ShowsAStepBeforeTheServerAnswersAndReconnects) {
  TestServer server;
  const Terminal terminal(player_command(server, "Ann"));
  terminal.await("Plant here");
  terminal.press({"p"});
  terminal.await("Crop, 0% grown");
  server.process->signal(SIGSTOP);
  terminal.press({"Right"});
  terminal.await("__@");
  server.keep_port();
  server.stop(SIGKILL);
  EXPECT_THAT(terminal.await("Reconnecting"), Not(HasSubstr("__@")))
      << "the step was never confirmed";
  server.start();
  terminal.await("q quit");
}

TEST(FullScreen, WorksWithNoColourOrUtf8AndAtAnySize) {
  const TestServer server;
  server.ctl_text("time set midnight");
  server.ctl_text("weather force all storm");
  const Terminal terminal(Arguments{"LC_ALL=C", "NO_COLOR=1"} +
                          player_command(server, "Ann", {"--fahrenheit", "--no-flashes"}));
  const auto screen = terminal.await("!!!!!!");
  EXPECT_THAT(screen,
              AllOf(testing::ContainsRegex("Storm \\| [0-9]+F"), HasSubstr("@"), HasSubstr("T")));
  EXPECT_TRUE(std::ranges::all_of(
      screen, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; }));
  terminal.resize(1, 1);
  terminal.resize(50, 12);
  terminal.await("Too small");
  terminal.resize(60, 16);
  for (const auto* key : {"?", "m", "g", "b", "i", "v", "M", "t"}) terminal.press({key, "Escape"});
  terminal.resize(200, 60);
  terminal.await("q quit");
}

TEST(FullScreen, FallsBackToWatchingWhereTheWorldHasNoPlay) {
  const TestServer server("play.enabled = false");
  const Terminal terminal(player_command(server, "Ann"));
  terminal.await("↑↓ zone");
  terminal.await("highpeak");
  terminal.press({"q"});
  EXPECT_THAT(terminal.await("echo"), HasSubstr("exit 0\nicanon\necho"));
  EXPECT_THAT(run(player_command(server, "Ann", {"--plain"})).err, HasSubstr("only for watching"));
}

}  // namespace
}  // namespace almanac::test
