// What a settlement has at stake: winter, fields, trials and goals; and sleep, letters and
// milestones. These are the rules of worlds that release 0.2.0 began.
#include <gmock/gmock.h>

#include "client/core/keys.hpp"
#include "client/core/settlement_text.hpp"
#include "server/sim/game/state/settlements.hpp"
#include "shared/game/config/world_file.hpp"
#include "shared/wire/game/settlement.hpp"
#include "tests/support/town.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Topic;
using play::Verb;
using terrain::Building;
using terrain::Good;
using terrain::Harm;
using testing::Contains;
using testing::HasSubstr;

std::string with_a_hard_winter() {
  return old_homestead(
      [](config::Settings& rules) { game_of(rules).hardship.firewood = sky::Micro(3); });
}

TEST(Winter, NeglectBringsWarningsThenIllnessThenDeparturesAtTheTimesThatTheyGave) {
  Town town(with_a_hard_winter());
  std::map<Harm, play::Threat> first;
  for (int hour = 3 * 24; hour < 32 * 24; hour += 6) {
    town.go_to(kFirstMoment + hour * kHour);
    for (const auto& warning : town.ann->around.prospects.warnings)
      first.emplace(warning.harm, warning);
  }
  for (const auto& [harm, topic] : {std::pair{Harm::kColdHearths, Topic::kCold},
                                    {Harm::kIllness, Topic::kIllness},
                                    {Harm::kDeparture, Topic::kDeparture}}) {
    ASSERT_TRUE(first.contains(harm)) << sky::name(harm);
    EXPECT_THAT(town.entries(topic),
                Contains(testing::Field(&play::ChronicleEntry::time, first[harm].time - kInstant)));
  }
  EXPECT_THAT(
      first[Harm::kDeparture].text,
      testing::MatchesRegex(".* will leave Oakhollow .*06:00, for want of (food|firewood)."));
  EXPECT_LE(3 * town.state().season.departures,
            town.state().population() + town.state().season.departures);
}

TEST(Winter, ThreeAlwaysStay) {
  Town town(old_homestead(
      [](config::Settings& rules) { game_of(rules).hardship.firewood = sky::Micro(50); }));
  for (int year = 1; year <= 4; ++year) {
    town.game.world.advance(32 * kDay);
    EXPECT_GE(town.state().population(), 3);
  }
  EXPECT_EQ(town.state().population(), 3);
  const auto before = town.state();
  town.game.restart();
  EXPECT_EQ(town.state().settlers, before.settlers);
}

TEST(Winter, TheProvisionsThatItIsSaidToTakeAreWhatItTakes) {
  Town town(old_homestead([](config::Settings& rules) {
    game_of(rules).trials.clear();
    game_of(rules).settlement.stock_goal = {};
    game_of(rules).revels.least_settlers = 64;
  }));
  town.go_to(day(15));
  EXPECT_FALSE(town.report().provisions);
  town.stock(Good::kFood, 500);
  town.stock(Good::kWood, 500);
  town.go_to(day(24));
  const play::Provisions needed = town.report().provisions.value();
  town.stock(Good::kFood, needed.food_needed / 2);
  town.stock(Good::kWood, 0);
  town.act({Verb::kLook});
  EXPECT_THAT(client::describe(town.report().provisions.value()),
              testing::MatchesRegex("Food for [34] of 8 days, firewood for 0"));

  town.stock(Good::kFood, needed.food_needed);
  town.stock(Good::kWood, needed.firewood_needed + 5);
  town.go_to(day(32));
  EXPECT_NEAR(town.state().stock[Good::kWood], 5, 3);
  EXPECT_LT(town.state().stock[Good::kFood], 15);
  EXPECT_THAT(town.entries(Topic::kIllness), testing::IsEmpty());
}

