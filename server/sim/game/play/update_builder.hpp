// Builds each player's updates from the world as it stands.
#pragma once

#include <map>
#include <vector>

#include "server/sim/game/play/session.hpp"

namespace almanac::play {

// Caches the present sky until the world moves on, so that it is computed once for all who share
// it.
class SkyCache {
 public:
  explicit SkyCache(const game::Game& game) : game_(game) {}

  const sky::Sky& at(TilePos position);

 private:
  const game::Game& game_;
  std::pair<GameTime, world::SkyVersion> moment_;
  std::map<sky::ZoneCell, sky::Sky> by_zone_cell_;
  std::vector<sky::Rect> storm_areas_;
};

// It knows where the players were when it was made, so it must not outlive any of their sessions.
class UpdateBuilder {
 public:
  UpdateBuilder(game::Game& game, SkyCache& skies, const Sessions& sessions,
                Steady::time_point now);

  // Sends an update if there is anything to tell, or the heartbeat is due. Returns false if it
  // was too soon even to look.
  bool report(Session& session, const sky::Pace& pace, Steady::time_point now);

 private:
  Self describe(Session& session, const sky::Sky& sky);
  void add_news(Session& session, Steady::time_point now, Update& update);
  void add_prospects(Session& session, Steady::time_point now, Update& update);

  game::Game& game_;
  SkyCache& skies_;
  NeighbourIndex index_;
  int awake_;
  int resting_ = 0;
  std::vector<std::string> resting_names_;
};

}  // namespace almanac::play
