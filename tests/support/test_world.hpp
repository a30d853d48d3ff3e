// A world on real SQLite, with both of its clocks stepped by hand.
#pragma once

#include "server/sim/game/state/simulation.hpp"
#include "server/sim/sky/clock_commands.hpp"
#include "server/sim/sky/weather_commands.hpp"
#include "server/storage/database/database.hpp"
#include "shared/game/config/world_file.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {

class TestWorld {
 public:
  explicit TestWorld(config::Settings rules = config::built_in_world(), std::uint64_t seed = 1);

  world::World& operator*() { return simulation_->world(); }
  world::World* operator->() { return &simulation_->world(); }
  game::Game& game() { return simulation_->game(); }
  game::Simulation& simulation() { return *simulation_; }
  const world::View& view() const { return simulation_->world().view(); }
  GameTime now() const { return view().now(); }
  sky::Sky sky(const std::string& zone = "default") const { return sky(zone, now()); }
  sky::Sky sky(const std::string& zone, GameTime time) const {
    return sky_of(*view().timeline, zone, time);
  }

  // The land as it is now. Looking at it brings it up to date.
  terrain::Tile tile(terrain::TilePos at) { return game().land().tile(at, game().moment()); }
  land::Thing thing(terrain::TilePos at) { return game().land().thing(at, game().moment()); }
  const land::Plot& plot(terrain::PlotId id) { return game().land().plot(id, game().moment()); }

  // Advances real time; to set the machine's clock instead, change `utc`. Like the engine, this
  // commits only if something happened.
  void run(std::chrono::nanoseconds real);

  // Each of these commits.
  void advance(GameDuration length);
  void set(GameTime target);
  sky::Override force(const world::Force& command);
  void clear(const world::ClearTarget& target);
  void reload(config::Settings rules);
  void commit();

  // Forgets whatever was not committed, as a crash would.
  void restart(std::chrono::milliseconds downtime = {});

  // The events that have been committed.
  std::vector<sky::Event> events();
  std::vector<sky::Event> events(sky::EventKind kind);
  // A line for each committed entry, the oldest first.
  std::string audit_log();

  const world::Author author{"tester"};
  config::Settings settings;
  UtcTime utc = utc_time(1'800'000'000'000 / kDay.count() * kDay.count());  // a midnight
  storage::Database database;

 private:
  void carry_out(const Result<world::MovePlan>& plan);
  void finish_move();

  std::unique_ptr<game::Simulation> simulation_;
};

}  // namespace almanac::test
