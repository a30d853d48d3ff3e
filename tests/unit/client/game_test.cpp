#include <gmock/gmock.h>

#include "client/terminal/pages.hpp"
#include "client/terminal/plain_command.hpp"
#include "shared/wire/game/play.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Verb;
using terrain::TilePos;
using testing::HasSubstr;

void walk_to(TestGame& game, TestConnection& connection, client::Destination goal) {
  for (auto route = connection.around.route_to(goal); route.value().first_step;
       route = connection.around.route_to(goal)) {
    ASSERT_EQ(game.act(connection, {.verb = Verb::kStep, .direction = route->first_step}), "done");
  }
}

TEST(Hints, LeadANewcomerToWaterFoodAGladeADwellingAndAHarvestInTenMinutes) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    TestGame game("", seed);
    must(resume(*game.world, {}));
    TestConnection& connection = game.join("New");
    // This player does the first thing that each hint names.
    std::optional<std::variant<Verb, client::Destination>> advice;
    const client::Controls controls{
        [&](Verb verb) { return std::string(sky::name(std::get<Verb>(*(advice = verb)))); },
        [&](client::Destination goal) {
          return std::string(sky::name(std::get<client::Destination>(*(advice = goal))));
        }};
    const auto& deeds = connection.around.self.deeds;
    while (!deeds[play::Deed::kHarvested] && game.now < play::Steady::time_point(10min)) {
      advice.reset();
      hint(connection.around, {}, controls);
      const auto* verb = advice ? std::get_if<Verb>(&*advice) : nullptr;
      const bool has_settled = deeds[play::Deed::kBuiltDwelling];
      if (verb != nullptr && *verb != Verb::kSleep && *verb != Verb::kWait &&
          !(*verb == Verb::kBuild && has_settled)) {
        game.act(connection,
                 {.verb = *verb, .building = terrain::Building::kDwelling, .text = "Home"});
        while (connection.outcomes.back().unfinished) game.act(connection, {Verb::kBuild});
        if (connection.outcomes.back().refused)
          walk_to(game, connection, client::Destination::kMeadow);
      } else if (advice && verb == nullptr) {
        walk_to(game, connection, std::get<client::Destination>(*advice));
      }
      game.tick(4s);
    }
    for (const auto deed : {play::Deed::kDrank, play::Deed::kGathered, play::Deed::kFounded,
                            play::Deed::kBuiltDwelling, play::Deed::kHarvested}) {
      EXPECT_TRUE(deeds[deed]) << sky::name(deed) << ", seed " << seed;
    }
  }
}

TEST(Hints, ThreeOtherBiomesAreWithinHalfAMinuteOfTheStart) {
  TestGame game;
  const auto& self = game.join("New").around.self;
  const auto reach =
      static_cast<int>(30 * game_of(game.world.settings).play.steps_per_second * 0.8);
  std::set<std::string> biomes;
  for (const auto direction : sky::kAll<terrain::Direction>) {
    TilePos at = self.position;
    for (int i = 0; i < reach; ++i)
      biomes.insert(
          game.world.view().rules().zone_at(position_of(at = toward(at, direction))).rules->biome);
  }
  EXPECT_GE(biomes.size(), 4U);
}

TEST(Routes, GoAroundWhatBlocksAndPreferDryGround) {
  client::KnownLand land;
  for (int i = 0; i < 25; ++i) land.learn({i % 5, i / 5}, {});
  for (int y = 0; y < 4; ++y) land.learn({2, y}, {terrain::Terrain::kWall});
  const auto is_goal = [](TilePos at) { return at == TilePos{3, 0}; };
  EXPECT_EQ(land.route({1, 0}, is_goal)->first_step, terrain::Direction::kSouth);
  land.learn({2, 4}, {.terrain = terrain::Terrain::kWater, .depth = 81});
  EXPECT_FALSE(land.route({1, 0}, is_goal));
  EXPECT_TRUE(land.route({1, 0}, {3, 0}, 0, {})) << "unseen ground may be open";
}

