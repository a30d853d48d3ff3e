// Builds each player's updates from the world as it stands at one instant.
#pragma once

#include <map>
#include <vector>

#include "server/play/session.hpp"

namespace almanac::play {

// The sky where each player stands, worked out once a zone.
class Skies {
 public:
  explicit Skies(const world::View& view) : view_(view) {}

  const sky::Sky& at(TilePos position);

 private:
  const world::View& view_;
  std::map<const sky::Zone*, sky::Sky> by_zone_;
};

class Reporter {
 public:
  Reporter(world::World& world, Skies& skies, const sky::Pace& pace,
           std::vector<const Session*> everyone, int awake);

  // Sends an update if there is anything to tell, or the heartbeat is due.
  void report(Session& session, Steady::time_point now);

 private:
  // What every update holds in full.
  Update survey(Session& session, const sky::Sky& sky);
  Self describe(Session& session, const sky::Sky& sky);
  std::vector<OtherPlayer> others_in_sight(const Session& session, int sight) const;

  world::World& world_;
  Skies& skies_;
  const sky::Pace pace_;
  std::vector<const Session*> west_to_east_;
  const int awake_;
  const int resting_;
};

}  // namespace almanac::play
