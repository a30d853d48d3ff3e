#include "tests/support/test_world.hpp"

#include "server/sim/sky/real_clock.hpp"
#include "server/sim/sky/reload.hpp"
#include "server/sim/sky/startup.hpp"

namespace almanac::test {
namespace {

constexpr std::size_t kKeptEvents = 1'000'000;

}  // namespace

TestWorld::TestWorld(config::Settings rules, std::uint64_t seed)
    : settings(std::move(rules)), database(game::new_world("test", Seed{seed}, settings, utc)) {
  restart();
}

void TestWorld::run(std::chrono::nanoseconds real) {
  utc += std::chrono::floor<std::chrono::milliseconds>(real);
  const GameTime target = begin_tick(**this, {utc, real});
  if (view().clock.move) {
    finish_move();
  } else {
    while (!(*this)->simulate_toward(target)) {
    }
  }
  end_tick(**this);
  if (simulation_->has_changes()) commit();
}

void TestWorld::advance(GameDuration length) { carry_out(plan_advance(view(), length)); }

void TestWorld::set(GameTime target) { carry_out(plan_set(view(), target, true)); }

sky::Override TestWorld::force(const world::Force& command) {
  auto record = must(world::force(**this, author, command));
  commit();
  return record;
}

void TestWorld::clear(const world::ClearTarget& target) {
  must(world::clear(**this, author, target));
  commit();
}

void TestWorld::reload(config::Settings rules) {
  auto plan = must(plan_reload(view(), rules));
  must(world::reload(**this, author, plan));
  settings = std::move(rules);
  commit();
}

void TestWorld::commit() { database.commit(simulation_->take_changes(), kKeptEvents); }

void TestWorld::restart(std::chrono::milliseconds downtime) {
  utc += downtime;
  simulation_ = must(game::start(database.load_world(), {settings, utc}));
  finish_move();
}

std::vector<sky::Event> TestWorld::events() { return database.load_events(kKeptEvents); }

std::vector<sky::Event> TestWorld::events(sky::EventKind kind) {
  auto all = events();
  std::erase_if(all, [&](const sky::Event& event) { return event.kind != kind; });
  return all;
}

std::string TestWorld::audit_log() {
  std::string lines;
  for (const auto& entry : database.load_audit(0, kKeptEvents))
    lines.insert(0, entry.action + ": " + entry.detail + "\n");
  return lines;
}

void TestWorld::carry_out(const Result<world::MovePlan>& plan) {
  begin_move(**this, author, must(plan));
  finish_move();
}

void TestWorld::finish_move() {
  commit();
  while (!(*this)->continue_move()) commit();
  commit();
}

}  // namespace almanac::test
