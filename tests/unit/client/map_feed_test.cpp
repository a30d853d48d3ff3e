// A player's copy of a painted map, against a real sky with no socket.
#include "client/core/map_feed.hpp"

#include <gtest/gtest.h>

#include "almanac/v1/world_service.pb.h"
#include "shared/wire/sky/map.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

class PaintedMap : public testing::Test {
 protected:
  PaintedMap() {
    auto ids = std::make_shared<std::vector<std::string>>();
    for (const sky::Zone& zone : rules.zones()) ids->push_back(zone.written_id());
    facts.zone_ids = ids;
    facts.zones_revision = raw(timeline.revisions.front().id);
    facts.map = rules.map();
    watched.has_painted_zones = true;
  }

  // Returns how many calls the feed made.
  std::size_t stand_at(sky::Position position) {
    feed.poll(position);
    const auto outgoing = calls.take_outgoing();
    for (const client::Outgoing& message : outgoing) {
      const auto& open = std::get<client::OpenCall>(message);
      v1::GetMapRequest request;
      request.ParseFromString(open.request);
      const auto reply =
          wire::answer_map<v1::GetMapResponse>(timeline.revisions[0], request.grid());
      calls.receive({open.call, calls.now(), must(reply).SerializeAsString()});
      calls.receive({open.call, calls.now(), wire::Failure{.code = "OK"}});
    }
    return outgoing.size();
  }

  const sky::Timeline timeline = timeline_of(settings_of(R"(
    map = { area = [-9000, -7000, 12000, 9000], zones = "preset:highlands" }
    zones = [{ id = "sea", biome = "wetland", colour = "#4678aa" },
             { id = "forest", biome = "forest", colour = "#508755" },
             { id = "alpine", biome = "tundra", colour = "#b4b4aa" },
             { id = "steppe", biome = "desert", colour = "#c8b478" }])"));
  const sky::CompiledSky& rules = timeline.rules_at({});
  client::Calls calls{"there:1"};
  client::WatchedWorld watched;
  client::WorldFacts facts{calls, watched};
  client::MapFeed feed{calls, watched, facts};
};

TEST_F(PaintedMap, IsExactAroundAPlayerWhoWalksAcrossIt) {
  std::set<std::string> crossed;
  std::size_t asked = 0;
  for (int x = -8'000; x < -2'000; x += 16) {
    asked += stand_at({1.0 * x, -4'000});
    for (int east = -60; east <= 60; ++east) {
      const sky::Position tile{1.0 * (x + east), -3'960};
      ASSERT_EQ(watched.zone_at(tile), rules.zone_at(tile).written_id()) << tile.x;
      crossed.insert(watched.zone_at(tile));
    }
  }
  EXPECT_GE(crossed.size(), 3U);
  EXPECT_LT(asked, 200U);
  EXPECT_EQ(watched.zone_at({-8'900, 0}), "sea");
}

TEST_F(PaintedMap, IgnoresAnotherRevisionAndRestsBeforeAskingAgain) {
  ++facts.zones_revision;
  EXPECT_EQ(stand_at({}), 2U);
  EXPECT_EQ(watched.map, nullptr);
  --facts.zones_revision;
  EXPECT_EQ(stand_at({}), 0U);
  calls.expire(calls.now() + std::chrono::seconds(3));
  EXPECT_EQ(stand_at({}), 2U);
  EXPECT_NE(watched.map, nullptr);

  watched.has_painted_zones = false;
  EXPECT_EQ(stand_at({}), 0U);
  EXPECT_EQ(watched.map, nullptr);
}

}  // namespace
}  // namespace almanac::test
