#include "server/sim/game/settlement/revels.hpp"

#include <gmock/gmock.h>

#include "server/sim/game/settlement/steering.hpp"
#include "tests/support/test_settlement.hpp"

namespace almanac::test {
namespace {

using play::RevelPhase;
using settlement::ActiveMood;
using settlement::Mood;
using terrain::Building;
using terrain::Good;
using testing::HasSubstr;

// They build nothing and gather nothing by themselves.
constexpr std::string_view kIdle =
    "settlement = { stock = { food = 50 }, stock_goal = {}, costs.dwelling.seeds = 1 }";

void prepare(TestSettlement& place, const std::vector<int>& depths = {5}) {
  place.build(Building::kFeastHall, -2, 2);
  for (const int depth : depths) place->compositions.push_back({"Air", "Nobody", depth});
}

int finish_revel(TestSettlement& place) {
  int ticks = 0;
  for (; place->revel; ++ticks) place.run(1);
  return ticks;
}

TEST(Revels, NeedAHallAPieceFiveSettlersAndFood) {
  auto place = TestSettlement::under("clear", 0, 5, kIdle);
  place->stock[Good::kFood] = 4;
  place->settlers.resize(4);
  EXPECT_EQ(revel_needs(place.context()),
            "a feast hall, a composition, 5 settlers and 1 more food");
  prepare(place);
  place->stock[Good::kFood] = 5;
  place->settlers.push_back(place.settler());
  for (const auto season : {sky::Season::kSpring, sky::Season::kSummer, sky::Season::kAutumn})
    EXPECT_EQ(revel_needs(place.context(season)), "");
  EXPECT_EQ(revel_needs(place.context(sky::Season::kWinter)), "10 more food");
}

TEST(Revels, AreFourHundredTicksApart) {
  auto place = TestSettlement::under("clear", 0, 1, kIdle);
  prepare(place);
  must(call_revel(place.context()));
  EXPECT_EQ(reason_of(call_revel(place.context())), "not_needed");
  finish_revel(place);
  place.run(399);
  EXPECT_EQ(message_of(call_revel(place.context())), "A revel needs a pause of 1h more.");
  place.run(1);
  EXPECT_EQ(reason_of(call_revel(place.context())), "accepted");
}

TEST(Revels, TakeFiveTicksToGatherFiveAPieceAndFiveAfter) {
  auto place = TestSettlement::under("clear", 0, 5, kIdle);
  prepare(place, {5, 5});
  must(call_revel(place.context()));
  EXPECT_EQ(place->stock[Good::kFood], 50 - 6);
  std::map<RevelPhase, int> ticks;
  for (; place->revel; place.run(1)) {
    ++ticks[*revel_phase(place.context())];
    if (revel_phase(place.context()) != RevelPhase::kPerformance) continue;
    for (const auto& guest : place->settlers)
      EXPECT_LE(steps_between(guest.position, place.at(-2, 2)), 2);
  }
  EXPECT_EQ(ticks, (std::map<RevelPhase, int>{{RevelPhase::kGathering, 5},
                                              {RevelPhase::kPerformance, 10},
                                              {RevelPhase::kAftermath, 5}}));
  EXPECT_EQ(place.settler().moods[Mood::kSparseFeast], ActiveMood());
  EXPECT_EQ(place.settler().moods[Mood::kMerryRevel], (ActiveMood{3, 200}));
}

TEST(Revels, WithTooLittleFoodAreSparseAndDrawNobody) {
  auto place = TestSettlement::under("clear", 0, 5, kIdle);
  prepare(place, {10, 10, 10});
  place.build(Building::kDwelling, 0, -2);
  place.build(Building::kDwelling, -2, -2);
  place->stock[Good::kFood] = 5;
  must(call_revel(place.context()));
  EXPECT_EQ(place->stock[Good::kFood], 0);
  EXPECT_EQ(place.settler(5).moods[Mood::kSparseFeast], (ActiveMood{-3, 100}));
  finish_revel(place);
  EXPECT_EQ(place->population(), 6);
}

TEST(Revels, AFineOneDrawsNewcomersAsFarAsDwellingsAllow) {
  const auto population_after = [](const std::vector<int>& depths, int dwellings) {
    auto place =
        TestSettlement::under("clear", 0, 5, std::string(kIdle) + "\nrevels.newcomers = 3");
    prepare(place, depths);
    for (int i = 0; i < dwellings; ++i) place.build(Building::kDwelling, -i, -2);
    must(call_revel(place.context()));
    finish_revel(place);
    return place->population();
  };
  EXPECT_EQ(population_after({5, 5, 5}, 3), 6);
  EXPECT_EQ(population_after({5, 5, 6}, 3), 9);
  EXPECT_EQ(population_after({5, 5, 6}, 2), 8);
  EXPECT_EQ(population_after({5, 5, 6}, 1), 6);
}

TEST(Anchors, AreTheFiveDaysInTheMiddleOfEachSeason) {
  const auto next = [](int day, int days_per_season) {
    TestSettlement place(settings_of(fmt::format(
        "world_clock = {{ start = \"{}d\", days_per_season = {} }}", day, days_per_season)));
    const auto anchor = next_festival(place.context());
    return fmt::format("{} {}-{}", anchor.name, whole(anchor.window.start, kDay),
                       whole(anchor.window.end, kDay) - 1);
  };
  EXPECT_EQ(next(0, 25), "Awakening Revel 10-14");
  EXPECT_EQ(next(14, 25), "Awakening Revel 10-14");
  EXPECT_EQ(next(15, 25), "Radiance Festival 35-39");
  EXPECT_EQ(next(50, 25), "Harvest Gathering 60-64");
  EXPECT_EQ(next(75, 25), "Stillness Vigil 85-89");
  EXPECT_EQ(next(99, 25), "Awakening Revel 110-114");
  EXPECT_EQ(next(0, 30), "Awakening Revel 13-17");
  EXPECT_EQ(next(2, 2), "Radiance Festival 2-3");
}

TEST(Anchors, AreMournedWhenTheirWindowClosesWithNoRevel) {
  for (const auto [day, mood, label] :
       {std::tuple{17, Mood::kMissedAwakeningRevel, "Missed Awakening Revel"},
        {47, Mood::kMissedRadianceFestival, "Missed Radiance Festival"},
        {77, Mood::kMissedHarvestGathering, "Missed Harvest Gathering"},
        {107, Mood::kMissedStillnessVigil, "Missed Stillness Vigil"}}) {
    auto place = TestSettlement::under("clear", 0, day, kIdle);
    place.run(99);
    EXPECT_EQ(place.settler().moods[mood], ActiveMood());
    place.run(1);
    EXPECT_EQ(place.settler().moods[mood], (ActiveMood{-2, 150}));
    EXPECT_EQ(facts_of(mood).label, label);
    EXPECT_THAT(place.story(), HasSubstr("was missed, for want of a feast hall and a composition"));
  }
}

TEST(Anchors, AreKeptByAnyRevelInTheWindow) {
  auto called = TestSettlement::under("clear", 0, 17, kIdle);
  prepare(called);
  must(call_revel(called.context()));
  called.run(200);
  auto alone = TestSettlement::under("clear", 0, 12, kIdle);
  prepare(alone);
  alone.run(100);
  EXPECT_EQ(alone->revels_held, 0);
  alone.run(600);
  for (auto* place : {&called, &alone}) {
    EXPECT_EQ(
        std::tuple((*place)->revels_held, (*place)->festivals_kept, (*place)->festivals_missed),
        std::tuple(1, 1, 0));
  }
}

TEST(Chronicle, KeepsItsLatestTwoHundredEntriesAndItsMilestones) {
  auto place = TestSettlement::under();
  for (int i = 2; i <= 250; ++i) place.context().note("entry {}", i);
  EXPECT_EQ(place->chronicle.size(), 201);
  EXPECT_EQ(place->chronicle[0].text, "6 settlers came to the glade");
  EXPECT_EQ(place->chronicle[1].text, "entry 51");
  EXPECT_EQ(raw(place->last_entry()), 250);
}

}  // namespace
}  // namespace almanac::test
