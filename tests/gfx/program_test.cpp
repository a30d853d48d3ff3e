#include <gmock/gmock.h>

#include "tests/gfx/support/display.hpp"
#include "tests/gfx/support/driver.hpp"
#include "tests/support/plain_player.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

v1::Player wren(const TestServer& server) {
  return server.ctl<v1::ListPlayersResponse>("player list").players(0);
}

TEST(GraphicalClient, SaysPlainlyThatThereIsNoDisplayNoServerOrNoPlaceForItsScreenshot) {
  const Display display;
  TestServer server;
  const auto failure = [](const Arguments& command) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 1);
    return outcome.err;
  };
  const Arguments bare{program("almanac-gfx"), "--server", server.endpoints.listen};
  EXPECT_THAT(failure(Arguments{"env", "-u", "DISPLAY"} + bare), HasSubstr("there is no display"));
  EXPECT_THAT(failure(display.client(server, {"--screenshot", "/no/such/folder.png"})),
              HasSubstr("cannot write /no/such/folder.png: No such file"));
  EXPECT_THAT(failure(display.client(server, {"--token-file", "/no/such/token"})),
              HasSubstr("/no/such/token"));
  EXPECT_EQ(run(display.client(server, {"--size", "0x0"})).status, 2);
  server.stop();
  EXPECT_THAT(failure(display.client(server)), HasSubstr("nothing is listening"));
}

TEST(GraphicalClient, IsTheOnlyProgramThatNeedsGraphicsLibraries) {
  EXPECT_THAT(run({"ldd", program("almanac-gfx")}).out, HasSubstr("libSDL2"));
  for (const auto* other : {"almanac-server", "almanac", "almanacctl"})
    EXPECT_THAT(run({"ldd", program(other)}).out,
                testing::Not(testing::ContainsRegex("SDL|GL|cairo|fontconfig|X11")));
}

TEST(GraphicalClient, FollowsTheDisplaysScale) {
  const TestServer server;
  const auto usual = Display(96).screenshot(server, {});
  const auto large = Display(144).screenshot(server, {});
  EXPECT_EQ(std::pair(usual.width, usual.height), std::pair(1280, 720));
  EXPECT_EQ(std::pair(large.width, large.height), std::pair(1920, 1080));
  // The same picture, only finer: the bar of thirst, and a patch of land.
  for (const art::Vec place : {art::Vec{0.02, 0.06}, art::Vec{0.6, 0.5}}) {
    const auto part = [&](const art::Image& image) {
      return mean_of(image, place, place + art::Vec{0.03, 0.015}).blue;
    };
    EXPECT_NEAR(part(usual), part(large), 30);
  }
}

TEST(GraphicalClient, AddsTheLettersOfAnotherScriptWhenTheyTurnUp) {
  const Display display;
  const TestServer server;
  auto options = Display::options(server, {1280, 720});
  options.choices.shows_interface = true;
  desktop::App app(options);
  const auto bar = [&] { return mean_of(app.settled(), {0.02, 0.06}, {0.04, 0.075}).blue; };
  const auto can_draw = [](ImWchar letter) {
    return ImGui::GetIO().Fonts->Fonts[0]->FindGlyphNoFallback(letter) != nullptr;
  };
  EXPECT_GT(bar(), 200);
  PlainPlayer other(server, "Ann");
  for (const auto& [words, letter] : {std::pair{"\u0416\u6797", 0x416}, {"\u03a9", 0x3a9}}) {
    EXPECT_FALSE(can_draw(letter));
    other.act(std::string("say ") + words);
    EXPECT_TRUE(eventually([&, wanted = letter] { return app.capture(0), can_draw(wanted); }));
    EXPECT_GT(bar(), 200);
  }
}

TEST(GraphicalClient, OpensThePagesOfTheTerminalsKeysAndJoinsAFriend) {
  const Display display;
  const TestServer server;
  PlainPlayer ann(server, "Ann");
  ann.act("found Oakhollow");
  auto options = Display::options(server, {1280, 720});
  options.identity.beside = "Ann";
  options.choices.shows_interface = true;
  Driver driver(display, options);
  const client::Surroundings& around = driver.app.game().around();
  for (const auto& [key, page] :
       {std::pair{"v", gfx::Page::kForecast}, {"i", gfx::Page::kPack}, {"P", gfx::Page::kPeople}}) {
    driver.press(key);
    driver.await(key, [&, wanted = page] { return driver.app.choices().menus.page == wanted; });
  }
  ann.act("invite Wren");
  driver.await("the invitation", [&] { return !around.self.invitations.empty(); });
  driver.click({"Players", "Oakhollow", "Join"});
  driver.await("the settlement", [&] { return around.settlement.has_value(); });

  // The answer to an order goes once the queue has moved on.
  client::ClientGame& game = driver.app.game();
  client::OrderNote note;
  const auto now = client::Steady::now();
  note.give(game, {.verb = play::Verb::kQueue, .building = terrain::Building::kGarden});
  driver.await("the answer", [&] { return note.current(game, now).has_value(); });
  EXPECT_THAT(note.current(game, now)->text, HasSubstr("number 1"));
  ann.act("unqueue");
  driver.await("an empty queue", [&] { return around.settlement->queue.empty(); });
  EXPECT_FALSE(note.current(game, now));
}

