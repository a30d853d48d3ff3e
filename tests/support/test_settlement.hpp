// One settlement on a timeline, with no world around it.
#pragma once

#include "server/sim/game/land/land.hpp"
#include "server/sim/game/settlement/settlement_sim.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {

class TestSettlement {
 public:
  // The settlement is founded at the world's start, in the glade in the middle of the map.
  explicit TestSettlement(config::Settings rules, std::uint64_t seed = 1);

  // A settlement under constant weather and heat, starting at midnight on the given day.
  static TestSettlement under(std::string_view state = "clear", double heat = 0, int day = 5,
                              std::string_view more = "");

  void run(int ticks);

  // The tick context for now. The overload pretends that it is the first day of `season`.
  settlement::TickContext context() { return sim->at(history, now); }
  settlement::TickContext context(sky::Season season);

  settlement::SettlementState& operator*() { return context().settlement; }
  settlement::SettlementState* operator->() { return &context().settlement; }
  settlement::Settler& settler(std::size_t number = 0) {
    return context().settlement.settlers.at(number);
  }

  terrain::TilePos at(int east, int south) const { return {middle.x + east, middle.y + south}; }
  terrain::TilePos build(terrain::Building kind, int east, int south);
  void lay(terrain::Terrain terrain, terrain::TilePos position);
  void flood(terrain::TilePos position, int depth, int ice = 0, int snow = 0);

  // The entries of the chronicle, a line each.
  std::string story();

  const config::Settings settings;
  const sky::Timeline timeline;
  const settlement::History history;
  const terrain::TilePos middle;
  GameTime now;
  land::Land land;
  std::optional<settlement::SettlementSim> sim;
};

}  // namespace almanac::test
