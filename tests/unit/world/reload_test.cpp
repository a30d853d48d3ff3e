// What a change of rules keeps, what it ends, and what it says about both.
#include "server/sim/sky/reload.hpp"

#include <gmock/gmock.h>

#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::State;
using testing::HasSubstr;

config::Settings with_zone(std::string_view keys, std::string_view more = "") {
  return settings_of(
      fmt::format("zones = [{{ {}, biome = 'wetland', rect = [0, 0, 9, 9] }}]\n{}", keys, more));
}

std::vector<std::string> weather_in(const TestWorld& world, const std::string& zone) {
  std::vector<std::string> hours;
  for (GameTime time = day(0); time < day(30); time += 1h) {
    const sky::Sky sky = world.sky(zone, time);
    hours.push_back(fmt::format("{} {}", name(sky.weather.look()), sky.temperature_c));
  }
  return hours;
}

TEST(Reloads, AWorldThatIsGivenNoRulesKeepsItsOwn) {
  TestWorld world(with_zone("id = 'fen'", "world.width_plots = 5"));
  world.force({.zone = "fen", .state = State::kFog, .start = day(9), .length = 1h});
  const auto again = must(game::start(world.database.load_world(), {.now = world.utc}));
  EXPECT_EQ(again->world().view().revision(), world.view().revision());
  EXPECT_EQ(again->world().view().timeline->overrides.count_live(world.now()), 1U);
}

TEST(Renames, KeepWeatherHistoryAndOverridesUnderEveryId) {
  TestWorld world(with_zone("id = 'fen'"));
  world.force({.zone = "fen", .state = State::kSnow, .length = 5h});
  world.force({.zone = "fen", .state = State::kDrought, .start = day(20), .length = 5h});
  const auto before = weather_in(world, "fen");
  world.advance(3 * kDay);
  world.reload(with_zone("id = 'marsh', was = 'fen'"));
  world.advance(3 * kDay);
  world.reload(with_zone("id = 'bog', was = 'marsh', name = 'The Black Bog'"));
  world.advance(3 * kDay);
  world.reload(with_zone("id = 'bog', name = 'The Black Bog'"));
  world.restart();
  for (const auto* id : {"bog", "marsh", "FEN"}) EXPECT_EQ(weather_in(world, id), before) << id;
  EXPECT_EQ(world.sky("fen").zone_id, "bog");
  EXPECT_EQ(world.view().revision(), RevisionId{3}) << "taking `was` out again changes nothing";
  world.force({.zone = "marsh", .state = State::kDrought});
  EXPECT_EQ(world.events().back().zone_id, "bog");
  EXPECT_THAT(world.events().back().text, HasSubstr("in The Black Bog"));
  EXPECT_THAT(world.audit_log(), HasSubstr("zones renamed: fen to marsh"));
}

TEST(Renames, AMisspeltOrContestedIdIsRefused) {
  TestWorld world(with_zone("id = 'mirefen'"));
  EXPECT_THAT(message_of(plan_reload(world.view(), with_zone("id = 'bog', was = 'mirfen'"))),
              HasSubstr("did you mean 'mirefen'?"));
  world.reload(with_zone("id = 'bog', was = 'mirefen'"));
  auto both = with_zone("id = 'bog'");
  both.sky.zones.push_back(with_zone("id = 'mirefen'").sky.zones.front());
  EXPECT_EQ(reason_of(plan_reload(world.view(), both)), "name_taken");
}

TEST(Reloads, APlanTellsWhatTheReloadThenDoesAndRecords) {
  TestWorld world(with_zone("id = 'fen'"));
  const auto doomed =
      world.force({.zone = "fen", .state = State::kFog, .start = day(9), .length = 1h});
  world.force({.zone = "all", .state = State::kFog, .length = 1h});
  auto plan = must(plan_reload(
      world.view(), with_zone("id = 'bog'", "weather.momentum = 0.25\nland.source_cap = 1")));
  const world::WatchedZones watched{{"fen", 3}, {"default", 2}};
  const auto foreseen = effects_of(world.view(), plan, watched);
  EXPECT_THAT(foreseen.ended, testing::ElementsAre(doomed));
  EXPECT_EQ(foreseen.dropped_watchers, 3);
  EXPECT_FALSE(world->has_changes());

  EXPECT_EQ(must(world::reload(*world, world.author, plan, watched)).ended.size(), 1U);
  world.commit();
  for (const auto* part :
       {"land.source_cap from", "to 1 (cannot apply)", "weather.momentum from 0.7 to 0.25",
        "zones added: bog", "zones removed: fen", "overrides ended: 1", "watchers dropped: 3"})
    EXPECT_THAT(world.audit_log(), HasSubstr(part));
}

TEST(Reloads, OneThatWasPlannedBeforeAnotherAppliedIsPlannedAgain) {
  TestWorld world(with_zone("id = 'fen'"));
  auto stale = must(plan_reload(world.view(), with_zone("id = 'fen'", "weather.momentum = 0.25")));
  world.reload(with_zone("id = 'bog', was = 'fen'"));
  must(world::reload(*world, world.author, stale));
  ASSERT_EQ(stale.diff.renamed_zones.size(), 1U);
  EXPECT_EQ(stale.diff.renamed_zones[0].from, "bog");
}

}  // namespace
}  // namespace almanac::test
