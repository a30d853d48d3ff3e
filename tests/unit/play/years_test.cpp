// What gives the game more than one year: tired soil, trials of their own kinds, the trader, drawn
// goals and the great work.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "client/core/chores.hpp"
#include "server/sim/game/land/crops.hpp"
#include "shared/wire/game/settlement.hpp"
#include "tests/support/town.hpp"

namespace almanac::test {
namespace {

using play::Topic;
using play::Verb;
using terrain::Building;
using terrain::Good;
using terrain::Harm;
using terrain::TilePos;
using testing::HasSubstr;
using testing::IsEmpty;

TilePos off_middle(Town& town, int east, int south) {
  return {middle_of(town.plot()).x + east, middle_of(town.plot()).y + south};
}

void put_up(Town& town, Building kind, TilePos at) {
  town.game.world.game().put(at, {.feature = feature_of(kind), .progress = 100, .goal = 100});
}

// The day before that season's trial, with two dwellings and plenty in stock.
struct TownBeforeTrial : Town {
  explicit TownBeforeTrial(int season, std::uint64_t seed = 1)
      : Town(homestead(
                 [&](config::Settings& rules) { rules.clock.start = day(8 * season) + 8 * kHour; }),
             seed) {
    put_up(*this, Building::kDwelling, off_middle(*this, 0, -2));
    put_up(*this, Building::kDwelling, off_middle(*this, -2, -2));
    stock(Good::kFood, 300);
    stock(Good::kWood, 500);
    act({Verb::kLook});
    strikes = report().trial.value().preparing.end;
    go_to(strikes - kDay);
  }
  terrain::Tile tile(int east, int south) {
    return game.world.tile(off_middle(*this, east, south));
  }

  GameTime strikes;
};

TEST(Flood, RisesOverLowFieldsAtTheHourThatItsWarningGaveAndThenGoesDown) {
  TownBeforeTrial town(0);
  town.go_to(town.strikes - 2 * kHour);
  town.game.place(*town.ann, off_middle(town, 1, 0));
  ASSERT_EQ(town.act({.verb = Verb::kPlant, .crop = "roots"}), "done");
  EXPECT_THAT(town.answer(), HasSubstr("the flood would drown it at 16:00"));
  EXPECT_THAT(town.warning(Harm::kTrial).value().text,
              HasSubstr("over the stock, 2 buildings and 1 crop"));
  const GameTime drowns = town.warning(Harm::kFlood).value().time;
  town.go_to(drowns - kInstant);
  EXPECT_FALSE(is_dead(town.tile(1, 0)));
  town.go_to(drowns);
  EXPECT_TRUE(is_dead(town.tile(1, 0)) && is_flooded(town.tile(1, 0)));
  town.go_to(town.strikes + 10 * kHour);
  EXPECT_TRUE(is_flooded(town.tile(0, 0))) << "it outlasts midnight's drainage";
  EXPECT_FALSE(is_flooded(town.tile(-5, 0)));
  EXPECT_LT(town.state().stock[Good::kFood], 150);
  town.go_to(town.strikes + 15 * kHour);
  EXPECT_FALSE(is_flooded(town.tile(0, 0)));
  EXPECT_EQ(town.state().trials_weathered, 0);
}

TEST(Flood, LeavesSiltForOneHarvestWhereNoDykeKeptItOff) {
  for (const bool is_dyked : {false, true}) {
    TownBeforeTrial town(0);
    const TilePos bed = off_middle(town, 1, 0);
    if (is_dyked) put_up(town, Building::kDyke, off_middle(town, 1, 1));
    town.game.place(*town.ann, bed);
    ASSERT_EQ(town.act({.verb = Verb::kPlant, .crop = "rye"}), "done");
    town.go_to(town.strikes + 15 * kHour);
    town.game.restart();
    town.ann = &town.game.join("Ann");
    const config::FarmingSettings& rules = town.context().rules.farming;
    const terrain::CropKind kind{.id = "beans", .food = 10};
    land::Thing ground = town.context().ground.thing(bed);
    EXPECT_EQ(ground.is_living_crop(), is_dyked);
    ground = land::sown(kind, {}, reaped(ground, rules), rules);
    EXPECT_EQ(ground.crop.value().kind.food, is_dyked ? 10 : 15);
    EXPECT_EQ(yield_percent(reaped(ground, rules).soil, "peas", rules), 100);
  }
}

TEST(Sowing, OfASlowCropSaysWhetherTheFloodComesFirst) {
  Town town(homestead([](config::Settings& rules) { rules.clock.start = day(1); }));
  town.game.place(*town.ann, off_middle(town, 1, 0));
  ASSERT_EQ(town.act({.verb = Verb::kPlant, .crop = "rye"}), "done");
  EXPECT_THAT(town.answer(), HasSubstr("days at that rate, which is after the flood"));
}

TEST(Waiting, ForAWarningThatIsDueStopsOnceAndThenPassesIt) {
  TownBeforeTrial town(0);
  town.go_to(town.strikes - kHour);
  const play::Input wait{.verb = Verb::kWait, .text = "warning"};
  EXPECT_EQ(town.act(wait), "not_needed");
  EXPECT_THAT(town.answer(), HasSubstr("The Spring Flood strikes"));
  EXPECT_EQ(town.act(wait), "done");
}

TEST(Goals, ThatWouldBeMetAtOnceAreNotDrawn) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Town town(homestead([](config::Settings& rules) { rules.clock.start = day(30); }), seed);
    town.act({.verb = Verb::kFarm, .crop = "roots"});
    town.state().seasons_lived = 3;
    town.go_to(day(32.1));
    EXPECT_EQ(town.report().goals.size(), 3);
    for (const auto& goal : town.report().goals) EXPECT_FALSE(goal.is_met) << goal.text;
  }
}