TEST(PlainCommands, ReadAsPeopleTypeThem) {
  const auto input = [](const std::string& line) {
    return std::get<play::Input>(must(terminal::parse_command(line, {5, 5})));
  };
  EXPECT_EQ(input("\xEF\xBB\xBF  BUILD a Feast Hall\r").building, terrain::Building::kFeastHall);
  EXPECT_EQ(input("build garden north").target, (TilePos{5, 4}));
  EXPECT_EQ(input("gather 9,9").target, (TilePos{9, 9}));
  EXPECT_EQ(input("light a fire").verb, Verb::kLightFire);
  EXPECT_EQ(input("wait for the weather").verb, Verb::kWaitForWeather);
  EXPECT_EQ(input("wait until 15:00").text, "15:00");
  EXPECT_EQ(input("found The North").text, "The North");
  EXPECT_EQ(std::get<terminal::Stride>(must(terminal::parse_command("Go North 5", {}))).steps, 5);
  EXPECT_EQ(std::get<client::Destination>(must(terminal::parse_command("go to the fine wood", {}))),
            client::Destination::kFineWood);
  EXPECT_THAT(message_of(terminal::parse_command("harvets", {})),
              HasSubstr("did you mean 'harvest'?"));
  for (const auto* line : {"go", "go north 0", "go north x", "build castle", "eat moon", "sleep 2h",
                           "forecast greenwood", "say \xff"})
    EXPECT_FALSE(terminal::parse_command(line, {})) << line;
}

TEST(Map, EveryTileHasGlyphsOfItsOwnEvenInAscii) {
  std::set<std::string> glyphs;
  const auto is_new = [&](const terrain::Tile& tile) {
    return glyphs.insert(client::to_ascii(text::encode(terminal::emblem_of(tile, {}).glyphs)))
        .second;
  };
  for (const auto ground : sky::kAll<terrain::Terrain>) EXPECT_TRUE(is_new({ground}));
  EXPECT_TRUE(is_new({.terrain = terrain::Terrain::kWater, .depth = 99}));
  for (const auto feature : sky::kAll<terrain::Feature>) {
    EXPECT_EQ(is_new({.feature = feature, .level = terrain::kFinished}),
              feature != terrain::Feature::kNone);
  }
}

TEST(Map, FollowsLightAndWeatherAndItsRainMovesAndFades) {
  TestGame game(steady_world());
  TestConnection& connection = game.join("Ann");
  const auto drawn = [&](const terminal::Atmosphere& air, int beat) {
    terminal::Canvas canvas(40, 12, true);
    draw_map(canvas, {0, 0, 40, 12}, connection.around, air, {}, beat, {.flashes = false});
    std::string all;
    for (int y = 0; y < 12; ++y) all += canvas.line(y);
    return std::pair(all, canvas.at(22, 6).style.paper->green);
  };
  auto air = terminal::Atmosphere::of(connection.around.frame.sky);
  const auto clear = drawn(air, 0);
  EXPECT_EQ(drawn(air, 1), clear);
  game.world.force({.zone = "all", .state = sky::State::kStorm});
  game.look_around();
  air.drift_toward(connection.around.frame.sky, 500ms);
  EXPECT_NEAR(air.falling.particles, 0.3, 1e-9);
  air.drift_toward(connection.around.frame.sky, 5s);
  EXPECT_NE(drawn(air, 0).first, drawn(air, 1).first);
  EXPECT_LT(drawn(air, 0).second, clear.second);
  for (int beat = 0; beat < 200; ++beat)
    ASSERT_EQ(drawn(air, beat).second, drawn(air, 0).second) << "flashes are off";
  EXPECT_LT(drawn(terminal::Atmosphere::of(game.world.sky("default", day(0))), 0).second,
            clear.second / 2);
}

TEST(Wire, AnUpdateArrivesWhole) {
  TestGame game;
  TestConnection& connection = game.join("Ann");
  game.act(connection, {Verb::kPlant});
  game.act(connection, {.verb = Verb::kFound, .text = "Home"});
  const auto arrived =
      wire::decode(wire::encode(play::Update{.outcomes = {{.refused = Reason::kTooFar}},
                                             .self = connection.around.self,
                                             .tiles = connection.tiles}));
  EXPECT_EQ(arrived.self, connection.around.self);
  EXPECT_EQ(arrived.outcomes.at(0).refused, Reason::kTooFar);
  EXPECT_TRUE(std::ranges::equal(arrived.tiles, connection.tiles, {}, &play::SeenTile::tile,
                                 &play::SeenTile::tile));
}

TEST(TerminalMenu, ShowsEveryChoiceAtEverySize) {
  client::Menus menus;
  const std::string words =
      "a summary that is too long for one line of even a wide terminal's menu";
  for (char key = '1'; key <= '7'; ++key)
    menus.items.push_back({key, "Crop", play::Input{}, words, words});
  for (const auto& [width, height] : {std::pair{60, 16}, {70, 20}, {80, 24}, {120, 40}}) {
    terminal::Canvas canvas(width, height, true);
    terminal::draw_menu(canvas, menus, {});
    std::string screen;
    for (int y = 0; y < height; ++y) screen += canvas.line(y) + "\n";
    EXPECT_THAT(screen, testing::HasSubstr("7  Crop  a summary"));
  }
}

}  // namespace
}  // namespace almanac::test
