// A world with a map of its own, through the real programs.
#include <gmock/gmock.h>

#include "shared/maps/png/png_writer.hpp"
#include "shared/sky/replica/replica.hpp"
#include "shared/wire/sky/request.hpp"
#include "tests/support/made_map.hpp"
#include "tests/support/test_relay.hpp"

namespace almanac::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto kUpATower =
    R"({"position": {"x": -905, "y": 15, "altitude_m": 302, "biome_id": "Desert"}})";
constexpr auto kInTheEast = R"({"position": {"x": 905, "y": 15}})";

// The west is a painted sea, and the east a plateau.
class OwnMap : public testing::Test {
 protected:
  std::string draw(double plateau) const {
    pictures.write("heights.png", maps::encode_png(grey_raster(20, 10, [&](double east, double) {
                     return east > 0.5 ? plateau : 0;
                   })));
    pictures.write("zones.png", maps::encode_png(sky::Raster{2, 1, 1, {{0, 0, 255}}, {1, 0}}));
    return pictures.write("world.toml", R"(
      zones = [{ id = "sea", biome = "wetland", colour = "#00f" }]
      [weather.fronts]
      [map]
      area = [-1000, -500, 2000, 1000]
      heights = "heights.png"
      height_range_m = [-500, 2000]
      zones = "zones.png")");
  }

  static bool comes_to(const rpc::Caller& caller, double altitude_m) {
    return eventually([&] {
      v1::GetSkyResponse reply;
      return !caller.call(from_json<v1::GetSkyRequest>(kInTheEast), reply) &&
             reply.sky().altitude_m() == altitude_m;
    });
  }

  Scratch pictures;
  TestNats nats;
  TestServer server{"", {"--config", draw(1), "--nats", nats.url()}};
};