TEST(Trials, ThatLastIntoTheNextSeasonMeetTheGoalOfTheirOwn) {
  Town town(homestead([](config::Settings& rules) {
    rules.clock.start = day(13);
    game_of(rules).settlement.goals_per_season = 0;
    std::ranges::find(rules.events, "long_drought", &config::RecurringEvent::id)->on =
        config::EventDays{"summer:8"};
  }));
  put_up(town, Building::kWell, off_middle(town, 0, -2));
  town.go_to(day(18));
  EXPECT_EQ(town.state().trials_weathered, 1);
  std::string met;
  for (const auto& entry : town.entries(Topic::kGoal)) met += entry.text;
  EXPECT_THAT(met, testing::AllOf(HasSubstr("Long Drought"), Not(HasSubstr("Great Gale"))));
}

TEST(Illness, IsPutDownToBedsWhenThereIsFirewood) {
  Town town(homestead([](config::Settings& rules) {
    rules.clock.start = day(26);
    game_of(rules).trials.clear();
    game_of(rules).settlement.work[Building::kDwelling] = 100'000;
  }));
  town.stock(Good::kFood, 300);
  town.go_to(day(26.1));
  EXPECT_THAT(town.warning(Harm::kIllness).value().text, HasSubstr("Oakhollow needs beds."));
}

TEST(Flood, IsHeldOffByTheDykesThatSettlersSiteAndTakesThemAway) {
  TownBeforeTrial town(0);
  put_up(town, Building::kWell, off_middle(town, 0, 4));
  EXPECT_EQ(town.act({Verb::kBrace}), "not_needed");
  for (const char* advice : {"Build 2 dykes", "Build 1 more dyke"}) {
    EXPECT_THAT(town.report().trial.value().advice, HasSubstr(advice));
    ASSERT_EQ(town.act({.verb = Verb::kQueue, .building = Building::kDyke}), "done");
  }
  EXPECT_THAT(town.answer(), HasSubstr("hours of the builders' work"));
  EXPECT_THAT(town.report().trial.value().advice, HasSubstr("that are ordered will do"));
  town.go_to(town.strikes - kInstant);
  EXPECT_TRUE(town.report().trial.value().is_ready);
  town.go_to(town.strikes + 15 * kHour);
  EXPECT_THAT(town.entries(Topic::kDamage), IsEmpty());
  EXPECT_EQ(town.state().trials_weathered, 1);
  EXPECT_EQ(town.context().count(Building::kDyke), 0);
}

TEST(Flood, ReachesNothingThatSettlersSiteBeforeItAndCountsWhatIsBegunInItsWay) {
  TownBeforeTrial town(0);
  put_up(town, Building::kDyke, off_middle(town, -1, -1));
  for (int i = 0; i < 4; ++i)
    ASSERT_EQ(town.act({.verb = Verb::kQueue, .building = Building::kGarden}), "done");
  town.go_to(town.strikes - kHour);
  EXPECT_GE(town.report().buildings.size(), 4);
  EXPECT_TRUE(town.report().trial.value().is_ready);
  town.game.world.game().put(off_middle(town, 0, 4),
                             {.feature = terrain::Feature::kGarden, .progress = 0, .goal = 800});
  town.go_to(town.strikes - kHour / 2);
  EXPECT_THAT(town.report().trial.value().advice, HasSubstr("over 1 building. Build 1 dyke"));
}

