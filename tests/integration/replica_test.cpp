// Replicas of a real server: through WatchTimeline, and as a relay.
#include "shared/sky/replica/replica.hpp"

#include <gmock/gmock.h>

#include <list>

#include "shared/wire/sky/sky.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/test_relay.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

class TimelineWatch : public RawStream {
 public:
  TimelineWatch(const TestServer& server, const std::string& token)
      : RawStream(server.endpoints.admin, "/almanac.v1.AdminService/WatchTimeline", token) {
    write(from_json<v1::WatchTimelineRequest>(R"({"heartbeat_ms": 100})").SerializeAsString());
    finish_writing();
  }

  std::string next() {
    std::string bytes;
    for (v1::WatchTimelineResponse part; bytes.empty() || part.more(); bytes += part.data())
      part.ParseFromString(read().value());
    return bytes;
  }
};

std::string rules_with_zones(Chance& chance) {
  std::string toml = fmt::format(
      "[world_clock]\nnight_scale = {}\n[weather]\nmomentum = 0.{}\nforecast_horizon_hours = "
      "{}\n{}",
      1 + chance.below(2), chance.below(10), 24 + chance.below(48),
      chance.one_in(3) ? "" : "[weather.fronts]\n");
  toml += fmt::format(
      "[[cyclones]]\nid = 'gale'\nborn_in = ['default']\nper_season = {{ winter = {} }}\n"
      "radius_tiles = 300\nwind_mps = 40\nlife_hours = 48\n"
      "[[events]]\nid = 'quest'\non = 'every 3 days'\ngame_hour = 18\n"
      "weather = [{{ zone = 'all', kind = 'fog', for = '{}h', temperature_c = -9 }}]\n",
      10 + chance.below(20), 1 + chance.below(9));
  const auto width = chance.one_in(3) ? 9 : 10;
  for (int i = 0; i < 110; ++i)
    toml += fmt::format("[[zones]]\nid = 'z{}'\nbiome = '{}'\nrect = [{}, 0, {}, 900]\n", i,
                        chance.one_in(40) ? "tundra" : "forest", i * width, width);
  return toml;
}

// Does something to the server or to a link, and then compares every kind of answer.
class RandomOperator {
 public:
  explicit RandomOperator(std::uint64_t seed)
      : chance_(seed), server_(rules_with_zones(chance_), {"--nats", nats_.url()}) {
    server_.ctl_text("time set winter");
    server_.ctl_text("backup " + backup_);
  }

  void step(std::int64_t choice) {
    const auto ctl = [&](const std::string& line) { server_.ctl_text(line); };
    const auto hours = 1 + chance_.below(30);
    const auto kind = chance_.among(words("storm snow fog blizzard clear"));
    if (choice == 0) ctl(fmt::format("weather force all {} --for {}h", kind, hours));
    if (choice == 1) ctl(fmt::format("weather force z3 {} --at +{}h", kind, hours));
    if (choice == 2)
      ctl(fmt::format("weather send {} --pos 0,400 --radius 300 --for {}h {}", kind, hours,
                      hours % 2 == 0 ? "--cyclone" : "--wind 20"));
    if (choice == 3) server_.try_ctl(words("weather clear --all"));
    if (choice == 4) ctl(fmt::format("time advance {}m", 37 * hours));
    if (choice == 5) ctl(fmt::format("time set +{}h", hours));
    if (choice == 6) ctl(fmt::format("time set -{}h --rewind", hours));
    if (choice == 7) {
      server_.files.write("world.toml", rules_with_zones(chance_));
      ctl("config reload");
    }
    if (choice == 8) {
      watch_.reset();
      server_.stop();
      ASSERT_EQ(server_.restore(backup_).status, 0);
      server_.start();
    }
    if (choice == 9) {
      watch_.reset();
      nats_.kill();
      ctl(fmt::format("weather force default {} --for {}h", kind, hours));
      nats_.start();
    }
  }

