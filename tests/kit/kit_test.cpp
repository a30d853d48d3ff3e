// Only through the installed headers: a program cannot have both the kit and its own copy of the
// protos.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "almanac/client.hpp"
#include "tests/support/process.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

template <class Action>
std::string reason_thrown(Action action) {
  try {
    action();
  } catch (const kit::Error& error) {
    return error.reason();
  }
  return "nothing";
}

struct KitServer {
  explicit KitServer(Arguments own_flags = {}) : flags(std::move(own_flags)) {
    start("127.0.0.1:0");
  }

  void start(const std::string& address) {
    process.emplace(Arguments{program("almanac-server"), "--paused", "--seed", "7", "--data",
                              files.path("data"), "--listen", address, "--admin-listen",
                              admin_address} +
                    flags);
    process->await_start([&] { return process->out().ends_with('\n'); });
  }

  kit::Server local() const { return kit::Server::local(files.path("data")); }
  std::string ctl(const Arguments& words) const {
    return run(Arguments{program("almanacctl"), "--data", files.path("data")} + words).out;
  }

  std::string admin_address = "127.0.0.1:0";
  Scratch files;
  Arguments flags;
  std::optional<Process> process;
};

TEST(Kit, AFollowerHasTheServersSkyThroughForcedWeatherARewindAndARestart) {
  KitServer server({"--preset", "fronts"});
  kit::Server shard = server.local();
  shard.admin_token = server.ctl({"token", "create", "shard", "--can", "timeline"});
  const kit::Follower follower(shard);
  const kit::Position place{640, 480};
  const auto expect_same = [&](const std::string& kind_id) {
    const kit::Sky wanted = kit::Operator(server.local()).sky(place);
    EXPECT_EQ(wanted.kind_id, kind_id);
    const kit::World world = follower.wait_for(
        [&](const kit::World& each) {
          return each.clock().time == wanted.date.time &&
                 each.sky(place, each.clock().time).kind_id == kind_id;
        },
        30s);
    EXPECT_EQ(follower.now(), wanted.date.time);
    const kit::Sky sky = world.with_cache_bytes(1 << 16).sky(place, follower.now());
    EXPECT_EQ(std::tie(sky.temperature_c, sky.wind_mps, sky.snow_depth_cm, sky.forced),
              std::tie(wanted.temperature_c, wanted.wind_mps, wanted.snow_depth_cm, wanted.forced));
  };
  server.ctl({"weather", "force", "all", "storm", "--persist"});
  expect_same("storm");
  server.ctl({"time", "set", "winter:9"});
  server.ctl({"weather", "send", "snow", "--pos", "640,480", "--radius", "900", "--for", "9h"});
  server.ctl({"time", "advance", "5h"});
  expect_same("snow");
  server.ctl({"time", "set", "-3d", "--rewind"});
  expect_same("snow");

  server.admin_address = shard.admin_address;
  server.process.reset();
  EXPECT_TRUE(eventually([&] { return !follower.problem().empty(); }));
  EXPECT_TRUE(follower.world());
  server.start("127.0.0.1:0");
  server.ctl({"weather", "force", "all", "fog", "--priority", "5"});
  expect_same("fog");

  server.ctl({"timeline", "export", server.files.path("now.timeline")});
  const std::string bytes = server.files.read("now.timeline");
  EXPECT_EQ(kit::World::from_timeline(bytes).sky(place, follower.now()).kind_id, "fog");
  EXPECT_EQ(reason_thrown([&] { kit::World::from_timeline(bytes.substr(0, 99)); }), "bad_timeline");

  server.ctl({"token", "revoke", "shard"});
  EXPECT_EQ(reason_thrown([&] { follower.wait_for([](auto&) { return false; }, 30s); }), "refused");
  EXPECT_NE(follower.problem().find("revoked"), std::string::npos);
}

