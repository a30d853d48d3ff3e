// Alerts for named places: one before each spell of the weather that a place asks about, and
// another event if that stops being true. Any step size gives the same events. Owned by the world's
// thread.
#pragma once

#include <deque>
#include <set>
#include <vector>

#include "server/sim/sky/view.hpp"

namespace almanac::world {

class Alerts {
 public:
  struct News {
    std::vector<sky::Event> events;  // in order of time
    std::vector<Record> records;
  };

  explicit Alerts(AlertsByPlace sent) : sent_(std::move(sent)) {}

  // How far one bounded slice of run() may go from now.
  GameTime limit_slice(GameTime now) const;

  // What falls due up to `reached`, under a timeline that has not changed.
  News run(const View& view, GameTime reached);

  // These give what differs now: after any change or jump, after one to the overrides of these
  // zones alone, and after one to the clock's pace.
  News review(const View& view);
  News review(const View& view, const std::set<sky::ZoneId>& zones);
  News follow_pace(const View& view);

  // Time that is lived again has its alerts again.
  News forget();

 private:
  struct Watch {
    const sky::NamedPlace* place;
    std::vector<sky::Kind> kinds;  // of its alerts
    std::vector<SentAlert>* sent;
  };

  // Places that have one sky, and so share one reading of it.
  struct Site {
    sky::ResolvedPlace where;
    sky::ZoneId zone;
    std::string zone_id;  // as events spell it
    std::vector<Watch> watches;
    std::deque<sky::Spell> ahead;  // from the last check
    GameTime next_check;
  };

  struct Check;

  void check(const View& view, std::size_t number, GameTime time, News& news);

  AlertsByPlace sent_;
  std::shared_ptr<const WorldRevision> rules_;  // which the watches point into
  std::vector<Site> sites_;
  std::set<std::pair<GameTime, std::size_t>> next_checks_;
  double game_ms_per_second_ = 0;  // at which real warnings were last reckoned
};

}  // namespace almanac::world