  void compare() {
    const auto status = server_.status();
    const std::pair wanted(status.epoch(), status.sequence());
    const auto place = position_json(static_cast<int>(chance_.below(1'200)), 400);
    const auto direct = call<v1::GetSkyResponse>(server_.world(), place).sky().DebugString();

    if (!watch_) {
      const std::string whole = watch_.emplace(server_, server_.admin().token).next();
      replica_ = must(replica_ ? replica_->updated(whole) : sky::Replica::load(whole));
    }
    while (std::pair(raw(replica_->clock().epoch), raw(replica_->clock().sequence)) < wanted)
      replica_ = must(replica_->updated(watch_->next()));
    const auto& [epoch, sequence, now, utc, pace] = replica_->clock();
    const auto position = wire::decode(from_json<v1::GetSkyRequest>(place).position());
    const sky::Zone zone = must(replica_->timeline().locate(position, now));
    EXPECT_EQ(wire::encode(sky_at(replica_->timeline(), zone, now), pace).DebugString(), direct);

    ASSERT_TRUE(eventually([&] {
      v1::GetSkyResponse reply;
      return !relay_.world().call(v1::GetSkyRequest(), reply) &&
             std::pair(reply.epoch(), reply.sequence()) >= wanted;
    }));
    EXPECT_EQ(call<v1::GetSkyResponse>(relay_.world(), place).sky().DebugString(), direct);
    expect_same<v1::GetForecastResponse>(place);
    expect_same<v1::ListComingEventsResponse>(place);
    expect_same<v1::ListZonesResponse>("{}");
    expect_same<v1::ListStormsResponse>("{}");
    expect_same<v1::ListLightningResponse>("{}");
    expect_same<v1::GetRadarResponse>(
        R"({"columns": 16, "at": {"text": "-9h"}, "frame_count": 9})");
    expect_same<v1::SampleSkyResponse>(
        R"({"fields": ["kind", "snow_depth_cm", "wind_mps"], "grid": {"columns": 6, "rows": 2}})");
  }

  Chance& chance() { return chance_; }

 private:
  template <class Reply>
  void expect_same(const std::string& json) {
    EXPECT_EQ(call<Reply>(relay_.world(), json).DebugString(),
              call<Reply>(server_.world(), json).DebugString());
  }

  Chance chance_;
  TestNats nats_;
  TestServer server_;
  TestRelay relay_{nats_.url()};
  const std::string backup_ = server_.files.path("backup.db");
  std::optional<TimelineWatch> watch_;
  std::optional<sky::Replica> replica_;
};

TEST(Replicas, GiveTheServersAnswersThroughAnyChangesRestoresAndReconnections) {
  constexpr int kChoices = 10;
  const int seed = setting("ALMANAC_SEED", 1);
  RandomOperator random(seed);
  for (int step = 0; step < 5 * kChoices && !HasFailure(); ++step) {
    const auto choice = step < kChoices ? step : random.chance().below(kChoices);
    SCOPED_TRACE(fmt::format("ALMANAC_SEED={}, step {}, choice {}", seed, step, choice));
    random.step(choice);
    random.compare();
  }
}

TEST(WatchTimeline, SendsALargeWorldInPartsAndEndsForARevokedTokenOrAStop) {
  TestServer server(many_zones(10'000));
  const auto token =
      server.ctl<v1::CreateTokenResponse>("token create shard --can timeline").token();
  TimelineWatch revoked(server, token);
  TimelineWatch stopped(server, server.admin().token);
  EXPECT_EQ(must(sky::Replica::load(revoked.next())).settings().sky.zones.size(), 10'000U);
  EXPECT_LT(revoked.next().size(), 200U);
  stopped.next();
  server.ctl_text("token revoke shard");
  EXPECT_EQ(revoked.end().reason, "unauthenticated");
  EXPECT_EQ(server.stop(), 0);
  EXPECT_EQ(stopped.end().reason, "shutting_down");
}

TEST(WatchTimeline, LeavesRoomForOperatorsHoweverManyFollow) {
  const TestServer server;
  std::list<TimelineWatch> watches;
  for (int i = 0; i < 64; ++i) watches.emplace_back(server, server.admin().token).next();
  EXPECT_EQ(TimelineWatch(server, server.admin().token).end().reason, "too_fast");
  EXPECT_TRUE(server.status().paused());
  watches.pop_back();
  EXPECT_TRUE(
      eventually([&] { return TimelineWatch(server, server.admin().token).read().has_value(); }));
}

TEST(WatchTimeline, IsTheOnlyAdminCallThatAnswersAnotherOrigin) {
  const TestServer server("", http_flags);
  const Arguments foreign{"-H", "Origin: https://game.example"};
  const auto url = admin_url(server.endpoints, "WatchTimeline");
  HttpReply reply = curl(url, foreign + Arguments{"-X", "OPTIONS"});
  EXPECT_EQ(reply.status, 204);
  EXPECT_THAT(reply.headers["access-control-allow-headers"], HasSubstr("Authorization"));
  reply = curl(url, foreign);
  EXPECT_EQ(reply.outcome(), "401 unauthenticated");
  EXPECT_EQ(reply.headers["access-control-allow-origin"], "*");
  reply = curl(admin_url(server.endpoints, "GetStatus"), foreign + admin_token(server));
  EXPECT_EQ(reply.outcome(), "403 not_yours");
  EXPECT_FALSE(reply.headers.contains("access-control-allow-origin"));
}

TEST(TimelineExport, WritesAPrivateFileWithTheForcedWeatherAndReplacesNoneUnasked) {
  const TestServer server;
  server.ctl_text("weather force mirefen storm");
  const auto file = server.files.path("world.timeline");
  server.ctl_text("timeline export " + file);
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
  const sky::Replica replica = must(sky::Replica::load(server.files.read("world.timeline")));
  EXPECT_EQ(sky_of(replica.timeline(), "mirefen", replica.clock().now).weather.state(),
            sky::State::kStorm);
  EXPECT_THAT(server.try_ctl({"timeline", "export", file}).err, HasSubstr("--force"));
}

TEST(Relay, LinksNoEngineAndNoSqlite) {
  const std::string symbols = run({"nm", "--demangle", program("almanac-relay")}).out;
  ASSERT_NE(symbols.find("almanac::relay::"), std::string::npos);
  for (const std::string name :
       {"almanac::engine::", "almanac::game::Game", "sqlite3_", "SQLite::"})
    EXPECT_EQ(symbols.find(name), std::string::npos) << name;
}

}  // namespace
}  // namespace almanac::test