TEST(Drought, DriesTheStreamAndDrivesSettlersAwayUnlessThereIsAWell) {
  for (const bool has_well : {false, true}) {
    TownBeforeTrial town(1);
    if (has_well) put_up(town, Building::kWell, off_middle(town, -2, 2));
    town.go_to(town.strikes + 12 * kHour);
    EXPECT_EQ(town.context().ground[town.context().ground.basin().gauge()].depth, 0);
    town.game.place(*town.ann, off_middle(town, -1, 2));
    EXPECT_EQ(town.act({Verb::kDrink}), has_well ? "done" : "nothing_there");
    town.go_to(town.strikes + 2 * kDay);
    EXPECT_GT(town.context().ground[town.context().ground.basin().gauge()].depth, 30);
    EXPECT_EQ(town.entries(Topic::kDeparture).empty(), has_well);
    EXPECT_EQ(town.state().trials_weathered, has_well ? 1 : 0);
  }
}

TEST(Gale, FellsTreesOnTheRoofsThatItNamedAndSparesOneThatIsBraced) {
  TownBeforeTrial town(2);
  town.go_to(town.strikes - 3 * kHour);
  const auto exposed = town.report().trial.value().exposed;
  ASSERT_EQ(exposed.size(), 2);
  town.game.place(*town.ann, exposed[0]);
  for (int round = 0; round < 7; ++round) ASSERT_EQ(town.act({Verb::kBrace}), "done");
  const auto sources = town.context().ground.sources().size();
  town.go_to(town.strikes + play::kTick);
  EXPECT_TRUE(is_finished(town.game.world.tile(exposed[0])));
  EXPECT_FALSE(is_finished(town.game.world.tile(exposed[1])));
  EXPECT_THAT(town.entries(Topic::kDamage).at(0).text, HasSubstr("wrecked a dwelling"));
  EXPECT_EQ(town.context().ground.sources().size(), sources + 2) << "the trees lie as deadwood";
}

TEST(Gale, IsBlamedForTheBedsThatItWouldTake) {
  TownBeforeTrial town(2);
  town.game.world.force(
      {.zone = "all", .start = town.strikes + kHour, .length = 2 * kDay, .kind = "deep_freeze"});
  town.go_to(town.strikes - kHour);
  EXPECT_THAT(town.warning(Harm::kIllness).value().text,
              HasSubstr("needs beds after the Great Gale."));
}

TEST(Gale, SendsTwoPlayersToDifferentBuildings) {
  TownBeforeTrial town(2);
  TestConnection& bo = town.game.join_as({.name = "Bo", .token_hash = "token", .beside = "Ann"});
  town.act({.verb = Verb::kInvite, .text = "Bo"});
  town.game.act(bo, {Verb::kJoin});
  town.game.place(bo, town.ann->around.self.position);
  town.go_to(town.strikes - 3 * kHour);
  town.game.act(bo, {Verb::kLook});
  EXPECT_NE(town.ann->around.route_to(client::Destination::kThreat).value().end,
            bo.around.route_to(client::Destination::kThreat).value().end);
}

TEST(Freeze, TakesWoodForEachSettlerAndDrivesOneAwayIfThereIsNone) {
  for (const int wood : {0, 200}) {
    TownBeforeTrial town(3);
    town.go_to(town.strikes - kHour);
    town.stock(Good::kWood, wood);
    town.go_to(town.strikes + kHour);
    EXPECT_TRUE(town.context().ground[town.context().ground.basin().gauge()].frozen);
    EXPECT_LT(town.state().stock[Good::kWood], 200 - 6 * 8);
    town.go_to(town.strikes + kDay);
    EXPECT_EQ(town.entries(Topic::kDeparture).empty(), wood > 0);
  }
}

TEST(Years, BringHarderTrialsAndOtherGoals) {
  Town town;
  const auto goals = [&] {
    std::set<std::string> texts;
    for (const auto& goal : town.report().goals) texts.insert(goal.text);
    return texts;
  };
  const auto first = goals();
  EXPECT_EQ(first.size(), 3);
  EXPECT_THAT(town.report().trial.value().advice, HasSubstr("rises 4 tiles"));
  town.go_to(day(31.9));
  EXPECT_THAT(town.report().trial.value().advice, HasSubstr("rises 5 tiles"));
  town.go_to(day(32.5));
  EXPECT_EQ(town.report().year, 2);
  EXPECT_EQ(goals().size(), 3);
  EXPECT_NE(goals(), first);
}

