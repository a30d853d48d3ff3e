// What a world's rules say, which changes only with a reload: its calendar, its kinds of weather
// and its zones' shapes.
#pragma once

#include "client/core/calls.hpp"
#include "client/core/watched_world.hpp"

namespace almanac::v1 {
class GetWorldResponse;
}

namespace almanac::client {

class WorldFacts {
 public:
  WorldFacts(Calls& calls, WatchedWorld& watched) : calls_(calls), watched_(watched) {}

  void learn(const v1::GetWorldResponse& world);

  // Asks the server, and calls `then` with whether it answered.
  void refresh(const std::function<void(bool)>& then);

  std::string world_id;
  std::optional<sky::Calendar> calendar;
  std::map<std::string, std::string> sentences;  // how each kind begins, by its id
  sky::Rect map;
  GameDuration horizon{0};

  // In the order of ListZones, under that revision. Null until they have come.
  std::shared_ptr<const std::vector<std::string>> zone_ids;
  std::int64_t zones_revision = 0;

 private:
  struct Zones;
  void fetch_zones(const std::shared_ptr<Zones>& zones, const std::string& page_token);

  Calls& calls_;
  WatchedWorld& watched_;
  std::string version_;     // the world and the revision that were last learned
  std::string shapes_for_;  // the same for the shapes
};

}  // namespace almanac::client
