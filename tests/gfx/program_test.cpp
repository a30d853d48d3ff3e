#include <gmock/gmock.h>

#include "tests/gfx/support/display.hpp"
#include "tests/support/plain_player.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

v1::Player wren(const TestServer& server) {
  return server.ctl<v1::ListPlayersResponse>("player list").players(0);
}

// With no window manager, the window is where it is put and has to be given the keyboard.
void await_window(const Display& display, const TestServer& server) {
  display.xdotool("search --sync --onlyvisible --name Almanac windowmove 0 0 windowfocus --sync");
  ASSERT_TRUE(eventually([&] { return server.status().players() > 0; }));
}

// Until it has had its effect, since a panel may not be there yet.
bool repeat_until(const Display& display, const std::string& deed,
                  const std::function<bool()>& is_done) {
  return eventually([&] {
    if (is_done()) return true;
    display.xdotool(deed + " sleep 0.7");
    return is_done();
  });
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
  gfx::App app(options);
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

TEST(GraphicalClient, IsPlayedByKeyboardAndMouseAndSurvivesAnySize) {
  const Display display;
  const TestServer server;
  Process game(display.client(server, {"--size", "640x360"}));
  await_window(display, server);
  const int start = wren(server).position().x();
  ASSERT_TRUE(repeat_until(display, "key p", [&] { return wren(server).pack().seeds() == 2; }));
  display.xdotool("key Right");
  ASSERT_TRUE(eventually([&] { return wren(server).position().x() == start + 1; }));
  display.xdotool("sleep 1 mousemove 464 182 sleep 0.3 click 1");
  ASSERT_TRUE(eventually([&] { return wren(server).position().x() == start + 4; }));

  display.xdotool("key n sleep 1 type Wrenholt");
  ASSERT_TRUE(
      repeat_until(display, "key Return", [&] { return server.status().settlement_count() == 1; }));
  EXPECT_EQ(server.ctl<v1::GetSettlementResponse>("settlement show Wrenholt").settlement().owner(),
            "Wren");
  display.xdotool("key Escape sleep 0.3 key b sleep 0.3 key 3");
  EXPECT_TRUE(eventually([&] {
    return server.ctl_text("settlement show Wrenholt").find("Buildings   garden\n") !=
           std::string::npos;
  }));

  PlainPlayer other(server, "%s%n ##\u6797");
  other.act("say %s%n \u3053\u3093\u306b\u3061\u306f \U0001F327");
  display.xdotool("key Tab");
  for (const auto* size : {"1 1", "1400 60", "900 700"})
    display.xdotool(fmt::format("search --name Almanac windowsize {} sleep 0.5", size));
  display.xdotool("key ctrl+q");
  EXPECT_EQ(game.wait(), 0) << game.err();
}

TEST(GraphicalClient, HasAnOperatorsPanelWhenGivenTheToken) {
  const Display display;
  const TestServer server;
  const Process game(
      display.client(server, {"--token-file", server.files.path("data/admin.token")}));
  await_window(display, server);
  const auto click = [](int x, int y) {
    return fmt::format("mousemove {} {} sleep 0.4 click 1", x, y);
  };
  ASSERT_TRUE(
      repeat_until(display, click(1013, 371), [&] { return server.status().scale() == 60; }));
  const auto before = server.status().time().game_ms();
  display.xdotool(click(1150, 424) + " sleep 0.7");
  EXPECT_EQ(server.status().time().game_ms(), before) << "scrubbing only previews";
  ASSERT_TRUE(
      repeat_until(display, click(980, 480), [&] { return server.status().time().day() > 80; }));
  ASSERT_TRUE(repeat_until(display, click(995, 315) + " sleep 0.4 " + click(960, 433),
                           [&] { return server.sky().forced(); }));
  EXPECT_EQ(server.sky().state(), v1::WEATHER_STATE_STORM);
  EXPECT_TRUE(repeat_until(display, click(940, 488), [&] { return !server.sky().forced(); }));

  const auto biomes = call<v1::ListBiomesResponse, v1::ListBiomesRequest>(server.admin()).biomes();
  ASSERT_EQ(biomes.size(), 6);
  EXPECT_EQ(
      std::tuple(biomes[0].id(), biomes[0].zone_ids(0), biomes[0].seasons(3).weights(4).share()),
      std::tuple("desert", "sunscar", 0));
  EXPECT_DOUBLE_EQ(biomes[0].seasons(1).mid_temperature_c(), 16 + 18 * (0.45 + 0.55));
}

}  // namespace
}  // namespace almanac::test
