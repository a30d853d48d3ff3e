#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "server/sim/game/settlement/steering.hpp"
#include "server/sim/game/state/settlements.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using play::Verb;
using terrain::Building;
using testing::HasSubstr;

config::Settings short_years() {
  auto settings = config::built_in_world();
  settings.clock.calendar = sky::Calendar(8);
  settings.clock.start = day(2.3);
  return settings;
}

terrain::PlotId found(TestWorld& world, const std::string& name, sky::Position near = {660, 495}) {
  const auto plot = must(game::settle(world.game(), {name, near})).plot;
  world.commit();
  return plot;
}

using SettlementAndPlot = std::pair<settlement::SettlementState, land::PlotRecord>;

std::vector<SettlementAndPlot> state_of(TestWorld& world) {
  std::vector<SettlementAndPlot> all;
  for (std::size_t i = 0; i < world.game().settlements().size(); ++i) {
    const auto plot = world.game().settlements()[i].plot;
    world.plot(plot);
    const auto& sim = world.game().settlement_sims().on(plot);
    all.emplace_back(sim.state(), sim.ground().record());
  }
  return all;
}

// Each way of getting to `target`, with looks and crashes on the way.
void wander_to(TestWorld& world, GameTime target, Chance& chance) {
  while (world.now() < target) {
    const GameDuration step = std::min(
        target - world.now(), kInstant + chance.below(chance.one_in(2) ? kHour : 4 * kDay));
    const auto way = chance.below(4);
    if (way == 0) world.advance(step);
    if (way == 1) world.set(world.now() + step);
    for (const GameTime end = world.now() + step; way >= 2 && !world->simulate_toward(end);) {
    }
    if (chance.one_in(3)) state_of(world);
    if (chance.one_in(4)) world.game().checkpoint(1);
    if (chance.one_in(2)) world.commit();
    if (chance.one_in(6)) world.restart();
  }
}

