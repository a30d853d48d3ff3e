// Builds each player's updates from the world as it stands at one instant.
#pragma once

#include <map>
#include <vector>

#include "server/sim/play/session.hpp"

namespace almanac::play {

// Caches the sky at one instant, so that it is computed once for all who share it.
class SkyCache {
 public:
  explicit SkyCache(const world::View& view) : view_(view) {}

  const sky::Sky& at(TilePos position);

 private:
  const world::View& view_;
  std::map<sky::Patch, sky::Sky> by_patch_;
};

class UpdateBuilder {
 public:
  UpdateBuilder(world::World& world, SkyCache& skies, const sky::Pace& pace,
                std::vector<const Session*> everyone, int awake);

  // Sends an update if there is anything to tell, or the heartbeat is due.
  void report(Session& session, Steady::time_point now);

 private:
  // Builds the parts that every update carries in full, not as changes.
  Update build_full_state(Session& session, const sky::Sky& sky);
  Self describe(Session& session, const sky::Sky& sky);
  std::vector<OtherPlayer> others_in_sight(const Session& session, int sight) const;

  world::World& world_;
  SkyCache& skies_;
  const sky::Pace pace_;
  std::vector<const Session*> west_to_east_;
  const int awake_;
  const int resting_;
};

}  // namespace almanac::play
