// What players are told about the clock.
#include <gmock/gmock.h>

#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Verb;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(LongMoves, AreAnnouncedToPlayersWhoCanStillTalk) {
  TestGame game(steady_world());
  TestConnection& ann = game.join("Ann");
  begin_move(*game.world, game.world.author, must(plan_advance(game.world.view(), 30 * kDay)));
  game.send(ann, {.verb = Verb::kSay, .text = "Hello?"});
  game.send(ann, {Verb::kPlant});
  for (int second = 0; second < 3; ++second) {
    game.game->play({}, game.now += 1s);
    game.game->report(game.world.view().pace(), game.now);
  }
  EXPECT_THAT(ann.remarks, ElementsAre("Ann: Hello?", HasSubstr("clock is being moved (0% done)")));
  EXPECT_EQ(ann.outcomes.size(), 1U);
  game.tick();
  game.tick();
  EXPECT_THAT(ann.remarks.back(), HasSubstr("you can act again"));
  EXPECT_EQ(ann.outcomes.size(), 2U);
}

TEST(Seasons, InEventsAreNamedAsTheReaderKnowsThem) {
  TestWorld world(settings_of("weather.latitude = -40"));
  world.set(day(119.5));
  world.set(day(120.5));
  const auto skip = world.events(sky::EventKind::kSkip).back();
  const auto season = world.events(sky::EventKind::kSeason).back();
  EXPECT_THAT(skip.text, testing::ContainsRegex("Summer 30.*Autumn 1"));
  EXPECT_EQ(season.text, "Autumn has come.");
  EXPECT_THAT(local_text(skip, world.view().calendar(), 40),
              testing::ContainsRegex("Winter 30.*Spring 1"));
  EXPECT_EQ(local_text(season, world.view().calendar(), 40), "Spring has come.");
}

TEST(Waiting, ForTheWeatherSaysWhenItDidNotTurn) {
  for (const bool turns : {false, true}) {
    TestGame game(steady_world());
    if (turns)
      game.world.force({.zone = "all", .state = sky::State::kFog, .start = day(2), .length = kDay});
    TestConnection& ann = game.join("Ann");
    game.world->set_paused(false);
    ASSERT_EQ(game.act(ann, {Verb::kWaitForWeather}), "done");
    for (int i = 0; i < 5; ++i) game.tick();
    EXPECT_EQ(whole(game.world.now(), kDay), turns ? 2 : 3);
    EXPECT_THAT(ann.remarks,
                Contains(HasSubstr("the weather has not turned")).Times(turns ? 0 : 1));
  }
}

}  // namespace
}  // namespace almanac::test