TEST(Winter, ThoseWhoLeaveReachAFriendsTownADayLater) {
  Town town(with_a_hard_winter());
  town.add_friend();
  town.go_to(day(34));
  const auto left = town.entries(Topic::kDeparture);
  ASSERT_FALSE(left.empty());
  EXPECT_THAT(left[0].text, HasSubstr("left for Bowick"));
  const std::string arrival = town.state().departures[0].name + " came from Oakhollow";
  EXPECT_THAT(
      town.entries(Topic::kNewcomer, 1),
      Contains(testing::AllOf(testing::Field(&play::ChronicleEntry::text, HasSubstr(arrival)),
                              testing::Field(&play::ChronicleEntry::time, left[0].time + kDay))));
}

// In one move, or in many with looks and crashes between them.
void pass_ten_days(Town& town, Chance& chance, bool wanders) {
  TestWorld& world = town.game.world;
  for (const GameTime end = world.now() + 10 * kDay; world.now() < end;) {
    GameDuration step = end - world.now();
    if (wanders)
      step = std::min(step, kInstant + chance.below(chance.one_in(2) ? kHour : 3 * kDay));
    chance.one_in(2) ? world.advance(step) : world.set(world.now() + step);
    if (chance.one_in(2)) world.plot(town.plot(chance.one_in(2) ? 1 : 0));
    if (chance.one_in(3)) world.game().settlement_sims().foresight_on(town.plot());
    if (wanders && chance.one_in(4)) town.game.crash();
  }
}

class Stakes : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seeds, Stakes, testing::Range<std::uint64_t>(1, 9));

TEST_P(Stakes, AreTheSameWatchedAdvancedSkippedOrCrashed) {
  const std::uint64_t seed = GetParam();
  Chance chance(seed);
  const auto rules = old_homestead([&](config::Settings& settings) {
    settings.clock.start = day(18) + chance.below(6 * kDay);
    game_of(settings).hardship.firewood = sky::Micro(3);
  });
  const std::string crop = chance.among(std::array{"greens", "grain", "roots"});
  std::vector<std::vector<std::pair<settlement::SettlementState, land::PlotRecord>>> outcomes;
  for (const bool wanders : {false, true}) {
    Town town(rules, seed);
    town.add_friend();
    ASSERT_EQ(town.act({.verb = Verb::kFarm, .crop = crop}), "done");
    ASSERT_EQ(town.act({.verb = Verb::kPlant, .crop = crop}), "done");
    town.game.restart();
    pass_ten_days(town, chance, wanders);
    TestWorld& world = town.game.world;
    auto& outcome = outcomes.emplace_back();
    for (const std::size_t number : {0U, 1U}) {
      world.plot(town.plot(number));
      outcome.emplace_back(town.state(number), town.context(number).ground.record());
    }
  }
  EXPECT_GT(outcomes[0][0].first.last_departure() + outcomes[0][1].first.last_departure(), 0);
  EXPECT_TRUE(outcomes[0] == outcomes[1]);
}

TEST(Fields, SettlersSowAndHarvestThemUntilTheyLieFallow) {
  Town town(old_homestead());
  EXPECT_EQ(town.act({.verb = Verb::kFarm, .count = 25, .crop = "roots"}), "over_limit");
  ASSERT_EQ(town.act({.verb = Verb::kFarm, .crop = "roots"}), "done");
  EXPECT_EQ(town.answer(), "The settlers sow roots in 9 fields, with 9 seeds in stock.");
  town.go_to(day(6));
  EXPECT_GE(town.state().season.harvest, 18);
  EXPECT_FALSE(town.entries(Topic::kHarvest).empty());
  EXPECT_TRUE(town.report().goals.at(1).is_met);
  ASSERT_EQ(town.act({Verb::kFallow}), "done");
  const int harvest = town.state().season.harvest;
  town.go_to(day(7.9));
  EXPECT_EQ(town.state().season.harvest, harvest);

  Town old("");
  EXPECT_EQ(old.act({Verb::kFarm}), "not_needed");
}

