#include "server/sim/game/settlement/needs.hpp"

#include <gmock/gmock.h>

#include "server/sim/game/settlement/choices.hpp"
#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/people.hpp"
#include "tests/support/test_settlement.hpp"

namespace almanac::test {
namespace {

using play::MoraleTier;
using settlement::Activity;
using settlement::Muse;
using settlement::Skill;
using sky::Season;
using terrain::Building;
using terrain::Good;
using terrain::Terrain;

// One rule alone, with nobody moving.
void repeat(TestSettlement& place, int ticks, void (*rule)(const settlement::TickContext&),
            Season season = Season::kSpring) {
  for (int i = 0; i < ticks; ++i) {
    ++place->age;
    rule(place.context(season));
  }
}

TEST(Settlement, StartsWithSixSettlersAndItsStock) {
  auto place = TestSettlement::under();
  EXPECT_EQ(place->stock,
            terrain::goods_of(
                {{Good::kFood, 50}, {Good::kWood, 30}, {Good::kStone, 10}, {Good::kFineWood, 3}}));
  std::set<char> initials;
  std::set<play::Role> roles;
  for (const auto& settler : place->settlers) {
    initials.insert(settler.name[0]);
    roles.insert(settler.role);
    EXPECT_EQ(settler.morale, 50);
    EXPECT_THAT(settler.skills.values,
                testing::Each(testing::AllOf(testing::Ge(1), testing::Le(10))));
  }
  EXPECT_EQ(initials.size(), 6);
  EXPECT_EQ(roles.size(), 3);
  EXPECT_EQ(play::kTick * 100, kDay);
}

TEST(Settlement, HasAsManyDifferentNamesAsItCanHaveSettlers) {
  auto place = TestSettlement::under("clear", 0, 5, "settlement.settlers = 64");
  std::set<std::string> names;
  for (const auto& settler : place->settlers) names.insert(settler.name);
  EXPECT_EQ(names.size(), 64);
}

TEST(Needs, FallByTheirOwnClocks) {
  auto place = TestSettlement::under();
  auto& settler = place.settler();
  settler.rest = settler.sustenance = settler.beauty = 100;
  repeat(place, 40, settlement::decay_needs);
  EXPECT_EQ(std::tuple(settler.rest, settler.sustenance, settler.beauty), std::tuple(60, 90, 80));
  repeat(place, 400, settlement::decay_needs);
  EXPECT_EQ(std::tuple(settler.rest, settler.sustenance, settler.beauty), std::tuple(0, 0, 0));
}

TEST(Needs, ColdMakesTheUnshelteredAsHungryAsPlayers) {
  auto place = TestSettlement::under("clear", -1.4);
  ASSERT_EQ(sky_of(place.timeline, "default", place.now).exposure.hunger_mult, 1.6);
  place.build(Building::kDwelling, -2, 2);
  place.settler(0).position = place.at(-2, 0);
  place.settler(1).position = place.at(-1, 0);
  place.settler(0).sustenance = place.settler(1).sustenance = 100;
  repeat(place, 100, settlement::decay_needs);
  EXPECT_EQ(place.settler(0).sustenance, 75);
  EXPECT_EQ(place.settler(1).sustenance, 60);
}

TEST(Needs, UnderTwentyASettlerDropsItsTask) {
  const auto choice = [](int rest, int sustenance) {
    auto place = TestSettlement::under();
    place.run(50);
    auto& settler = place.settler();
    settler.task = {Activity::kGathering, place.context().ground.sources()[0], 50};
    settler.rest = rest;
    settler.sustenance = sustenance;
    choose_task(place.context(), settler);
    return settler.task.activity;
  };
  EXPECT_EQ(choice(20, 20), Activity::kGathering);
  EXPECT_EQ(choice(19, 20), Activity::kResting);
  EXPECT_EQ(choice(20, 19), Activity::kEating);
}

TEST(Needs, SettlersEatFromTheStockAndGoHungryWithoutIt) {
  auto fed = TestSettlement::under("clear", 0, 95, "settlement.stock.food = 100");
  auto poor = TestSettlement::under("clear", 0, 95, "settlement.stock.food = 0");
  fed.run(500);
  poor.run(500);
  EXPECT_THAT(fed->stock[Good::kFood], testing::AllOf(testing::Gt(80), testing::Lt(90)));
  EXPECT_EQ(poor->stock[Good::kFood], 0) << "nobody picks berries in winter";
  EXPECT_LT(settlement::mean_morale(*poor), settlement::mean_morale(*fed) - 3);
  EXPECT_THAT(poor.story(), testing::HasSubstr("food ran short"));
}

TEST(Beauty, FollowsTheTerrainTable) {
  auto place = TestSettlement::under();
  const auto through_year = [&](terrain::Tile tile) {
    std::vector<int> figures;
    figures.reserve(4);
    for (const auto season : sky::kAll<Season>)
      figures.push_back(beauty_of(place.context(season), tile));
    return figures;
  };
  using testing::Each;
  using testing::ElementsAre;
  for (const auto plain : {Terrain::kMeadow, Terrain::kStone, Terrain::kWall})
    EXPECT_THAT(through_year({plain}), Each(0));
  EXPECT_THAT(through_year({Terrain::kYoungForest}), ElementsAre(1, 1, 1, 0));
  EXPECT_THAT(through_year({Terrain::kAncientForest}), ElementsAre(2, 2, 3, 2));
  EXPECT_THAT(through_year({.feature = terrain::Feature::kGarden, .level = 100}), Each(3));
  EXPECT_THAT(through_year({.feature = terrain::Feature::kGarden, .level = 99}), Each(0));
  for (const auto [depth, beauty] :
       {std::pair{30, 0}, {31, 1}, {80, 1}, {81, 2}, {200, 2}, {201, 3}})
    EXPECT_THAT(
        through_year({.terrain = Terrain::kWater, .depth = static_cast<std::uint8_t>(depth)}),
        Each(beauty))
        << depth;
}

TEST(Beauty, IsTheHighestOfATileAndItsFourNeighbours) {
  auto place = TestSettlement::under();
  auto& settler = place.settler();
  settler.position = place.at(-2, 0);
  settler.beauty = 0;
  place.build(Building::kGarden, -1, 1);
  repeat(place, 1, settlement::take_in_surroundings);
  EXPECT_EQ(settler.beauty, 0);
  place.lay(Terrain::kYoungForest, place.at(-2, 0));
  place.lay(Terrain::kAncientForest, place.at(-2, 1));
  repeat(place, 10, settlement::take_in_surroundings);
  EXPECT_EQ(settler.beauty, 20);
}

TEST(Inspiration, ComesFromForestWaterAndFog) {
  auto place = TestSettlement::under();
  place.lay(Terrain::kYoungForest, place.settler(0).position = place.at(-3, 0));
  place.lay(Terrain::kAncientForest, place.settler(1).position = place.at(-2, 0));
  place.settler(2).position = place.at(-1, 2);
  place.flood(place.at(-1, 3), 40);
  place.settler(3).position = place.at(0, 0);
  repeat(place, 200, settlement::take_in_surroundings);
  using testing::ElementsAre;
  EXPECT_THAT(place.settler(0).inspiration.values, ElementsAre(10, 0));
  EXPECT_THAT(place.settler(1).inspiration.values, ElementsAre(20, 0));
  EXPECT_THAT(place.settler(2).inspiration.values, ElementsAre(0, 20));
  EXPECT_THAT(place.settler(3).inspiration.values, ElementsAre(0, 0));

  auto foggy = TestSettlement::under("fog");
  repeat(foggy, 200, settlement::take_in_surroundings);
  for (const auto& settler : foggy->settlers) EXPECT_EQ(settler.inspiration[Muse::kNature], 20);
}

int foraged(TestSettlement& place, int from, int ticks = 10, Season season = Season::kSpring) {
  place->age = 0;
  place.settler().sustenance = from;
  repeat(place, ticks, settlement::forage, season);
  return place.settler().sustenance - from;
}

TEST(Foraging, GivesFiveTimesTheSeasonEveryTenTicksUnderForty) {
  auto place = TestSettlement::under();
  std::vector<int> by_season;
  by_season.reserve(4);
  for (const auto season : sky::kAll<Season>) by_season.push_back(foraged(place, 10, 10, season));
  EXPECT_THAT(by_season, testing::ElementsAre(5, 8, 6, 3));
  EXPECT_EQ(foraged(place, 0, 9), 0);
  EXPECT_EQ(foraged(place, 0, 39), 15);
  EXPECT_EQ(foraged(place, 39), 5);
  EXPECT_EQ(foraged(place, 40), 0);
  for (const auto [ground, yield] :
       {std::pair{Terrain::kYoungForest, 5}, {Terrain::kAncientForest, 7}, {Terrain::kStone, 0}}) {
    place.lay(ground, place.settler().position);
    EXPECT_EQ(foraged(place, 10), yield);
  }
}

TEST(Foraging, GivesAtLeastOneAndNeverFillsAboveSixty) {
  auto barren = TestSettlement::under("clear", 0, 5, "play.forage_meadow = 0");
  EXPECT_EQ(foraged(barren, 10), 1);
  auto lush = TestSettlement::under("clear", 0, 5, "play.forage_meadow = 50");
  EXPECT_EQ(foraged(lush, 39), 21);
}

TEST(Work, IsFivePlusSkillPlusMoraleAndAtLeastOne) {
  auto place = TestSettlement::under();
  auto& settler = place.settler();
  settler.skills[Skill::kBuilding] = 4;
  std::vector<int> by_tier;
  for (const auto tier : sky::kAll<MoraleTier>) {
    settler.tier = tier;
    by_tier.push_back(work_per_tick(place.context(), settler, Skill::kBuilding));
  }
  EXPECT_THAT(by_tier, testing::ElementsAre(11, 9, 8, 6));

  auto harsh = TestSettlement::under("clear", 0, 5, "morale.breaking_work = -50");
  harsh.settler().tier = MoraleTier::kBreaking;
  EXPECT_EQ(work_per_tick(harsh.context(), harsh.settler(), Skill::kBuilding), 1);
}

TEST(Skills, CostFiftyTimesTheLevelAndEndAtTen) {
  auto place = TestSettlement::under();
  auto& settler = place.settler();
  int& level = settler.skills[Skill::kMusic] = 1;
  for (int expected = 1; expected < 10; ++expected) {
    learn(place.context(), settler, Skill::kMusic, 50 * expected - 1);
    EXPECT_EQ(level, expected);
    learn(place.context(), settler, Skill::kMusic, 1);
    EXPECT_EQ(level, expected + 1);
  }
  learn(place.context(), settler, Skill::kMusic, 100'000);
  EXPECT_EQ(level, 10);
}

}  // namespace
}  // namespace almanac::test
