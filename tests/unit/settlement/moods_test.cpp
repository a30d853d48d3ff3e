#include "server/sim/game/settlement/moods.hpp"

#include <gmock/gmock.h>

#include "server/sim/game/settlement/report.hpp"
#include "server/sim/game/settlement/spirit.hpp"
#include "server/sim/game/settlement/steering.hpp"
#include "tests/support/test_settlement.hpp"

namespace almanac::test {
namespace {

using play::MoraleTier;
using play::SpiritTier;
using settlement::Mood;

using terrain::Building;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// As a client is told them: "Chilled -2 50".
std::vector<std::string> moods_of(TestSettlement& place, std::size_t settler = 0) {
  play::SettlementReport report;
  detail(place.context(), report);
  std::vector<std::string> moods;
  for (const auto& mood : report.settlers.at(settler).moods)
    moods.push_back(fmt::format("{} {} {}", mood.label, mood.value, mood.ticks_left));
  return moods;
}

// Of a settler in the open, and of one in shelter.
using Both = std::pair<std::vector<std::string>, std::vector<std::string>>;

Both felt_under(std::string_view state, double heat = 0, int music = 1) {
  auto place = TestSettlement::under(state, heat);
  place.settler(0).position = place.at(-4, 0);
  place.settler(1).position = place.build(Building::kDwelling, 0, 2);
  place.settler(0).skills[settlement::Skill::kMusic] =
      place.settler(1).skills[settlement::Skill::kMusic] = music;
  feel_weather(place.context());
  return {moods_of(place, 0), moods_of(place, 1)};
}

TEST(Moods, FollowTheWeather) {
  EXPECT_EQ(felt_under("clear"), Both());
  EXPECT_EQ(felt_under("rain"), Both({"Caught in rain -1 50"}, {}));
  EXPECT_EQ(felt_under("snow"), Both({"Snow-covered landscape 2 50"}, {}));
  EXPECT_EQ(felt_under("storm"),
            Both({"Sheltering from storm 0 50"}, {"Sheltering from storm 0 50"}));
  EXPECT_EQ(felt_under("fog", 0, 5), Both());
  EXPECT_EQ(felt_under("fog", 0, 6), Both({"Mysterious fog 1 50"}, {"Mysterious fog 1 50"}));
  EXPECT_EQ(felt_under("clear", -0.7), Both({"Chilled -2 50"}, {}));
  EXPECT_EQ(felt_under("clear", 0.7),
            Both({"Parched -3 50", "Sweltering -1 50"}, {"Sweltering -1 50"}));
}

TEST(Moods, AreRefreshedAndNeverStacked) {
  auto place = TestSettlement::under("rain");
  place.run(3);
  EXPECT_THAT(moods_of(place), Contains("Caught in rain -1 50").Times(1));
  int sum = 50;
  for (const auto& felt : place.settler().moods.values) sum += felt.value;
  EXPECT_EQ(place.settler().morale, sum);
  EXPECT_EQ(sum, 50 + 2 - 1 - 3) << "spring, the rain and a night outdoors";
}

std::vector<std::string> moods_on(int day, int ticks = 1) {
  auto place = TestSettlement::under("clear", 0, day, "moods.slept_outdoors.ticks = 0");
  place.run(ticks);
  return moods_of(place);
}

TEST(Moods, FollowTheSeasons) {
  EXPECT_THAT(moods_on(0), ElementsAre("First Spring 3 50", "Spring Awakening 2 100"));
  EXPECT_THAT(moods_on(30), ElementsAre("First Summer 3 50", "Summer Vigor 1 100"));
  EXPECT_THAT(moods_on(60), ElementsAre("First Autumn 3 50", "Autumn Melancholy -1 100"));
  EXPECT_THAT(moods_on(90), ElementsAre("First Winter 3 50", "Winter Reflection 0 100"));
  EXPECT_THAT(moods_on(1), ElementsAre("Spring Awakening 2 100"));
  EXPECT_THAT(moods_on(26), ElementsAre("Spring Awakening 2 100"));
  for (const int day : {27, 28, 29})
    EXPECT_THAT(moods_on(day), ElementsAre("Spring Awakening 2 100", "Season's End -1 30"));
  EXPECT_THAT(moods_on(0, 50), Contains("First Spring 3 1"));
  EXPECT_THAT(moods_on(0, 51), Not(Contains(HasSubstr("First"))));
  EXPECT_THAT(moods_on(1, 101), Contains("Spring Awakening 2 100"));
  EXPECT_THAT(moods_on(29, 101), Not(Contains(HasSubstr("Spring"))));
}

TEST(Moods, TheSouthHasItsOwnSeasons) {
  TestSettlement place(settings_of("weather.latitude = -40\nworld_clock.start = \"0d\""));
  place.run(1);
  EXPECT_THAT(moods_of(place), Contains("First Autumn 3 50"));
}

TEST(Moods, TheFirstStepIntoAncientForestAwesOnce) {
  auto place = TestSettlement::under();
  place.lay(terrain::Terrain::kAncientForest, place.at(-1, 0));
  auto& settler = place.settler();
  const auto cross = [&] {
    settler.position = place.at(0, 0);
    settler.task = {settlement::Activity::kStrolling, place.at(-2, 0)};
    settlement::Trail trail;
    perform_task(place.context(), settler, trail);
  };
  cross();
  EXPECT_THAT(moods_of(place), ElementsAre("Awed by ancient grove 2 200"));
  settler.moods = {};
  cross();
  EXPECT_THAT(moods_of(place), IsEmpty());
}

TEST(Moods, UnmetNeedsLowerMorale) {
  auto place = TestSettlement::under();
  auto& settler = place.settler();
  settler.rest = settler.sustenance = settler.beauty = 19;
  feel_needs(place.context());
  add_up_morale(place.context());
  EXPECT_THAT(moods_of(place), ElementsAre("Starving -8 10", "Hungry -6 10", "Exhausted -4 10",
                                           "Drab surroundings -3 10"));
  EXPECT_EQ(settler.morale, 29);
}

TEST(Morale, ChangesTierWithHysteresis) {
  auto place = TestSettlement::under();
  const auto tier_at = [&](int morale) {
    place.settler().moods[Mood::kMerryRevel] = {static_cast<std::int16_t>(morale - 50), 10};
    add_up_morale(place.context());
    return place.settler().tier;
  };
  using enum MoraleTier;
  for (const auto [morale, tier] : {std::pair{55, kNormal},
                                    {56, kInspired},
                                    {54, kInspired},
                                    {53, kNormal},
                                    {46, kNormal},
                                    {45, kStressed},
                                    {47, kStressed},
                                    {48, kNormal},
                                    {37, kStressed},
                                    {36, kBreaking},
                                    {38, kBreaking},
                                    {39, kStressed}}) {
    EXPECT_EQ(tier_at(morale), tier) << morale;
  }
}

TEST(Spirit, HasFourTiers) {
  using enum SpiritTier;
  for (const auto [level, tier] : {std::pair{0, kHarmony},
                                   {20, kHarmony},
                                   {21, kTension},
                                   {50, kTension},
                                   {51, kDispleasure},
                                   {75, kDispleasure},
                                   {76, kAnger},
                                   {100, kAnger}}) {
    EXPECT_EQ(settlement::tier_of_spirit(level, {}), tier) << level;
  }
}

TEST(Spirit, IsRousedByClearingAndMoreInSpring) {
  for (const auto [day, added] : {std::pair{5, 7}, {35, 5}, {65, 5}, {95, 5}}) {
    auto place = TestSettlement::under(
        "clear", 0, day,
        "settlement = { stock = {}, stock_goal = {}, costs.dwelling.seeds = 1 "
        "}\nspirit.dawn_calm = { spring = 0, summer = 0, autumn = 0 }");
    must(mark_clearings(place.context(), std::nullopt, 2));
    const auto marked = place->clearings;
    place.run(100);
    EXPECT_EQ(place->spirit, 2 * added) << day;
    EXPECT_EQ(place->stock[terrain::Good::kWood], 2 * 3);
    EXPECT_THAT(place->clearings, IsEmpty());
    for (const auto tile : marked) EXPECT_TRUE(is_open_meadow(place.context().ground[tile]));
  }
}

TEST(Spirit, IsCalmedByDawnsAndGardensButNotInWinter) {
  for (const auto [day, by_dawn, by_garden] :
       {std::tuple{5, 1, 2}, {35, 2, 1}, {65, 1, 1}, {95, 0, 0}}) {
    auto place = TestSettlement::under("clear", 0, day, "settlement.settlers = 0");
    place->spirit = 100;
    place.run(24);
    EXPECT_EQ(place->spirit, 100);
    place.run(1);
    EXPECT_EQ(place->spirit, 100 - by_dawn);
    place.build(Building::kGarden, -2, 2);
    place.build(Building::kGarden, -2, -2);
    place.run(100);
    EXPECT_EQ(place->spirit, 100 - 2 * by_dawn - 2 * by_garden);
  }
}

TEST(Spirit, CostsMoraleInItsUpperTiersUnlessDormant) {
  const auto cost = [](int level, int day) {
    auto place =
        TestSettlement::under("clear", 0, day,
                              "moods = { slept_outdoors.ticks = 0, spring_awakening.ticks = "
                              "0, winter_reflection.ticks = 0 }");
    place->spirit = level;
    place.run(1);
    return std::pair(place.settler().morale, spirit_cost(place.context()));
  };
  EXPECT_EQ(cost(50, 5), std::pair(50, std::string()));
  EXPECT_EQ(cost(51, 5), std::pair(47, std::string("morale -3, foraging 50%")));
  EXPECT_EQ(cost(76, 5),
            std::pair(43, std::string("morale -7, foraging 50%, no beauty in the forest")));
  EXPECT_EQ(cost(100, 95), std::pair(50, std::string()));
}

}  // namespace
}  // namespace almanac::test