TEST(Trials, DamageEachBuildingThatIsNotBracedAndTheSettlersRepairIt) {
  Town town(old_homestead());
  const play::TrialReport trial = town.report().trial.value();
  EXPECT_EQ(trial.name, "the Spring Flood");
  town.go_to(trial.preparing.start - kHour);
  const int buildings = town.report().trial.value().buildings;
  EXPECT_EQ(town.warning(Harm::kTrial).value().text,
            fmt::format("The Spring Flood strikes Oakhollow at 16:00. It would damage {} "
                        "buildings. Brace each with 1 stone, in the 6 hours before it.",
                        buildings));
  town.game.place(*town.ann, town.report().buildings.at(0).position);
  EXPECT_EQ(town.act({Verb::kBrace}), "not_needed");

  town.go_to(trial.preparing.start);
  town.stock(Good::kStone, 1);
  for (int round = 0; round < 6; ++round) ASSERT_EQ(town.act({Verb::kBrace}), "done");
  EXPECT_EQ(town.state().stock[Good::kStone], 0);
  EXPECT_EQ(town.ann->around.here().condition, terrain::Condition::kBraced);
  EXPECT_EQ(town.warning(Harm::kTrial).value().count, buildings - 1);
  town.go_to(trial.preparing.end + play::kTick);
  EXPECT_THAT(
      town.entries(Topic::kDamage).at(0).text,
      HasSubstr(fmt::format("damaged {} of {} buildings, and cost", buildings - 1, buildings)));
  EXPECT_EQ(town.report().trial.value().buildings, 1);
  town.go_to(trial.preparing.end + 2 * kDay);
  EXPECT_EQ(std::ssize(town.entries(Topic::kRepair)), buildings - 1);
  EXPECT_EQ(town.entries(Topic::kDamage).size(), 1);
}

TEST(Trials, OneThatAnOperatorForcesAwayNeitherWarnsNorStrikes) {
  Town town(old_homestead());
  const Interval preparing = town.report().trial.value().preparing;
  town.game.world.force({.zone = "all", .start = preparing.start, .length = 2 * kDay});
  town.go_to(preparing.start);
  EXPECT_FALSE(town.warning(Harm::kTrial));
  town.go_to(preparing.end + kDay);
  EXPECT_THAT(town.entries(Topic::kDamage), testing::IsEmpty());
}

TEST(Goals, UnlockABuildingForGood) {
  Town town(old_homestead());
  const play::Input order{.verb = Verb::kQueue, .building = Building::kGranary};
  EXPECT_EQ(town.act(order), "not_enough");
  EXPECT_EQ(town.answer(), "A goal of summer unlocks the granary: \"Stock 120 food\".");
  town.go_to(day(8.2));
  town.stock(Good::kFood, 130);
  town.go_to(day(8.3));
  EXPECT_TRUE(town.report().goals.at(0).is_met);
  town.go_to(day(17));
  town.game.restart();
  town.ann = &town.game.join("Ann");
  EXPECT_EQ(town.act(order), "done");
  EXPECT_EQ(wire::decode(wire::encode(town.report())).locked, town.report().locked);

  Town old("");
  EXPECT_EQ(old.act(order), "unknown_name");
  EXPECT_FALSE(old.ann->around.terms.offered[Building::kGranary]);
}

TEST(Goals, AreNotAskedForOnceTheirTrialOrFestivalHasPassed) {
  Town town(old_homestead([](config::Settings& rules) {
    rules.clock.start = day(24);
    game_of(rules).settlement.settlers = 0;
  }));
  const auto asks_for = [&](std::string_view words) {
    return std::ranges::any_of(town.report().goals, [&](const play::GoalReport& goal) {
      return goal.text.find(words) != std::string::npos;
    });
  };
  const GameTime strikes = town.report().trial.value().preparing.end;
  const GameTime festival_ends = town.report().next_festival.window.end;
  for (GameTime now = day(24) + kHour / 2; now < day(32); now += 3 * kHour) {
    town.go_to(now);
    EXPECT_EQ(asks_for("Deep Freeze"), now < strikes);
    EXPECT_EQ(asks_for("Stillness Vigil"), now < festival_ends);
    EXPECT_TRUE(asks_for("Harvest"));
  }
}