TEST(Settlers, PutUpOnlyTheirBedsAndPassOverAnOrderThatCannotBePaidFor) {
  Town town(homestead([](config::Settings& rules) {
    game_of(rules).settlement.costs[Building::kWorkshop][Good::kGlass] = 1;
  }));
  town.go_to(day(4));
  EXPECT_EQ(town.report().buildings.size(), 2);
  town.act({.verb = Verb::kQueue, .building = Building::kWorkshop});
  EXPECT_THAT(town.answer(), HasSubstr("It waits for 1 glass."));
  town.act({.verb = Verb::kQueue, .building = Building::kGarden});
  town.game.restart();
  town.game.world.advance(kHour);
  EXPECT_EQ(town.context().ground.unfinished().size(), 1);
  EXPECT_EQ(town.state().queue.size(), 1);
}

TEST(Soil, TiresOfOneCropAndIsRestedByAnother) {
  TestGame game(steady_world(0, R"(
    farming = { tire_percent = 30, max_crops = 1 }
    crops = [{ id = "a", hours = 1, food = 10 }, { id = "b", hours = 1, food = 10 }])"));
  TestConnection& ann = game.join("Ann");
  std::vector<int> harvests;
  for (const char* crop : {"a", "a", "a", "a", "b", "a"}) {
    ASSERT_EQ(game.act(ann, {.verb = Verb::kPlant, .crop = crop}), "done");
    game.world.advance(3 * kHour);
    const int before = ann.around.self.pack[Good::kFood];
    ASSERT_EQ(game.act(ann, {.verb = Verb::kHarvest, .target = ann.around.self.position}), "done");
    harvests.push_back(ann.around.self.pack[Good::kFood] - before);
  }
  EXPECT_THAT(harvests, testing::ElementsAre(10, 7, 4, 3, 10, 10));
  game.act(ann, {Verb::kPlant});
  game.place(ann, terrain::is_open_meadow);
  EXPECT_EQ(game.act(ann, {Verb::kPlant}), "over_limit");
}

TEST(OwnCrops, CanBePulledUpByTheirPlanterAndAreNotCoveredByAGreenhouse) {
  Town town;
  put_up(town, Building::kGreenhouse, off_middle(town, -3, -2));
  for (const int south : {0, 1}) {
    town.game.place(*town.ann, off_middle(town, -2, south));
    ASSERT_EQ(town.act({.verb = Verb::kPlant, .crop = "rye"}), "done");
  }
  ASSERT_EQ(town.act({Verb::kCover}), "done");
  EXPECT_THAT(town.answer(), HasSubstr("You cover the crop for"));
  ASSERT_EQ(town.act({Verb::kClear}), "done");
  const land::Thing bare = town.context().ground.thing(off_middle(town, -2, 1));
  EXPECT_FALSE(bare.crop);
  EXPECT_EQ(bare.soil, land::Soil()) << "it was no harvest";
}

TEST(Trader, ComesWhenTheReportSaysUnlessAStormShutsTheRoad) {
  Town town;
  town.game.world.force({.zone = "all", .length = 3 * kDay, .kind = "clear"});
  town.game.world.force(
      {.zone = "all", .start = day(3) + 2 * kHour, .length = kHour, .kind = "storm"});
  town.go_to(day(2.9));
  const GameTime arrives = town.report().trader.value().arrives.value();
  EXPECT_EQ(whole(arrives, kHour), whole(day(4) + 8 * kHour, kHour));
  town.go_to(arrives - kInstant);
  EXPECT_EQ(town.act({.verb = Verb::kBuy, .good = Good::kSalt}), "nothing_there");
  town.go_to(arrives);
  const play::WareReport ware = town.report().trader.value().wares.back();
  const int held = town.state().stock[ware.good];
  town.stock(Good::kFood, ware.lots * ware.price + 100);
  EXPECT_EQ(town.act({.verb = Verb::kBuy, .count = ware.lots, .good = ware.good}), "done");
  town.game.crash();
  town.ann = &town.game.join("Ann");
  EXPECT_EQ(town.state().stock[Good::kFood], 100);
  EXPECT_EQ(town.state().stock[ware.good], held + ware.lots * ware.amount);
  EXPECT_EQ(town.act({.verb = Verb::kBuy, .good = ware.good}), "not_enough");
  EXPECT_TRUE(wire::decode(wire::encode(town.report())).trader.value().is_here);
}

TEST(GreatWork, IsPaidForByStagesAndEndsWithALetter) {
  Town town(homestead([](config::Settings& rules) {
    game_of(rules).great_work.stages = {{"the base", terrain::goods_of({{Good::kGlass, 2}}), 200},
                                        {"the top", terrain::goods_of({{Good::kWood, 1}}), 200, 1}};
  }));
  const play::Input order{.verb = Verb::kQueue, .building = Building::kGreatWork};
  EXPECT_EQ(town.act(order), "not_enough");
  town.stock(Good::kGlass, 2);
  ASSERT_EQ(town.act(order), "done");
  EXPECT_EQ(
      wire::decode(wire::encode(town.report())).great_work.value().following_cost[Good::kWood], 1);
  EXPECT_EQ(town.act(order), "not_needed");
  town.go_to(day(4.5));
  EXPECT_EQ(town.report().great_work.value().percent, 50);
  EXPECT_EQ(town.act(order), "not_enough");
  EXPECT_THAT(town.answer(), HasSubstr("1 more trial"));
  town.state().trials_weathered = 1;
  ASSERT_EQ(town.act(order), "done");
  town.go_to(day(5.6));
  EXPECT_TRUE(town.report().great_work.value().is_finished());
  EXPECT_TRUE(std::ranges::any_of(town.ann->tidings, [](const play::Tidings& each) {
    return each.letter.size() > 1 && each.letter[1].starts_with("The Sky Tower is finished.");
  }));
}

TEST(Chores, GatherAWintersWoodIntoTheStockWithOneOrder) {
  Town town(homestead([](config::Settings& rules) { game_of(rules).settlement.settlers = 0; }));
  town.game.world->set_paused(false);
  town.act({Verb::kLook});
  const int before = town.state().stock[Good::kWood] + town.ann->around.self.pack[Good::kWood];
  client::Chore chore({.amount = 180}, town.ann->around);
  for (int turn = 0; turn < 5'000; ++turn) {
    const auto next = chore.next(town.ann->around);
    if (const auto* end = std::get_if<client::Chore::End>(&next)) {
      EXPECT_TRUE(end->is_done) << end->text;
      break;
    }
    const auto* step = std::get_if<client::Chore::Step>(&next);
    step != nullptr ? town.game.place(*town.ann, step->place)
                    : town.game.tick(std::chrono::seconds(5));
    if (step != nullptr && step->input) ASSERT_EQ(town.act(*step->input), "done") << town.answer();
  }
  EXPECT_GE(town.state().stock[Good::kWood], before + 180);
}

void pass_until(Town& town, GameTime end, Chance& way, bool wanders, bool is_away) {
  TestWorld& world = town.game.world;
  while (world.now() < end) {
    GameDuration step = end - world.now();
    if (wanders) step = std::min(step, kInstant + way.below(way.one_in(2) ? kHour : kDay));
    way.one_in(2) ? world.advance(step) : world.set(world.now() + step);
    if (way.one_in(2)) world.plot(town.plot());
    if (wanders && is_away && way.one_in(3)) town.game.crash();
  }
}

// Ann plays for a while and leaves; time passes; and she comes back, all at random moments.
RC_GTEST_PROP(Years, AreTheSameWatchedAdvancedSkippedOrCrashed, (std::uint64_t seed)) {
  std::vector<std::pair<settlement::SettlementState, land::PlotRecord>> outcomes;
  for (const bool wanders : {false, true}) {
    Chance plan(seed);
    Chance way(seed + 1);
    Town town(homestead([&](config::Settings& rules) {
                rules.clock.start = day(2) + plan.below(28 * kDay);
              }),
              seed);
    town.act({.verb = Verb::kFarm, .crop = "roots"});
    town.act({.verb = Verb::kQueue,
              .building = plan.one_in(2) ? Building::kDyke : Building::kGreatWork});
    TestWorld& world = town.game.world;
    for (int spell = 0; spell < 4; ++spell) {
      const bool is_away = spell % 2 == 1;
      if (is_away) town.game.restart();
      pass_until(town, world.now() + plan.below(5 * kDay), way, wanders, is_away);
      if (is_away) town.ann = &town.game.join("Ann");
    }
    world.plot(town.plot());
    outcomes.emplace_back(town.state(), town.context().ground.record()).first.told = {};
  }
  RC_ASSERT(outcomes[0] == outcomes[1]);
}

}  // namespace
}  // namespace almanac::test
