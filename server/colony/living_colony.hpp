// A settlement with its plot, lived forward a tick at a time. A tick reads the sky at its own last
// instant and the rules in force then, so any way of dividing the time gives the same settlement.
// Owned by the world's thread.
#pragma once

#include <functional>

#include "server/colony/work.hpp"

namespace almanac::colony {

// The timeline, and the whole settings of each of its revisions.
struct History {
  const sky::Timeline& timeline;
  std::function<const config::Settings&(RevisionId)> settings_of;
};

class LivingColony {
 public:
  // The record is a settled one, and outlives this.
  LivingColony(Colony colony, const land::Generated& made, land::PlotRecord& record,
               const History& history);

  const Colony& colony() const { return colony_; }
  const Ground& ground() const { return ground_; }
  const std::vector<Trail>& trails() const { return trails_; }  // of the first so many settlers

  // Gives a new colony its settlers and its stock.
  void found(const History& history);

  bool is_behind(GameTime now) const { return next_whole(colony_.at, kTick) <= now; }

  // Lives at most `most` of the ticks that end by `now`, and gives how many it lived.
  int live(const History& history, GameTime now, int most);

  // For reading or changing it from outside, once it is not behind.
  Life at(const History& history, GameTime now);

  // After a rewind.
  void redate(GameTime now) { colony_.at = now; }

 private:
  void tick(const History& history, GameTime end);

  // Follows the revision that is in force at that time.
  const sky::Zone& adopt_rules(const History& history, GameTime time);

  Colony colony_;
  Ground ground_;
  const sky::Dice dice_;
  std::vector<Trail> trails_;

  RevisionId revision_{};
  const config::Settings* rules_ = nullptr;
  const sky::Zone* zone_ = nullptr;
};

}  // namespace almanac::colony