TEST(Settlements, AreTheSameAfterAYearInOneStepUnevenStepsOrSkipped) {
  std::vector<std::vector<SettlementAndPlot>> outcomes;
  for (int way = 0; way < 3; ++way) {
    TestWorld world;
    found(world, "Plain");
    found(world, "Tundra", {600, 60});
    const GameTime target = world.now() + 120 * kDay;
    Chance chance(1);
    if (way == 0) world.advance(120 * kDay);
    if (way == 1) world.set(target);
    if (way == 2) wander_to(world, target, chance);
    outcomes.push_back(state_of(world));
  }
  EXPECT_EQ(outcomes[0][0].first.age, 12'000);
  EXPECT_GE(outcomes[0][0].first.festivals_kept, 3);
  EXPECT_TRUE(outcomes[0] == outcomes[1]);
  EXPECT_TRUE(outcomes[0] == outcomes[2]);
}

TEST(Settlements, TakeTheirMoodsAndFestivalsFromWhatEachSeasonIsLike) {
  TestWorld world(must(config::load_preset("archipelago")));
  const auto plot = found(world, "Kiteside");
  world.advance(119 * kDay);
  world.set(must(parse_moment("wet:1 noon", world.view().time_context())));
  world.game().checkpoint(1);
  world.commit();
  world.restart();
  const auto& state = world.game().settlement_sims().on(plot).state();
  EXPECT_GT(state.settlers.at(0).moods[config::Mood::kSpringAwakening].ticks_left, 0);
  EXPECT_GT(state.settlers.at(0).moods[config::Mood::kFirstSpring].ticks_left, 0);
  EXPECT_EQ(state.festivals_kept + state.festivals_missed, 3);
  std::string story;
  for (const auto& entry : state.chronicle)
    story += entry.named_season().id + ": " + entry.text + "\n";
  EXPECT_THAT(story, HasSubstr("wet: The Rains came, to "));
  EXPECT_THAT(story, HasSubstr("dry: the Radiance Festival was "));
  EXPECT_THAT(story, testing::Not(HasSubstr("snow")));
}

RC_GTEST_PROP(Settlements, AreTheSameHoweverTheTimeBetweenChangesGoesBy, (std::uint64_t seed)) {
  Chance changes(seed);
  auto first_rules = changes.one_in(2) ? short_years() : made_world(seed, changes);
  // A skip of over a year leaves a gap, on purpose.
  if (first_rules.clock.calendar.longest_year() < 4 * kDay) first_rules = short_years();
  first_rules = with_made_fronts(first_rules, changes);
  TestWorld straight(first_rules, seed);
  TestWorld broken(first_rules, seed);
  Chance ways(seed + 1);
  const sky::Position near{static_cast<double>(changes.below(1280)),
                           static_cast<double>(changes.below(960))};
  const auto plot = found(straight, "Here", near);
  found(broken, "Here", near);
  for (int round = 0; round < 3; ++round) {
    const GameTime target =
        straight.now() +
        changes.below(std::min(6 * kDay, first_rules.clock.calendar.longest_year()));
    straight.advance(target - straight.now());
    wander_to(broken, target, ways);
    const auto kind = changes.below(5);
    const auto state = changes.among(sky::kAll<sky::State>);
    const GameTime back = std::max(kFirstMoment, target - changes.below(9 * kDay));
    for (TestWorld* world : {&straight, &broken}) {
      if (kind == 0) world->force({.zone = "all", .state = state, .length = 2 * kDay});
      if (kind == 3)
        world->force({.length = kDay, .kind = "storm", .course = world::Course{near, 200, {}, 20}});
      if (kind == 1) world->set(back);
      if (kind == 2) {
        auto rules = world->settings;
        game_of(rules).settlers.meal += 7;
        rules.sky.weather.fronts =
            rules.sky.weather.fronts ? std::nullopt : std::optional(sky::FrontRules());
        game_of(rules).water.bearing_ice = 3;
        rules.sky.weather.freezing_threshold = rules.sky.weather.thaw_threshold = sky::Micro(1);
        world->reload(rules);
      }
      if (kind < 3) continue;
      must(mark_clearings(world->game().settlement_sims().context_on(plot), {}, 3));
      must(queue_building(world->game().settlement_sims().context_on(plot), {Building::kGarden}));
      world->game().save(plot);
      world->commit();
    }
  }
  straight.advance(2 * kDay);
  broken.restart();
  wander_to(broken, straight.now(), ways);
  RC_ASSERT(state_of(straight) == state_of(broken));
}

TEST(Settlements, LiveOnlyTheLastYearOfALongSkipAndKeepTheirAgeInARewind) {
  TestWorld world(short_years());
  const auto plot = found(world, "Here");
  world.set(world.now() + 1'000'000 * kDay);
  EXPECT_EQ(world.game().settlement_sims().on(plot).state().age, 3'200);
  const auto before = state_of(world)[0].first;
  world.set(day(1));
  world.restart();
  EXPECT_EQ(state_of(world)[0].first.settlers, before.settlers);
  world.advance(kDay);
  EXPECT_EQ(world.game().settlement_sims().on(plot).state().age, 3'300);
}

TEST(Settlements, ASkipGoesInSlicesShowsProgressAndIsFinishedByARestart) {
  TestWorld world(short_years());
  for (int i = 0; i < 10; ++i) found(world, fmt::format("Number {}", i));
  const GameTime target = world.now() + 20 * kDay;
  begin_move(*world, world.author, must(plan_set(world.view(), target, false)));
  std::vector<double> progress;
  for (int i = 0; i < 3; ++i) {
    ASSERT_FALSE(world->continue_move());
    progress.push_back(world.view().move_progress);
  }
  EXPECT_THAT(progress, testing::ElementsAre(0.1, 0.2, 0.3));
  EXPECT_EQ(world.view().pace().game_ms_per_second, 0);
  world.game().checkpoint(2);
  world.commit();
  world.restart();
  EXPECT_EQ(world.now(), target);
  EXPECT_EQ(world.events(sky::EventKind::kSkip).size(), 1);
  for (std::size_t i = 0; i < 10; ++i)
    EXPECT_EQ(world.game().settlement_sims()[i].state().age, 2'000);
}

TEST(Settlements, AllOmitTheSameTimeWhenASkipIsCancelledAndKeepItThroughARestart) {
  TestWorld world(short_years());
  for (int i = 0; i < 10; ++i) found(world, fmt::format("Number {}", i));
  const GameTime target = world.now() + 20 * kDay;
  begin_move(*world, world.author, must(plan_set(world.view(), target, false)));
  for (int i = 0; i < 3; ++i) ASSERT_FALSE(world->continue_move());
  const GameDuration omitted = must(cancel_move(*world, world.author)).omitted;
  while (!world->continue_move()) {
  }
  world.commit();
  EXPECT_EQ(world.now(), target);
  EXPECT_GT(omitted, 10 * kDay);
  const auto lived = state_of(world);
  for (const auto& [state, plot] : lived) EXPECT_EQ(state.age, (20 * kDay - omitted) / play::kTick);
  world.restart();
  EXPECT_TRUE(state_of(world) == lived);
}

TEST(Settlements, AfterACancelledAdvanceAreAsIfItHadBeenThatShort) {
  TestWorld cancelled;
  TestWorld brief;
  for (TestWorld* world : {&cancelled, &brief}) found(*world, "Here");
  const GameTime start = cancelled.now();
  begin_move(*cancelled, cancelled.author, must(plan_advance(cancelled.view(), 120 * kDay)));
  while (cancelled.now() < start + kDay) ASSERT_FALSE(cancelled->continue_move());
  EXPECT_EQ(must(cancel_move(*cancelled, cancelled.author)).destination, start + 120 * kDay);
  cancelled.commit();
  cancelled.restart();
  ASSERT_LT(cancelled.now(), start + 120 * kDay);
  brief.advance(cancelled.now() - start);
  EXPECT_TRUE(state_of(cancelled) == state_of(brief));
  EXPECT_EQ(cancelled.events(), brief.events());
  EXPECT_EQ(reason_of(cancel_move(*cancelled, cancelled.author)), "not_needed");
}

TestConnection& settle(TestGame& game, const std::string& name) {
  TestConnection& connection = game.join(name);
  EXPECT_EQ(game.act(connection, {.verb = Verb::kFound, .text = name + "holt"}), "done");
  return connection;
}

TEST(Owners, SeeTheirSettlersWalkAndSteerThemFromAnywhere) {
  TestGame game;
  TestConnection& wren = settle(game, "Wren");
  EXPECT_EQ(wren.around.settlers.size(), 6);
  game.world.advance(play::kTick);
  game.tick(std::chrono::seconds(1));
  EXPECT_TRUE(std::ranges::any_of(wren.around.settlers,
                                  [](const auto& seen) { return seen.path.size() > 2; }));

  game.place(wren, terrain::TilePos{10, 10});
  EXPECT_TRUE(wren.around.settlers.empty());
  EXPECT_EQ(game.act(wren, {.verb = Verb::kQueue, .building = Building::kGarden}), "done");
  EXPECT_EQ(game.act(wren, {.verb = Verb::kQueue}), "bad_argument");
  EXPECT_EQ(game.act(wren, {.verb = Verb::kAssign,
                            .text = wren.around.settlement->settlers[0].name,
                            .role = play::Role::kComposer}),
            "done");
  EXPECT_EQ(game.act(wren, {.verb = Verb::kMark, .count = 2}), "done");
  game.restart();
  const auto& home = *game.join("Wren").around.settlement;
  EXPECT_EQ(std::tuple(home.queue.size(), home.settlers[0].role, home.clearings.size()),
            std::tuple(1, play::Role::kComposer, 2));
}

TEST(Owners, AloneGiveOrdersAndGetReports) {
  TestGame game;
  TestConnection& wren = settle(game, "Wren");
  TestConnection& guest = game.join("Guest");
  game.place(guest, game.player(wren).position);
  EXPECT_EQ(guest.around.settlers.size(), 6);
  for (const Verb verb :
       {Verb::kQueue, Verb::kUnqueue, Verb::kAssign, Verb::kMark, Verb::kUnmark, Verb::kRevel})
    EXPECT_EQ(game.act(guest, {.verb = verb, .building = Building::kGarden}), "not_yours");
  EXPECT_FALSE(guest.around.settlement);
  EXPECT_TRUE(guest.tidings.empty());
}

TEST(Owners, AreToldOnceWhatHappenedWhileTheyWereAway) {
  TestGame game;
  game.game->leave(settle(game, "Wren"));
  game.world.advance(100 * kDay);
  game.restart();
  TestConnection& back = game.join("Wren");
  ASSERT_EQ(back.tidings.size(), 1);
  EXPECT_TRUE(back.tidings[0].while_away);
  std::string story;
  for (const auto& entry : back.tidings[0].entries) story += entry.text + "\n";
  EXPECT_THAT(story, HasSubstr("the stream froze"));
  EXPECT_THAT(story, testing::Not(HasSubstr("came to the glade")));
  game.world.game().checkpoint(1);
  game.restart();
  EXPECT_TRUE(game.join("Wren").tidings.empty());
}

TEST(Players, RouseTheSpiritWhenTheyClearForest) {
  TestGame game;
  TestConnection& wren = settle(game, "Wren");
  game.place(wren, terrain::is_clearable);
  EXPECT_EQ(game.act(wren, {Verb::kClear}), "done");
  EXPECT_EQ(wren.around.settlement->spirit, 7);
}

TEST(Players, WalkOnIceAndSwimOutAfterAThaw) {
  TestGame game(steady_world(-2, "[world_clock]\nstart = \"10d\"\n"));
  TestConnection& wren = game.join("Wren");
  const auto is_deep = [&](terrain::TilePos at) { return game.world.tile(at).depth > 80; };
  terrain::TilePos middle = game.player(wren).position;
  while (!is_deep(middle) || !is_deep({middle.x + 1, middle.y}))
    middle = {middle.x < 900 ? middle.x + 1 : 400, middle.y + middle.x / 900};
  const play::Input east{.verb = Verb::kStep, .direction = terrain::Direction::kEast};
  game.place(wren, middle);
  EXPECT_TRUE(wren.around.here().frozen);
  EXPECT_FALSE(wren.around.self.gait.swims);
  EXPECT_EQ(game.act(wren, east), "done");

  game.world.reload(settings_of(steady_world(0, "[world_clock]\nstart = \"10d\"\n")));
  game.world.advance(8 * kDay);
  game.place(wren, middle);
  EXPECT_FALSE(wren.around.here().frozen);
  EXPECT_TRUE(wren.around.self.gait.swims);
  EXPECT_EQ(game.act(wren, east), "done");
  game.place(wren, terrain::is_open_meadow);
  EXPECT_FALSE(wren.around.self.gait.swims);
}

}  // namespace
}  // namespace almanac::test
