#include <gmock/gmock.h>

#include "server/sim/game/settlement/music.hpp"
#include "server/sim/game/settlement/plans.hpp"
#include "server/sim/game/settlement/steering.hpp"
#include "tests/support/test_settlement.hpp"

namespace almanac::test {
namespace {

using settlement::Activity;
using settlement::Skill;
using terrain::Building;
using testing::HasSubstr;

settlement::Trail perform_task(TestSettlement& place, settlement::Settler& settler) {
  settlement::Trail trail;
  perform_task(place.context(), settler, trail);
  return trail;
}

int ticks_to_finish(TestSettlement& place, settlement::Settler& settler) {
  int ticks = 0;
  for (; settler.task.activity != Activity::kIdle && ticks < 1'000; ++ticks)
    perform_task(place, settler);
  return ticks;
}

TEST(Gathering, IsDoneAtAHundredYieldsFiveAndEarnsTen) {
  auto place = TestSettlement::under();
  auto& settler = place.settler();
  const auto source = settler.position = place.context().ground.sources()[0];
  const int before = place.context().ground[source].level;
  settler.skills[Skill::kGathering] = 4;
  settler.task = {Activity::kGathering, source, 0};
  EXPECT_EQ(ticks_to_finish(place, settler), 12) << "11 ticks make 99";
  EXPECT_EQ(settler.load_amount, 5);
  EXPECT_EQ(place.context().ground[source].level, before - 5);
  EXPECT_EQ(settler.experience[Skill::kGathering], 10);
  settler.task = {Activity::kGathering, source, 91};
  EXPECT_EQ(ticks_to_finish(place, settler), 1);

  const int stocked = place->stock[settler.load];
  const int load = settler.load_amount;
  settler.task = {Activity::kHauling, place.middle};
  ticks_to_finish(place, settler);
  EXPECT_EQ(place->stock[settler.load], stocked + load);
}

TEST(Building, CostsItsPriceIsDoneAtAHundredAndEarnsFifteen) {
  for (const auto [kind, wood, stone] : {std::tuple{Building::kDwelling, 10, 0},
                                         {Building::kWorkshop, 10, 10},
                                         {Building::kGarden, 5, 0},
                                         {Building::kFeastHall, 15, 5}}) {
    auto place = TestSettlement::under();
    must(queue_building(place.context(), {kind, place.at(-3, 1)}));
    begin_building(place.context());
    EXPECT_EQ(place->stock, terrain::goods_of({{terrain::Good::kFood, 50},
                                               {terrain::Good::kWood, 30 - wood},
                                               {terrain::Good::kStone, 10 - stone},
                                               {terrain::Good::kFineWood, 3}}));
    auto& settler = place.settler();
    settler.skills[Skill::kBuilding] = 4;
    settler.task = {Activity::kBuilding, settler.position = place.at(-3, 1)};
    EXPECT_EQ(ticks_to_finish(place, settler), 12);
    EXPECT_EQ(place.context().count(kind), 1);
    EXPECT_EQ(settler.experience[Skill::kBuilding], 15);
    const auto& ground = place.context().ground;
    EXPECT_EQ(ground.is_sheltered(place.at(-2, 0)), kind != Building::kGarden);
    EXPECT_FALSE(ground.is_sheltered(place.at(-1, 0)));
  }
}

TEST(Building, FollowsTheOwnersQueueBeforeTheSettlersOwnPlans) {
  auto place = TestSettlement::under();
  for (const auto kind : {Building::kGarden, Building::kWorkshop, Building::kFeastHall})
    must(queue_building(place.context(), {kind}));
  must(cancel_building(place.context(), 2));
  place.run(200);
  EXPECT_THAT(
      place.story(),
      testing::ContainsRegex("a garden was finished\na feast hall was finished\na dwelling was"));
}

TEST(Steering, RefusesWhatCannotBeDoneAndChangesNothing) {
  auto place = TestSettlement::under();
  const settlement::SettlementState before = *place;
  const auto context = place.context();
  EXPECT_EQ(reason_of(cancel_building(context, {})), "nothing_there");
  EXPECT_EQ(reason_of(queue_building(context, {Building::kGarden, place.at(100, 0)})),
            "nothing_there");
  EXPECT_EQ(reason_of(queue_building(context, {Building::kGarden, {{-5, -5}}})), "nothing_there");
  EXPECT_EQ(reason_of(assign_role(context, "Nobody", play::Role::kBuilder)), "unknown_name");
  EXPECT_EQ(reason_of(assign_role(context, "", play::Role::kBuilder)), "unknown_name");
  EXPECT_EQ(reason_of(mark_clearings(context, place.middle, 1)), "nothing_there");
  EXPECT_EQ(reason_of(mark_clearings(context, {}, 2'000'000'000)), "over_limit");
  EXPECT_EQ(reason_of(mark_clearings(context, {}, -1)), "bad_argument");
  EXPECT_EQ(reason_of(spare_forest(context)), "nothing_there");
  EXPECT_EQ(message_of(call_revel(context)), "A revel needs a feast hall and a composition.");
  EXPECT_TRUE(*place == before);

  for (int i = 0; i < 10; ++i) must(queue_building(context, {Building::kGarden}));
  EXPECT_EQ(reason_of(queue_building(context, {Building::kGarden})), "over_limit");
  EXPECT_EQ(reason_of(cancel_building(context, 11)), "bad_argument");
  must(assign_role(context, text::ascii_lower(place.settler().name.substr(0, 1)),
                   play::Role::kComposer));
  EXPECT_EQ(place.settler().role, play::Role::kComposer);
}

TEST(Composing, TakesFiftyTicksLessTwiceTheSkillAndAtLeastThirty) {
  const auto ticks_for = [](int music, std::string_view more = "") {
    auto place = TestSettlement::under("clear", 0, 5, more);
    auto& settler = place.settler();
    settler.skills[Skill::kMusic] = music;
    settler.task = {Activity::kComposing, settler.position};
    const int ticks = ticks_to_finish(place, settler);
    EXPECT_EQ(settler.experience[Skill::kMusic], music < 10 ? ticks : 0);
    EXPECT_EQ(place->compositions.size(), 1);
    return ticks;
  };
  EXPECT_EQ(ticks_for(1), 48);
  EXPECT_EQ(ticks_for(6), 38);
  EXPECT_EQ(ticks_for(10), 30);
  EXPECT_EQ(ticks_for(10, "music.ticks_saved_per_level = 4"), 30);
}

TEST(Composing, NeedsAWorkshopAndInspirationAndTakesDepthFromMorale) {
  auto roofless = TestSettlement::under("clear", 0, 5, "settlement.costs.workshop.seeds = 1");
  roofless.run(500);
  EXPECT_TRUE(roofless->compositions.empty());
  auto uninspired = TestSettlement::under("clear", 0, 5, "music.inspiration_needed = 100");
  uninspired.run(500);
  EXPECT_EQ(uninspired.context().count(Building::kWorkshop), 1);
  EXPECT_TRUE(uninspired->compositions.empty());

  auto place = TestSettlement::under();
  auto& settler = place.settler();
  for (const int morale : {44, 56}) {
    settler.morale = morale;
    settler.skills[Skill::kMusic] = 10;
    while (!compose(place.context(), settler)) {
    }
  }
  EXPECT_EQ(place->compositions[1].depth, place->compositions[0].depth + 4);
}

// A ditch that cuts the west of the clearing off along x = -2, but for any gap that a test leaves.
void dig_ditch(TestSettlement& place, int depth, int ice = 0, int snow = 0) {
  for (int south = -15; south < 15; ++south) place.flood(place.at(-2, south), depth, ice, snow);
}

settlement::Trail walk(TestSettlement& place, terrain::TilePos from, terrain::TilePos to) {
  place.settler().position = from;
  place.settler().task = {Activity::kStrolling, to};
  return perform_task(place, place.settler());
}

TEST(Walking, GoesSixTilesATickAndLessInSnow) {
  auto clear = TestSettlement::under();
  EXPECT_EQ(walk(clear, clear.at(1, 0), clear.at(-8, 0)).back(), clear.at(-5, 0));
  auto snowy = TestSettlement::under("snow");
  EXPECT_EQ(walk(snowy, snowy.at(1, 0), snowy.at(-8, 0)).back(), snowy.at(-4, 0));
}

TEST(Walking, WadesAtDoubleCostAndCrossesIceButNotDeepWater) {
  const auto reached = [](int depth, int ice, int snow) {
    auto place = TestSettlement::under();
    dig_ditch(place, depth, ice, snow);
    return walk(place, place.at(0, 0), place.at(-8, 0)).back().x - place.middle.x;
  };
  EXPECT_EQ(reached(30, 0, 0), -6);
  EXPECT_EQ(reached(31, 0, 0), -5);
  EXPECT_EQ(reached(80, 0, 0), -5);
  EXPECT_EQ(reached(81, 0, 0), 0);
  EXPECT_EQ(reached(81, 14, 0), 0);
  EXPECT_EQ(reached(81, 15, 0), -6);
  EXPECT_EQ(reached(81, 15, 2), -5);

  auto place = TestSettlement::under();
  dig_ditch(place, 200);
  place.flood(place.at(-2, 2), 40);
  EXPECT_THAT(walk(place, place.at(-1, 0), place.at(-3, 0)), testing::Contains(place.at(-2, 2)));
}

TEST(Walking, WhoeverAThawCutsOffSwimsBack) {
  auto place = TestSettlement::under("clear", 0, 5, "water = { evaporation = 0 }");
  for (const int east : {-2, -3, -4}) {
    for (int south = -15; south < 15; ++south) place.flood(place.at(east, south), 200);
  }
  place.settler(0).position = place.at(-5, 0);
  place.settler(1).position = place.at(-3, 0);
  place.run(10);
  EXPECT_GT(place.settler(0).position.x, place.middle.x - 2);
  EXPECT_GT(place.settler(1).position.x, place.middle.x - 2);
  EXPECT_THAT(place.story(),
              HasSubstr(place.settler(0).name + " was cut off by the water, and swam back"));
}

TEST(Settlers, SleepAtNightAndSeekShelterInAStorm) {
  auto place = TestSettlement::under();
  place.run(200);
  for (const auto& settler : place->settlers) {
    EXPECT_EQ(settler.task.activity, Activity::kResting);
    EXPECT_EQ(place.context().ground[settler.position].feature, terrain::Feature::kDwelling);
  }
  auto stormy = TestSettlement::under("storm");
  stormy.build(Building::kDwelling, -2, 2);
  stormy.run(50);
  for (const auto& settler : stormy->settlers) EXPECT_TRUE(stormy.context().is_sheltered(settler));

  auto roofless = TestSettlement::under("storm");
  roofless.run(100);
  EXPECT_EQ(roofless.context().count(Building::kDwelling), 1) << "with no shelter, they build one";
}

}  // namespace
}  // namespace almanac::test