TEST_F(OwnMap, IsServedWithAltitudesAndBiomesByTheServerAndItsRelays) {
  const TestRelay relay(nats.url());
  ASSERT_TRUE(relay.comes_to_serve());
  const v1::Sky tower = server.sky("--pos=-905,15,302 --biome Desert");
  EXPECT_EQ(fmt::format("{} {} {}", tower.zone_id(), tower.biome_id(), tower.altitude_m()),
            "sea desert 300");
  for (const auto& [caller, address] : {std::pair(server.world(), server.endpoints.listen),
                                        {relay.world(), relay.endpoints.listen}}) {
    EXPECT_EQ(call<v1::GetSkyResponse>(caller, kUpATower).sky().DebugString(), tower.DebugString());
    Stream<v1::WatchSkyResponse> on_the_sea(address, position_json(-905, 15));
    EXPECT_EQ(on_the_sea.next().sky().biome_id(), "wetland");
    EXPECT_EQ(Stream<v1::WatchSkyResponse>(address, kUpATower).next().sky().DebugString(),
              tower.DebugString());
    const auto sampled =
        call<v1::SampleSkyResponse>(caller, R"({"fields": ["altitude_m", "temperature_c"],
        "x": [-905, 905], "y": [15, 15], "altitude_m": [302, 7], "biome_id": ["desert", ""]})");
    EXPECT_THAT(sampled.columns(0).values(), ElementsAre(300, 10));
    EXPECT_EQ(sampled.columns(1).values(0), static_cast<float>(tower.temperature_c()));
    const auto map = call<v1::GetMapResponse>(caller, R"({"grid": {"columns": 2, "rows": 1}})");
    EXPECT_THAT(map.heights_m(), ElementsAre(-500, 2'000));
    EXPECT_THAT(map.zones(), ElementsAre(1, 0));
    const auto world = call<v1::GetWorldResponse>(caller);
    EXPECT_EQ(wire::decode(world.area()), (sky::Rect{-1'000, -500, 2'000, 1'000}));
    EXPECT_TRUE(world.has_heights() && world.has_painted_zones() && !world.play_enabled());
    EXPECT_EQ(call<v1::ListZonesResponse>(caller).zones(1).colour(), "#0000ff");
  }
  EXPECT_THAT(server.ctl_text("weather explain --pos 95,15"),
              testing::AllOf(HasSubstr("altitude of 2000 m"), HasSubstr("The wind has climbed")));

  const auto world = server.world();
  EXPECT_EQ(outcome_of<v1::GetSkyRequest>(world, R"({"position": {"biome_id": "moon"}})"),
            "INVALID_ARGUMENT unknown_name");
  for (const char* rest :
       {R"("x": [1], "y": [1], "altitude_m": [1, 2])",
        R"("x": [1], "y": [1], "altitude_m": ["NaN"])", R"("grid": {}, "altitude_m": [1])"})
    EXPECT_EQ(
        outcome_of<v1::SampleSkyRequest>(world, fmt::format(R"({{"fields": ["kind"], {}}})", rest)),
        "INVALID_ARGUMENT bad_argument");
  EXPECT_THAT(outcome_of<v1::GetMapRequest>(world, R"({"grid": {"columns": 513, "rows": 512}})"),
              HasSubstr("over_limit"));
}

TEST_F(OwnMap, KeepsItsPastThroughANewPictureAndOutlivesItsFiles) {
  TestRelay relay(nats.url());
  ASSERT_TRUE(relay.comes_to_serve());
  server.ctl_text("time set winter:9");
  const std::string then = fmt::format("--pos 905,15 --at {}ms", server.status().time().game_ms());
  const std::string lived = server.sky(then).DebugString();
  server.ctl_text("time advance 9d");
  EXPECT_FALSE(server.ctl<v1::ReloadConfigResponse>("config reload").changed());
  auto watcher = server.watch(kInTheEast);
  const auto preview = server.ctl<v1::ReloadConfigResponse>("config reload --dry-run");
  draw(0.6);
  EXPECT_NE(server.ctl<v1::ReloadConfigResponse>("config reload --dry-run").precondition(),
            preview.precondition());
  const auto reloaded = server.ctl<v1::ReloadConfigResponse>("config reload");
  EXPECT_EQ(reloaded.keys(0).key(), "map.heights");
  watcher.until([](const auto& frame) { return frame.sky().altitude_m() == 1'000; });
  EXPECT_TRUE(comes_to(relay.world(), 1'000));
  const v1::Sky now = server.sky("--pos 905,15");
  server.ctl_text("backup " + server.files.path("b.db"));
  server.ctl_text("timeline export " + server.files.path("world.timeline"));

  server.stop();
  relay.kill();
  std::filesystem::remove_all(pictures.path(""));
  std::filesystem::remove_all(server.files.path("data"));
  server.flags = {"--paused", "--nats", nats.url()};
  ASSERT_EQ(server.restore(server.files.path("b.db")).status, 0);
  server.start();
  relay.start();
  EXPECT_EQ(server.sky(then).DebugString(), lived);
  EXPECT_EQ(server.sky("--pos 905,15").DebugString(), now.DebugString());
  ASSERT_TRUE(comes_to(relay.world(), 1'000));
  EXPECT_EQ(call<v1::GetSkyResponse>(relay.world(), kInTheEast).sky().DebugString(),
            now.DebugString());
  const auto replica = must(sky::Replica::load(server.files.read("world.timeline")));
  const auto& [epoch, sequence, time, utc, pace] = replica.clock();
  const sky::Zone zone = must(replica.timeline().locate(sky::Position{905, 15}, time));
  EXPECT_EQ(wire::encode(sky_at(replica.timeline(), zone, time), pace).DebugString(),
            now.DebugString());
}

TEST_F(OwnMap, ReachesARelayInManyPartsAndIsStoredInManyPieces) {
  const TestRelay relay(nats.url());
  ASSERT_TRUE(relay.comes_to_serve());
  Chance chance(1);
  pictures.write("heights.png",
                 maps::encode_png(grey_raster(1'400, 1'400, [&](double east, double) {
                   return east > 0.9 ? 0.4 : static_cast<double>(chance.below(1'000)) / 1'000;
                 })));
  server.ctl_text("config reload");
  ASSERT_TRUE(comes_to(relay.world(), 500));
  const auto map_of = [](const rpc::Caller& caller) {
    return call<v1::GetMapResponse>(caller).SerializeAsString();
  };
  const std::string relayed = map_of(relay.world());
  server.flags = {};
  server.restart(SIGKILL);
  EXPECT_TRUE(map_of(server.world()) == relayed);
}

}  // namespace
}  // namespace almanac::test
