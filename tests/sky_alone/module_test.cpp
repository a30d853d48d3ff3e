// A world that is run with no game linked, and with a module of the test's own.
#include <gtest/gtest.h>

#include "server/sim/sky/clock_commands.hpp"
#include "server/sim/sky/reload.hpp"
#include "server/sim/sky/startup.hpp"
#include "server/sim/sky/weather_commands.hpp"

namespace almanac::test {
namespace {

// It can lag, and catches up one day at each call.
struct Diary final : world::Module {
  explicit Diary(const world::View& of) : view(of) {}

  void live_through(Interval span) override { lived += span.length(); }
  bool catch_up() override { return (at = std::min(at + kDay, view.now())) == view.now(); }
  void rewind(GameTime target) override { rewound = std::exchange(at, target) - target; }
  void save_after_move() override { saved_at = at; }

  const world::View& view;
  GameTime at = view.now();
  GameTime saved_at;
  GameDuration lived{0};
  GameDuration rewound{0};
};

class SkyAlone : public testing::Test {
 protected:
  SkyAlone() { or_throw(start_world(*world, {})); }

  void move(const Result<world::MovePlan>& plan) {
    begin_move(*world, {}, plan.value());
    while (!world->continue_move()) {
    }
  }

  const config::WorldReader reader;
  const config::Settings settings = or_throw(reader.read_preset("homestead"));
  const std::unique_ptr<world::World> world =
      restore_world(world::new_world("id", Seed{1}, settings, {}), reader);
  const world::View& view = world->view();
};

TEST_F(SkyAlone, ReadsEveryPresetButRefusesAMisspeltTable) {
  for (const auto& name : config::preset_names()) EXPECT_TRUE(reader.read_preset(name)) << name;
  const auto misspelt = reader.read("[wether]\n[play]\nanything = 1", "w.toml");
  ASSERT_FALSE(misspelt);
  EXPECT_EQ(misspelt.error().message, "w.toml:1: wether: unknown key; did you mean 'weather'?");
}

TEST_F(SkyAlone, ForcesWeatherMovesAndReloads) {
  or_throw(force(*world, {}, {.zone = "all", .state = sky::State::kFog, .length = 3 * kDay}));
  move(plan_advance(view, 2 * kDay));
  EXPECT_EQ(weather_at(*view.timeline, view.rules().zones().front(), view.now()).state(),
            sky::State::kFog);
  config::Settings other = settings;
  other.sky.weather.period_hours = 12;
  auto plan = or_throw(plan_reload(view, other));
  or_throw(reload(*world, {}, plan));
  EXPECT_EQ(view.rules().weather().period_hours, 12);
}

TEST_F(SkyAlone, CallsItsModuleToAdvanceRewindAndSave) {
  Diary diary(view);
  world->attach(diary);
  const GameTime start = view.now();
  move(plan_advance(view, 5 * kDay));
  move(plan_set(view, start + 30 * kDay, false));
  EXPECT_EQ(diary.lived, 5 * kDay) << "a skip is caught up on, and not lived through";
  EXPECT_EQ(diary.saved_at, start + 30 * kDay);
  move(plan_set(view, start + 20 * kDay, true));
  EXPECT_EQ(diary.rewound, 10 * kDay);
  EXPECT_EQ(diary.saved_at, view.now());
}

}  // namespace
}  // namespace almanac::test
