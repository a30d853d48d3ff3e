// Every settlement of a world, kept up with the clock in slices. One that is read is first caught
// up by itself, and what is saved of one is only a point to catch up from. Owned by the world's
// thread.
#pragma once

#include <deque>

#include "server/colony/living_colony.hpp"
#include "server/land/land.hpp"
#include "server/world/view.hpp"

namespace almanac::world {

using Rulesets = std::map<RevisionId, std::shared_ptr<const Ruleset>>;

class Colonies {
 public:
  // The view is the world's own, and it and the land outlive this.
  Colonies(const View& view, land::Land& land, Rulesets rulesets);

  void add_ruleset(RevisionId id, std::shared_ptr<const Ruleset> ruleset) {
    rulesets_[id] = std::move(ruleset);
  }

  // In the order of the view's settlements.
  void restore(colony::Colony saved, terrain::PlotId plot, const land::Moment& moment);
  void found(const Settlement& settlement, const land::Moment& moment);

  std::size_t size() const { return all_.size(); }

  // Lives about `effort` ticks in all; true once none is behind the clock.
  bool catch_up(int effort);
  double share_caught_up() const;

  // As far as it has lived.
  const colony::LivingColony& operator[](std::size_t index) const { return all_[index].living; }

  // These catch it up first. Whoever changes it through its Life then calls save().
  const colony::LivingColony& on(terrain::PlotId plot) {
    return caught_up(plot, view_.now()).living;
  }
  colony::Life life_on(terrain::PlotId plot) {
    return caught_up(plot, view_.now()).living.at(history(), view_.now());
  }

  // Differs whenever the settlement does.
  std::pair<colony::Age, std::int64_t> version_on(terrain::PlotId plot);

  void mark_told(terrain::PlotId plot);
  void save(terrain::PlotId plot, std::vector<Record>& records);

  // Saves up to `most` of those that have changed since they were saved, taking them in turn.
  void checkpoint(std::size_t most, std::vector<Record>& records);

  // None is behind, and the land has been rewound.
  void rewind(GameTime target, std::vector<Record>& records);

 private:
  struct Entry {
    colony::LivingColony living;
    std::int64_t edits = 0;
    colony::Age saved_age = 0;
    play::EntryNumber saved_entry{};
    play::EntryNumber saved_told{};
  };

  colony::History history() const;
  Entry& caught_up(terrain::PlotId plot, GameTime now);
  static void write(Entry& entry, std::vector<Record>& records);

  const View& view_;
  land::Land& land_;
  Rulesets rulesets_;
  std::deque<Entry> all_;

  std::int64_t goal_tick_ = -1;
  std::size_t next_behind_ = 0;  // all before it have lived up to goal_tick_
  std::size_t next_saved_ = 0;
};

}  // namespace almanac::world
