// Simulates a settlement and its plot, one tick at a time. A tick uses the sky and the rules of its
// own last instant, so any step size gives the same result. Owned by the world's thread.
#pragma once

#include <functional>

#include "server/sim/game/settlement/emigration.hpp"
#include "server/sim/game/settlement/work.hpp"

namespace almanac::settlement {

// The timeline, and the game's settings in each of its revisions.
struct History {
  const sky::Timeline& timeline;
  std::function<const config::GameSettings&(RevisionId)> settings_of;
  DeparturesOf departures_of;
};

class SettlementSim {
 public:
  // `record` must belong to a settled plot, and must outlive this object.
  SettlementSim(SettlementState settlement, const land::Generated& made, land::PlotRecord& record,
                const History& history);

  const SettlementState& state() const { return state_; }
  const Ground& ground() const { return ground_; }
  const std::vector<Trail>& trails() const { return trails_; }  // by settler; may omit the newest

  // Gives a new settlement its first settlers and stock.
  void found(const History& history);

  bool is_behind(GameTime now) const { return next_whole(state_.at, kTick) <= now; }

  // Simulates at most `most` of the ticks that end by `now`. Returns the number simulated.
  int simulate(const History& history, GameTime now, int most);

  // A context for reading or changing the settlement between ticks. It must be caught up to `now`.
  TickContext at(const History& history, GameTime now);

  // Sets the simulated time after a rewind. The rest of the state is kept.
  void redate(GameTime now);

  // The harm that would come to the settlement and its crops during `span` if no player acted, one
  // entry for each crop, settler or building. It simulates a copy, so it cannot disagree with what
  // then happens. The settlement must be caught up to the span's start, and so must each that
  // ally_of() gives. Those are run ahead too, since their settlers may come to this one.
  using AllyOf = std::function<const SettlementSim&(play::SettlementId)>;
  std::vector<play::Threat> foresee(const History& history, Interval span,
                                    const AllyOf& ally_of) const;

 private:
  SettlementSim(const SettlementSim& other, land::PlotRecord& copy);

  void greet_dawn(const History& history, const TickContext& context);
  void tick(const History& history, GameTime end);

  // Switches to the revision in force at `time`, and returns the settlement's zone in it.
  const sky::Zone& adopt_rules(const History& history, GameTime time);

  SettlementState state_;
  Ground ground_;
  const sky::KeyedHash hash_;
  std::vector<Trail> trails_;

  RevisionId revision_{};
  const config::GameSettings* rules_ = nullptr;
  std::optional<sky::Zone> zone_;
  std::vector<play::Threat>* harms_ = nullptr;  // these two are set in a copy that runs ahead
  GameTime ahead_of_;
};

}  // namespace almanac::settlement
