// The simulations of all settlements, which follow the clock in bounded slices of work. Reading a
// settlement first catches up that one alone. A saved settlement is a checkpoint from which the
// simulation resumes. Owned by the world's thread.
#pragma once

#include <memory>

#include "server/sim/game/land/land.hpp"
#include "server/sim/game/settlement/settlement_sim.hpp"
#include "server/sim/game/state/directory.hpp"
#include "server/sim/sky/world.hpp"

namespace almanac::game {

class SettlementSims {
 public:
  // The arguments must outlive this object. What must be saved is added to `records`.
  SettlementSims(const world::World& world, const Directory& directory, land::Land& land,
                 std::vector<Record>& records);

  // Settlements must be added in the same order as in the directory.
  void restore(settlement::SettlementState saved, terrain::PlotId plot, const land::Moment& moment);
  void found(const Settlement& settlement, const land::Moment& moment);

  // No other settlement may still have it as an ally.
  void remove(std::size_t index);

  // Simulates about `effort` ticks in total. Returns true once no settlement is behind the clock.
  // They take turns of a few days, so that a long catch-up can be stopped with all at one moment.
  bool catch_up(int effort);
  double share_caught_up() const;

  // No settlement that is behind the clock is past this moment.
  GameTime furthest_behind() const;
  void save_caught_up();

  // Does not catch the settlement up, so it may be behind the clock.
  const settlement::SettlementSim& operator[](std::size_t index) const { return all_[index]->sim; }

  // These catch the settlement up first. After changing it through its TickContext, call save().
  const settlement::SettlementSim& on(terrain::PlotId plot) {
    return caught_up(plot, view_.now()).sim;
  }
  settlement::TickContext context_on(terrain::PlotId plot) {
    return caught_up(plot, view_.now()).sim.at(history(), view_.now());
  }

  // Changes whenever the settlement does.
  std::pair<settlement::Age, std::int64_t> version_on(terrain::PlotId plot);

  // How far ahead the settlement sees the weather, and the harm that is due to it in that time.
  struct Foresight {
    int hours = 0;
    std::vector<play::Threat> harms;  // may include some from earlier in this hour
  };
  const Foresight& foresight_on(terrain::PlotId plot);

  void mark_told(terrain::PlotId plot);
  void save(terrain::PlotId plot);

  // Saves up to `most` of the settlements that have changed since their last save, round-robin.
  void checkpoint(std::size_t most);

  // Requires that every settlement is caught up, and that the land has already been rewound.
  void rewind(GameTime target);

 private:
  struct Entry {
    settlement::SettlementSim sim;
    std::int64_t edits = 0;
    settlement::Age saved_age = 0;
    play::EntryNumber saved_entry{};
    play::EntryNumber saved_told{};
    Foresight foresight;
    std::pair<std::int64_t, std::int64_t> foreseen_at{-1, 0};  // the hour, and edits_of_alliance()
    std::weak_ptr<const sky::Timeline> foreseen_on;
  };

  settlement::History history();
  Entry& caught_up(terrain::PlotId plot, GameTime now);
  std::int64_t edits_of_alliance(const Entry& entry) const;
  void write(Entry& entry);

  const world::World& world_;
  const world::View& view_ = world_.view();
  const Directory& directory_;
  land::Land& land_;
  std::vector<Record>& records_;
  std::vector<std::unique_ptr<Entry>> all_;

  GameTime round_end_ = view_.now();
  GameTime behind_since_ = view_.now();
  std::size_t next_behind_ = 0;  // settlements before this index have reached round_end_
  std::size_t next_saved_ = 0;
};

}  // namespace almanac::game