TEST(Goals, EachBuildingThatTheyUnlockDoesWhatItsRowSays) {
  const auto with = [](std::optional<Building> building, const std::string& sky,
                       const std::function<int(Town&)>& figure) {
    Town town(
        old_homestead([](config::Settings& rules) { game_of(rules).settlement.settlers = 0; }));
    town.game.world.force({.zone = "all", .length = 5 * kDay, .kind = sky});
    const terrain::TilePos at = town.ann->around.self.position;
    if (building)
      town.game.world.game().put({at.x + 2, at.y},
                                 {.feature = feature_of(*building), .progress = 100, .goal = 100});
    town.act({.verb = Verb::kPlant, .crop = "grain"});
    town.go_to(town.game.world.now() + 2 * kDay);
    return figure(town);
  };
  const auto food = [](Town& town) { return town.state().stock[Good::kFood]; };
  const auto is_dead = [](Town& town) { return terrain::is_dead(town.ann->around.here()) ? 1 : 0; };
  const auto hours = [](Town& town) { return town.ann->around.prospects.forecast_hours; };
  EXPECT_EQ(with({}, "clear", food), 38);
  EXPECT_EQ(with(Building::kGranary, "clear", food), 40);
  EXPECT_EQ(with({}, "deep_freeze", is_dead), 1);
  EXPECT_EQ(with(Building::kGreenhouse, "deep_freeze", is_dead), 0);
  EXPECT_EQ(with({}, "clear", hours), 36);
  EXPECT_EQ(with(Building::kWeatherStation, "clear", hours), 72);
  const auto dryness = [](Town& town) {
    return town.context().ground.thing(town.ann->around.self.position).crop.value().dry_hours;
  };
  EXPECT_GT(with({}, "drought", dryness), 0);
  EXPECT_EQ(with(Building::kWell, "drought", dryness), 0);
}

TEST(Sleep, IsForTheNightAndDrainsNeedsAtHalfTheRate) {
  TestGame game(steady_world(0, "play = { sleeps_by_day = false, rest_drain = 0.5 }"));
  TestConnection& ann = game.join("Ann");
  EXPECT_EQ(game.act(ann, {Verb::kSleep}), "not_needed");
  game.world.set(game.world.now() + 13 * kHour);
  ASSERT_EQ(game.act(ann, {Verb::kSleep}), "done");
  game.tick();
  EXPECT_EQ(into(game.world.now(), kDay), 6 * kHour);
  EXPECT_NEAR(ann.around.self.thirst, 70 - 100.0 * 9 / 18 / 2, 0.01);
}

TEST(Snow, ThatLiesSlowsAPlayerByUpToHalf) {
  const auto step_after = [](std::string_view rule, GameDuration snowing) {
    TestGame game(steady_world(-2, rule));
    game.world.force({.zone = "all", .state = sky::State::kSnow, .length = snowing});
    game.world.advance(snowing + kHour);
    return game.join("Ann").around.self.gait.step;
  };
  EXPECT_EQ(step_after("", 3 * kDay), 167ms);
  EXPECT_EQ(step_after("play.snow_halves_speed_cm = 5", 3 * kDay), 333ms);
  EXPECT_THAT(step_after("play.snow_halves_speed_cm = 5", 5 * kHour),
              testing::AllOf(testing::Gt(170ms), testing::Lt(330ms)));
}

TEST(Letters, TellOfTheAbsenceItsBestAndWorstTheHelpTheWeatherAndOneRequest) {
  Town town(old_homestead());
  town.game.restart();
  TestConnection& bo = town.game.join_as({.name = "Bo", .token_hash = "token", .beside = "Ann"});
  ASSERT_EQ(town.game.act(bo, {.verb = Verb::kStore, .count = 3, .good = Good::kFood}), "done");
  town.game.world.advance(7 * kDay);
  const auto letter = town.game.join("Ann").tidings.at(0).letter;
  ASSERT_EQ(letter.size(), 6);
  EXPECT_EQ(letter[0], "Dear Ann,");
  EXPECT_THAT(
      letter[1],
      testing::MatchesRegex(
          "You have been gone 7 days. The best of it: .* The worst: the Spring Flood damaged .*"));
  EXPECT_EQ(letter[2], "We had help: Bo left a gift of 3 food.");
  EXPECT_THAT(letter[3], HasSubstr("We expect the Long Drought in "));
  EXPECT_THAT(letter[4], testing::StartsWith("We ask one thing of you. "));
  town.game.restart();
  for (const auto& tidings : town.game.join("Ann").tidings)
    EXPECT_THAT(tidings.letter, testing::IsEmpty());
}

