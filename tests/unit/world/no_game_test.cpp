// A world whose rules turn play off.
#include <gtest/gtest.h>

#include "server/sim/game/state/settlements.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

TEST(PlayOff, BuildsNoGameThroughMovesReloadsAndRestarts) {
  TestWorld world(settings_of("play.enabled = false"));
  world.advance(9 * kDay);
  world.set(day(900));
  world.set(day(500));
  world.reload(settings_of("play.enabled = false\nweather.momentum = 0.9"));
  world.restart();
  EXPECT_EQ(world.simulation().game_if_built(), nullptr);
  EXPECT_EQ(world.now(), day(500));
}

TEST(PlayOff, AGameThatIsBuiltLateIsTheOneThatWouldHaveBeenThere) {
  const auto story = [](const std::string& first_rules) {
    TestWorld world(settings_of(first_rules + "\nland.wall_share = 0.2"));
    world.set(day(200));
    world.set(day(100));
    world.reload(settings_of("play.enabled = false"));
    const auto plot = must(game::found(world.game(), world.author, {"Late"})).plot;
    world.advance(20 * kDay);
    world.restart();
    EXPECT_NE(world.simulation().game_if_built(), nullptr) << "what is stored lives on";
    world.advance(20 * kDay);
    return std::pair(world.game().settlement_sims().on(plot).state(), world.plot({0, 0}).tiles);
  };
  EXPECT_TRUE(story("play.enabled = false") == story("play.enabled = true"));
}

TEST(SkyReader, ReadsTheSameSkyFromAWholeFileWithEveryKeySpeltOut) {
  for (const auto& name : config::preset_names()) {
    const auto whole = must(config::load_preset(name));
    auto alone = must(config::WorldReader().read(write_world(whole), name));
    alone.extension = whole.extension;
    EXPECT_TRUE(alone == whole) << name;
  }
}

}  // namespace
}  // namespace almanac::test