TEST(Kit, HasTheServersMapFromAFileAndItsSkyAtAnyAltitudeInAnyBiome) {
  const KitServer server({"--preset", "highlands"});
  server.ctl({"map", "export", "--out", server.files.path("map")});
  const std::string path = server.files.path("map/world.toml");
  const auto world = kit::World::from_file(path, 7);
  EXPECT_EQ(reason_thrown([&] { kit::World::from_text(server.files.read("map/world.toml"), 7); }),
            "bad_world_file");
  EXPECT_EQ(world.biomes(),
            (std::vector<std::string>{"alpine", "coast", "forest", "sea", "steppe"}));

  const kit::Location balloon{200, 500, 2'500, "steppe"};
  const kit::GameTime now = world.start();
  const kit::Watcher watcher(server.local(), balloon);
  const kit::Sky offline = world.sky(balloon, now);
  for (const kit::Sky& sky : {offline, kit::Operator(server.local()).sky(balloon),
                              watcher.wait_for([](const kit::Sky&) { return true; })}) {
    EXPECT_EQ(std::tie(sky.altitude_m, sky.biome_id, sky.temperature_c, sky.snow_depth_cm),
              std::tuple(2'500, "steppe", offline.temperature_c, offline.snow_depth_cm));
  }

  const std::vector<double> x{200, 900};
  const std::vector<double> y{500, 100};
  const std::vector<double> altitude_m{2'500, 0};
  const std::vector<std::string_view> biomes{"steppe", ""};
  std::vector<float> computed(2);
  std::vector<float> sent(2);
  world.sample({x, y, altitude_m, biomes}, now, {{"temperature_c", computed}});
  watcher.sample({x, y, altitude_m, biomes}, {{"temperature_c", sent}});
  EXPECT_EQ(computed, sent);
  EXPECT_EQ(sent[0], static_cast<float>(offline.temperature_c));

  const kit::MapSample own = world.sample_map(world.map(), 64, 48);
  const kit::MapSample theirs = watcher.sample_map(world.map(), 64, 48);
  EXPECT_EQ(std::tie(own.heights_m, own.zones), std::tie(theirs.heights_m, theirs.zones));
  EXPECT_GT(std::ranges::max(own.heights_m), 2'000);
}

TEST(Kit, FollowsAMovingPositionThroughWeatherThatMovesAndEasesBetweenPlaces) {
  const KitServer server({"--preset", "fronts"});
  const auto world = kit::World::from_file(ALMANAC_SOURCE "/config/fronts.toml", 7);
  const kit::Operator admin(server.local());
  const kit::GameTime now = admin.skip_to("winter:20").time;
  kit::Watcher watcher(server.local(), kit::Position{640, 480});
  for (const double y : {480.0, 100.0, 900.0}) {
    watcher.look_at(kit::Position{640, y});
    const kit::Sky offline = world.sky(kit::Position{640, y}, now);
    const kit::Sky live = watcher.wait_for([&](const kit::Sky& sky) {
      return sky.temperature_c == offline.temperature_c &&
             sky.eased.visibility_m == offline.eased.visibility_m;
    });
    EXPECT_EQ(std::tie(live.snow_depth_cm, live.precip_mm_per_hour, live.cloud_cover,
                       live.eased_per_hour.sun_azimuth_deg),
              std::tie(offline.snow_depth_cm, offline.precip_mm_per_hour, offline.cloud_cover,
                       offline.eased_per_hour.sun_azimuth_deg));
    EXPECT_EQ(live.next.has_value(), offline.next.has_value());
    EXPECT_EQ(live.snow_depth_cm > 0, y < 900);
  }
  const kit::Area map{0, 0, 1'280, 960};
  const auto kinds_in = [](const kit::Radar& radar) {
    std::string ids;
    for (const auto& box : radar.boxes) ids += radar.kinds.at(box.kind).id;
    return ids;
  };
  EXPECT_EQ(kinds_in(watcher.radar(map, 16, 12, now + 5h)),
            kinds_in(world.radar(map, 16, 12, now + 5h)));
  EXPECT_EQ(reason_thrown([&] { watcher.radar(map, 999, 999); }), "over_limit");

  admin.send({"fog", {100, 900}, 50, 9h, {}, 0});
  admin.advance(1h);
  watcher.wait_for(
      [&](const kit::Sky& sky) { return sky.date.time > now && sky.eased.visibility_m > 150; });
  watcher.look_at(kit::Position{100, 900});
  EXPECT_EQ(
      watcher.wait_for([](const kit::Sky& sky) { return sky.eased.visibility_m == 50; }).kind_id,
      "fog");
}

TEST(Kit, SamplesIntoTheCallersArraysWithOrWithoutAServer) {
  const KitServer server({"--preset", "fronts"});
  const auto world = kit::World::from_file(ALMANAC_SOURCE "/config/fronts.toml", 7);
  const kit::Watcher watcher(server.local());
  const auto time = world.start() + 30h;
  const std::vector<double> x{320, 960, 320, 960};
  const std::array<double, 4> y{240, 240, 720, 720};
  const kit::Area map{0, 0, 1'280, 960};
  std::vector<float> kinds(4);
  std::array<float, 4> degrees{};
  const std::vector<kit::Column> into{{"kind", kinds}, {"temperature_c", {degrees.data(), 4}}};
  const auto expect_whole_skies = [&] {
    for (std::size_t i = 0; i < x.size(); ++i) {
      const kit::Sky sky = world.sky(kit::Position{x[i], y.at(i)}, time);
      EXPECT_EQ(world.kinds().at(static_cast<std::size_t>(std::exchange(kinds[i], 99))).id,
                sky.kind_id);
      EXPECT_EQ(std::exchange(degrees.at(i), 99), static_cast<float>(sky.temperature_c));
    }
  };
  world.sample(x, y, time, into);
  expect_whole_skies();
  world.sample(map, 2, 2, time, into);
  expect_whole_skies();
  EXPECT_EQ(watcher.sample(x, y, into, time).time, time);
  expect_whole_skies();
  EXPECT_EQ(watcher.sample(map, 2, 2, into, time).kind_ids.at(2), world.kinds().at(2).id);
  expect_whole_skies();

  EXPECT_EQ(reason_thrown([&] { world.sample(x, y, time, {{"knid", kinds}}); }), "unknown_name");
  EXPECT_EQ(reason_thrown([&] { world.sample(x, {y.data(), 3}, time, into); }), "bad_argument");
  EXPECT_EQ(reason_thrown([&] { world.sample(map, 3, 2, time, into); }), "bad_argument");
  EXPECT_EQ(reason_thrown([&] { world.sample(map, -2, -2, time, into); }), "bad_argument");
  EXPECT_EQ(reason_thrown([&] { world.sample({0, 0, NAN, 9}, 2, 2, time, into); }), "bad_argument");
  EXPECT_EQ(reason_thrown([&] { watcher.sample(map, 3, 2, into); }), "bad_argument");
  EXPECT_EQ(reason_thrown([&] { watcher.sample(x, y, into, time + 99h); }), "beyond_horizon");
  EXPECT_EQ(kinds, std::vector<float>(4, 99)) << "a refused call writes nothing";
}

TEST(Kit, HasAWorldsOwnKindsDatesAndMoonsWithOrWithoutAServer) {
  const KitServer server({"--preset", "archipelago"});
  const auto world = kit::World::from_file(ALMANAC_SOURCE "/config/archipelago.toml", 7);
  const kit::Operator admin(server.local());
  const kit::Watcher watcher(server.local(), "caldera");
  const kit::Date festival = admin.skip_to("Reaping 10, 1492 noon");
  EXPECT_EQ(festival.text, "Rest, Reaping 10, 1492");
  EXPECT_EQ(world.date(world.moment(festival.text, world.start())).day, festival.day);
  const auto watched =
      watcher.wait_for([&](const kit::Sky& sky) { return sky.date.time == festival.time; });
  for (const kit::Sky& sky : {world.sky("caldera", festival.time), admin.sky("caldera"), watched}) {
    EXPECT_EQ(
        std::tie(sky.kind_id, sky.event_id, sky.local_season_id, sky.date.month, sky.zone_name),
        std::tuple("clear", "kite_festival", "dry", "Reaping", "the Caldera"));
    EXPECT_EQ(sky.moons.at(1).id, "cinder");
    EXPECT_EQ(sky.moons.at(1).lit, watched.moons.at(1).lit);
    EXPECT_EQ(sky.sun_elevation_deg, watched.sun_elevation_deg);
  }
  admin.force({.zone_id = "caldera", .kind_id = "ashfall"});
  const auto ash = watcher.wait_for([](const kit::Sky& sky) { return sky.forced; });
  EXPECT_EQ(std::tie(ash.state, ash.label, ash.colour),
            std::tuple(kit::State::kSnow, "Ashfall", "#55504c"));
  EXPECT_EQ(ash.values, (kit::Values{{"cough", 1}, {"engine_wear", 0.3}}));
  EXPECT_EQ(world.kinds().at(7).values, ash.values);
}

TEST(Kit, AWorldWithNoServerHasTheServersSky) {
  const KitServer server;
  const auto world = kit::World::built_in(7);
  const kit::Operator admin(server.local());
  EXPECT_EQ(admin.sky().date.time, world.start());
  for (const auto& zone : world.zones()) {
    const auto now = admin.advance(401h).time;
    const kit::Sky own = world.sky(zone, now);
    const kit::Sky told = admin.sky(zone);
    EXPECT_EQ(std::tie(own.state, own.temperature_c, own.light, own.wind_mps),
              std::tie(told.state, told.temperature_c, told.light, told.wind_mps));
    const auto json = server.ctl({"--json", "sky", "--zone", zone});
    EXPECT_EQ(std::stod(json.substr(json.find(':', json.find("temperature_c")) + 1)),
              own.temperature_c);
    const auto spells = world.forecast(zone, now, 240h);
    EXPECT_EQ(spells.front().state, own.state);
    EXPECT_EQ(spells.back().end, now + 240h);
  }
  EXPECT_EQ(world.sky(kit::Position{5, 5}, {}).zone_id, "frostmere");
}

TEST(Kit, BadInputThrowsWithItsReason) {
  const auto world = kit::World::from_text("\xEF\xBB\xBF[weather]\r\nmomentum = 0", 1);
  EXPECT_EQ(reason_thrown([] { kit::World::from_text("wether = 1", 1); }), "bad_world_file");
  EXPECT_EQ(reason_thrown([&] { world.sky("atlantis", {}); }), "unknown_zone");
  EXPECT_EQ(reason_thrown([&] { world.sky(kit::Position{NAN, 0}, {}); }), "bad_argument");
  EXPECT_EQ(reason_thrown([&] { world.sky("default", kit::GameTime(-1ms)); }), "bad_time");
  EXPECT_EQ(reason_thrown([&] { world.forecast("default", {}, kit::GameDuration::max()); }),
            "bad_time");
  EXPECT_EQ(reason_thrown([] { kit::Watcher({"no address"}); }), "bad_argument");
  EXPECT_EQ(reason_thrown([] { kit::Server::local(Scratch().path("none")); }), "unavailable");
}

TEST(Kit, AWatcherFollowsAnOperatorThroughTlsAndARestart) {
  KitServer server({"--tls"});
  const auto invitation = server.local().address;
  kit::Watcher watcher(server.local(), "mirefen");
  const auto start = watcher.wait_for([](const kit::Sky&) { return true; }).date.time;
  const kit::Operator admin(server.local());
  admin.force({.zone_id = "mirefen",
               .state = kit::State::kSnow,
               .length = 5h,
               .start = start + 1h,
               .intensity = 0.9});
  admin.advance(2h);
  EXPECT_TRUE(watcher.wait_for([](const kit::Sky& sky) { return sky.forced; }).heavy);
  EXPECT_TRUE(eventually([&] {
    return std::ranges::any_of(watcher.forecast(), [&](const kit::Spell& spell) {
      return spell.forced && spell.end == start + 6h;
    });
  }));
  EXPECT_TRUE(eventually([&] {
    server.ctl({"announce", "Hello"});
    return std::ranges::count(watcher.take_news(), "announcement", &kit::News::kind) > 0;
  }));
  EXPECT_EQ(reason_thrown([&] { admin.force({"atlantis"}); }), "unknown_zone");
  EXPECT_EQ(reason_thrown([&] { watcher.wait_for([](const kit::Sky&) { return false; }, 30ms); }),
            "timeout");

  server.process.reset();
  EXPECT_TRUE(eventually([&] { return !watcher.problem().empty(); }));
  watcher.take_news();
  EXPECT_TRUE(watcher.take_news().empty());
  EXPECT_EQ(watcher.sky().value().state, kit::State::kSnow);
  const auto host = invitation.find("127");
  server.start(invitation.substr(host, invitation.find('/', host) - host));
  EXPECT_EQ(kit::Operator(server.local()).skip_to("winter").season, kit::Season::kWinter);
  watcher.look_at(kit::Position{5, 5});
  EXPECT_EQ(
      watcher.wait_for([](const kit::Sky& sky) { return sky.zone_id == "frostmere"; }, kTimeout)
          .date.season,
      kit::Season::kWinter);
}

}  // namespace
}  // namespace almanac::test