TEST(GraphicalClient, JoinsTakesAKeyAndQuits) {
  const Display display;
  const TestServer server;
  Process game(display.client(server, {"--size", "640x360"}));
  display.xdotool("search --sync --onlyvisible --name Almanac windowfocus --sync");
  ASSERT_TRUE(eventually([&] { return server.status().players() > 0; }));
  const int start = wren(server).position().x();
  display.xdotool("key Right");
  EXPECT_TRUE(eventually([&] { return wren(server).position().x() > start; }));
  display.xdotool("key ctrl+q");
  EXPECT_EQ(game.wait(), 0) << game.err();
}

TEST(GraphicalClient, IsPlayedByKeyboardAndMouseAndSurvivesAnySize) {
  const Display display;
  const TestServer server;
  Driver user(display, Display::options(server, {640, 360}));
  const client::ClientGame& game = user.app.game();
  const terrain::TilePos start = game.around().self.position;
  const auto await_walk = [&](int east) {
    user.await("the walk's end",
               [&] { return wren(server).position().x() == start.x + east && !game.is_busy(); });
  };
  user.press("p");
  user.await("a seed planted", [&] { return wren(server).pack().seeds() == 2 && !game.is_busy(); });
  user.press("Right");
  await_walk(1);
  user.click(terrain::TilePos{start.x + 4, start.y});
  await_walk(4);

  user.press("n");
  user.type("Wrenholt");
  user.press("Return");
  user.await("the settlement", [&] { return game.around().settlement && !game.is_busy(); });
  EXPECT_EQ(server.ctl<v1::GetSettlementResponse>("settlement show Wrenholt").settlement().owner(),
            "Wren");
  user.await("no text field", [] { return !ImGui::GetIO().WantTextInput; });
  user.press("b");
  user.await("the menu", [&] { return user.app.choices().menus.menu == gfx::Menu::kBuild; });
  user.press("3");
  user.await("a garden", [&] {
    return server.ctl_text("settlement show Wrenholt").find("Buildings   garden\n") !=
           std::string::npos;
  });

  // Names and chat are never taken for a format or a widget's id.
  PlainPlayer other(server, "%s%n ##\u6797");
  other.act("say %s%n \u3053\u3093\u306b\u3061\u306f \U0001F327");
  user.await("the chat", [&] {
    return std::ranges::any_of(game.messages(), [](const client::Message& message) {
      return message.text.find("%s%n \u3053") != std::string::npos;
    });
  });
  user.press("Tab");
  user.await("the page", [&] { return user.app.choices().menus.page == gfx::Page::kSettlement; });
  user.resize(1, 1);
  user.resize(1400, 60);
  user.resize(900, 700);
}

TEST(GraphicalClient, TakesItsLetterKeysOnARussianLayout) {
  const Display display;
  ASSERT_EQ(run({"setxkbmap", "ru"}).status, 0);
  const TestServer server;
  Driver user(display, Display::options(server, {640, 360}));
  const int start = wren(server).position().x();
  const auto is_idle = [&] { return !user.app.game().is_busy(); };
  user.press("Cyrillic_ze");
  user.await("a seed planted", [&] { return wren(server).pack().seeds() == 2 && is_idle(); });
  user.press("Cyrillic_ve");
  user.await("a step east", [&] { return wren(server).position().x() > start && is_idle(); });
  user.press("Cyrillic_ie");
  user.type("Привет");
}

TEST(GraphicalClient, HasAnOperatorsPanelWhenGivenTheToken) {
  const Display display;
  const TestServer server;
  auto options = Display::options(server, {1280, 720});
  options.admin = server.endpoints.admin;
  options.admin_token = must(rpc::read_token(server.files.path("data/admin.token")));
  Driver user(display, options);
  user.click({"Operator", "parts", "Time", "x60"});
  user.await("the new speed", [&] { return server.status().scale() == 60; });

  const auto before = server.status().time().game_ms();
  user.click({"Operator", "parts", "Time", "##day"}, 0.7);
  user.await("a preview", [&] { return user.app.preview().has_value(); });
  EXPECT_EQ(server.status().time().game_ms(), before) << "scrubbing only previews";
  user.click({"Operator", "parts", "Time", "Skip the clock to here"});
  user.await("the skip", [&] { return server.status().time().day() > 80; });

  user.click({"Operator", "parts", "Weather"});
  user.click({"Operator", "parts", "Weather", "Storm"});
  user.await("forced weather", [&] { return server.sky().forced(); });
  EXPECT_EQ(server.sky().state(), v1::WEATHER_STATE_STORM);
  user.click({"Operator", "parts", "Weather", "End all in force"});
  user.await("natural weather", [&] { return !server.sky().forced(); });

  const auto biomes = call<v1::ListBiomesResponse>(server.admin()).biomes();
  ASSERT_EQ(biomes.size(), 6);
  EXPECT_EQ(
      std::tuple(biomes[0].id(), biomes[0].zone_ids(0), biomes[0].seasons(3).weights(4).share()),
      std::tuple("desert", "sunscar", 0));
  EXPECT_DOUBLE_EQ(biomes[0].seasons(1).mid_temperature_c(), 16 + 18 * (0.45 + 0.55));
}

}  // namespace
}  // namespace almanac::test