TEST(Milestones, OutliveTheChronicleInAnOldWorldWhereSongsAreFolded) {
  Town town("settlement.stock.wood = 60\nsettlers.sustenance_ticks = 2");
  for (int year = 0; year < 9; ++year) town.game.world.advance(120 * kDay);
  town.game.restart();
  town.ann = &town.game.join("Ann");
  town.act({Verb::kLook});
  const play::SettlementReport& report = town.report();
  ASSERT_GT(raw(report.chronicle.back().number), std::ssize(report.chronicle)) << "some are gone";
  const auto lines = client::describe_chronicle(report, town.game.world.view().calendar());
  const auto count = [&](std::string_view words) {
    return std::ranges::count_if(
        lines, [&](const std::string& line) { return line.find(words) != std::string::npos; });
  };
  EXPECT_EQ(lines.front(), "Spring 1, year 1: 6 settlers came to the glade.");
  EXPECT_GE(count("winter was lean: most went hungry on "), 9);
  EXPECT_GT(count("pieces of music were composed"), 0);
  EXPECT_LT(5 * count("composed"), std::ssize(lines));
}

TEST(Hints, SayThatSettlersAreHungryAndNotThatTheyWorkByThemselves) {
  Town town(steady_world());
  town.game.player(*town.ann).deeds.values.fill(true);
  town.game.player(*town.ann).deeds[play::Deed::kSteered] = false;
  const auto hint = [&] {
    town.act({Verb::kLook});
    return client::hint(town.ann->around, {}, client::key_controls()).text;
  };
  EXPECT_THAT(hint(), HasSubstr("work by themselves"));
  for (settlement::Settler& settler : town.state().settlers) settler.sustenance = 30;
  town.stock(Good::kFood, 0);
  EXPECT_THAT(hint(), testing::StartsWith("6 of Oakhollow's 6 settlers are going hungry."));
}

TEST(StakesRules, NameWhatIsWrongInTheirTables) {
  for (const auto& [toml, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"[[crops]]\nid = 'a'\n[[crops]]\nid = 'A'", "used twice"},
           {"[[crops]]\nid = 'a'\ngrows_above_c = 9\ngrows_below_c = 5", "above grows_above_c"},
           {"[[trials]]\nevent = 'flood'\nname = 'Flood'", "no event with weather"},
           {"[[finds]]\ngood = 'berries'", "only mushrooms, salt and glass"},
           {"[[finds]]\ngood = 'salt'\nbiome = 'dessert'", "desert"},
           {"[[finds]]\ngood = 'salt'\nweather = 'drouht'", "drought"},
           {"[[goals]]\nseason = 'spring'\ntext = 'x'\nmeasure = 'stock'", "good"},
           {"[[trader.wares]]\ngood = 'food'", "paid in food"},
           {"trader.wares = [{ good = 'salt' }, { good = 'salt' }]", "listed twice"},
           {"[[great_work.stages]]\nwork = 5", "name"},
           {"hardship.leave_ticks = 5", "ill_ticks"},
           {"play.start_biomes = ['moon']", "no biome is called"}}) {
    const auto read = config::read_world(toml, "w.toml");
    ASSERT_FALSE(read) << toml;
    EXPECT_THAT(read.error().message, HasSubstr(complaint));
  }

  EXPECT_EQ(settings_of(homestead()), must(config::load_preset("homestead")));
}

}  // namespace
}  // namespace almanac::test
