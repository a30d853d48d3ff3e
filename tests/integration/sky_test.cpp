#include <gmock/gmock.h>

#include <list>
#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

std::string bytes(const google::protobuf::Message& message) { return message.DebugString(); }

TEST(LivingSky, TwoClientsAndTheOperatorAgree) {
  const TestServer server;
  auto by_name = server.watch(R"({"zone_id": "MIREFEN"})");
  auto by_position = server.watch(R"({"position": {"x": 900, "y": 500}})");
  const auto first = by_name.next();
  EXPECT_EQ(first.sky().zone_id(), "mirefen");
  EXPECT_EQ(bytes(by_position.next().sky()), bytes(first.sky()));
  EXPECT_EQ(bytes(server.sky("--zone mirefen")), bytes(first.sky()));
  EXPECT_EQ(server.status().watchers(), 2);
  EXPECT_EQ(server.status().world_id(), first.world_id());

  const auto advanced = server.ctl<v1::AdvanceTimeResponse>("time advance 7h");
  const auto later = by_name.after(advanced);
  EXPECT_EQ(later.sky().time().hour(), 15);
  EXPECT_EQ(later.epoch(), first.epoch());
  EXPECT_EQ(bytes(by_position.after(advanced).sky()), bytes(later.sky()));
  EXPECT_EQ(bytes(call<v1::GetSkyResponse>(server.world()).sky()), bytes(server.sky()));
}

TEST(LivingSky, AForcedStateReachesItsZoneOnlyMeetsALateJoinerAndIsGoneAfterARestart) {
  TestServer server;
  auto inside = server.watch(R"({"zone_id": "sunscar"})");
  auto outside = server.watch(R"({"heartbeat_ms": 100})");
  const auto natural = inside.next().sky();
  const auto elsewhere = outside.next().sky();

  const auto forced = server.ctl<v1::ForceWeatherResponse>("weather force Sunscar SNOW");
  const auto frame = inside.next();
  EXPECT_GE(frame.sequence(), forced.sequence());
  EXPECT_EQ(std::tuple(frame.sky().state(), frame.sky().forced(), frame.sky().override_id()),
            std::tuple(v1::WEATHER_STATE_SNOW, true, forced.override().id()));
  EXPECT_EQ(bytes(outside.after(forced).sky()), bytes(elsewhere));
  EXPECT_EQ(server.watch(R"({"zone_id": "sunscar"})").next().sky().state(), v1::WEATHER_STATE_SNOW);

  server.restart();
  EXPECT_EQ(inside.end().reason, "shutting_down");
  const auto again = server.watch(R"({"zone_id": "sunscar"})").next();
  EXPECT_EQ(bytes(again.sky()), bytes(natural));
  EXPECT_GT(again.epoch(), frame.epoch());
  EXPECT_EQ(again.world_id(), frame.world_id());
}

TEST(LivingSky, ReachesMoreWatchersThanOneQueueHoldsAndLetsThemGo) {
  TestServer server;
  std::list<Stream<v1::WatchSkyResponse>> watchers;
  while (watchers.size() < 700) watchers.emplace_back(server.endpoints.listen);
  const auto forced = server.ctl<v1::ForceWeatherResponse>("weather force default snow");
  for (auto& watcher : watchers)
    ASSERT_EQ(watcher.after(forced).sky().state(), v1::WEATHER_STATE_SNOW);
  while (watchers.size() > 600) watchers.pop_back();
  EXPECT_TRUE(eventually([&] { return server.status().watchers() == 600; }));
  EXPECT_EQ(server.stop(), 0);
  EXPECT_EQ(watchers.back().end().reason, "shutting_down");
}

TEST(LivingSky, ARestartOrAJumpKeepsTheSameWeather) {
  TestServer server;
  const auto foreseen = bytes(server.sky("--at 45d15h"));
  const auto forecast = server.ctl_text("weather forecast --from 40d --for 20d");
  server.ctl_text("time set 45d15h");
  EXPECT_EQ(bytes(server.sky()), foreseen);
  server.restart(SIGKILL);
  EXPECT_EQ(bytes(server.sky()), foreseen);
  server.ctl_text("time set 41d --rewind");
  server.ctl_text("time advance 4d15h");
  EXPECT_EQ(bytes(server.sky()), foreseen);
  EXPECT_EQ(server.ctl_text("weather forecast --from 40d --for 20d"), forecast);

  const auto offline =
      server.ctl_text("climate sample --seed 7 --zone default --from 45d15h --for 1h --step 1h");
  EXPECT_THAT(offline, HasSubstr(fmt::format(",{:.3f},", server.sky().temperature_c())));
  EXPECT_EQ(std::ranges::count(offline, '\n'), 2);
}

TEST(LivingSky, TheClockRunsAtItsRateOnceResumed) {
  const TestServer server;
  auto watcher = server.watch(R"({"heartbeat_ms": 100})");
  EXPECT_EQ(watcher.next().sky().game_ms_per_second(), 0);
  server.ctl_text("time scale 2");
  const auto running = watcher.after(server.ctl<v1::ResumeClockResponse>("time resume")).sky();
  EXPECT_EQ(running.game_ms_per_second(), 288'000);
  EXPECT_GT(watcher.next().sky().time().game_ms(), running.time().game_ms());
  const auto paused = server.ctl<v1::PauseClockResponse>("time pause");
  EXPECT_EQ(watcher.after(paused).sky().time().game_ms(), paused.time().game_ms());
  EXPECT_EQ(watcher.next().sky().time().game_ms(), paused.time().game_ms());
}

TEST(LivingSky, ListsAndWatchesAllZones) {
  const TestServer server;
  const auto first = call<v1::ListZonesResponse>(server.world(), R"({"page_size": 4})");
  const auto rest = call<v1::ListZonesResponse>(
      server.world(), fmt::format(R"({{"page_token": "{}"}})", first.next_page_token()));
  EXPECT_EQ(first.zones(0).outline_size(), 0);
  ASSERT_EQ(rest.zones_size(), 2);
  EXPECT_EQ(rest.zones(0).outline(2).y(), 170);
  EXPECT_EQ(rest.next_page_token(), "");

  Stream<v1::WatchZonesResponse> zones(server.endpoints.listen);
  EXPECT_EQ(zones.next().zones_size(), 6);
  const auto frame =
      zones.after(server.ctl<v1::ForceWeatherResponse>("weather force all blizzard"));
  for (const auto& zone : frame.zones())
    EXPECT_TRUE(zone.forced() && zone.heavy()) << zone.zone_id();
}

TEST(LivingSky, ABadRequestGetsItsStatusAndChangesNothing) {
  const TestServer server;
  const auto world = server.world();
  const auto admin = server.admin();
  EXPECT_EQ(outcome_of<v1::GetSkyRequest>(world, R"({"zone_id": "nowhere"})"),
            "NOT_FOUND unknown_zone");
  EXPECT_EQ(outcome_of<v1::GetSkyRequest>(world, R"({"position": {"x": "NaN"}})"),
            "INVALID_ARGUMENT bad_argument");
  EXPECT_EQ(outcome_of<v1::GetSkyRequest>(world, R"({"position": {"x": -1e300}})"), "OK");
  EXPECT_EQ(outcome_of<v1::GetSkyRequest>(
                world, fmt::format(R"({{"zone_id": "{}"}})", std::string(70'000, 'x'))),
            "INVALID_ARGUMENT over_limit");
  EXPECT_EQ(outcome_of<v1::ListZonesRequest>(world, R"({"page_token": "x"})"),
            "INVALID_ARGUMENT bad_argument");
  EXPECT_THAT(server.watch(R"({"zone_id": "mirefn"})").end().message,
              HasSubstr("did you mean 'mirefen'?"));
  EXPECT_EQ(server.watch(R"({"heartbeat_ms": -1})").end().code, "INVALID_ARGUMENT");
  EXPECT_EQ(server.watch_events(R"({"after_sequence": 99})").end().code, "INVALID_ARGUMENT");
  RawStream garbled(server.endpoints.listen, "/almanac.v1.WorldService/WatchSky");
  garbled.write("\xff\xff\xff");
  EXPECT_EQ(garbled.end().code, "INVALID_ARGUMENT");

  EXPECT_EQ(outcome_of<v1::ForceWeatherRequest>(admin, R"({"zone_id": "all"})"),
            "INVALID_ARGUMENT bad_argument");
  EXPECT_EQ(outcome_of<v1::ForceWeatherRequest>(admin, R"({"zone_id": "all", "state": 99})"),
            "INVALID_ARGUMENT bad_argument");
  EXPECT_EQ(outcome_of<v1::ForceWeatherRequest>(
                admin, R"({"zone_id": "all", "state": 1, "at": {"game_ms": 0}})"),
            "INVALID_ARGUMENT in_the_past");
  EXPECT_EQ(outcome_of<v1::ClearWeatherRequest>(admin, "{}"), "INVALID_ARGUMENT bad_argument");
  EXPECT_EQ(outcome_of<v1::SetScaleRequest>(admin, R"({"scale": "Infinity"})"),
            "INVALID_ARGUMENT over_limit");
  EXPECT_EQ(outcome_of<v1::SetTimeRequest>(admin, "{}"), "INVALID_ARGUMENT bad_argument");
  EXPECT_EQ(outcome_of<v1::SetTimeRequest>(admin, R"({"to": {"game_ms": 0}})"),
            "FAILED_PRECONDITION needs_rewind");
  EXPECT_EQ(outcome_of<v1::SetTimeRequest>(admin, R"({"to": {"game_ms": "9223372036854775807"}})"),
            "INVALID_ARGUMENT over_limit");
  EXPECT_EQ(outcome_of<v1::AdvanceTimeRequest>(admin, R"({"length": {"game_ms": -5}})"),
            "INVALID_ARGUMENT bad_time");
  EXPECT_EQ(outcome_of<v1::AnnounceRequest>(admin, R"({"text": "\u001b[2J"})"),
            "INVALID_ARGUMENT bad_text");
  EXPECT_EQ(outcome_of<v1::PauseClockRequest>(admin, R"({"author": "a\nb"})"),
            "INVALID_ARGUMENT bad_text");
  EXPECT_EQ(server.ctl<v1::ListAuditResponse>("audit").entries_size(), 0);
  EXPECT_EQ(server.status().event_cursor(), 0);
}

TEST(LivingSky, AnAdminCallNeedsTheTokenAndTheAdminPort) {
  const TestServer server;
  auto admin = server.admin();
  const auto token = admin.token;
  for (const auto& wrong : {std::string(), token + "x", token.substr(1)}) {
    admin.token = wrong;
    EXPECT_EQ(outcome_of<v1::ResumeClockRequest>(admin, "{}"), "UNAUTHENTICATED unauthenticated");
    EXPECT_EQ(outcome_of<v1::GetStatusRequest>(admin, "{}"), "UNAUTHENTICATED unauthenticated");
  }
  admin.token = token;
  admin.channel = server.world().channel;
  EXPECT_EQ(outcome_of<v1::ResumeClockRequest>(admin, "{}"), "UNIMPLEMENTED unimplemented");
  EXPECT_TRUE(server.status().paused());
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(server.files.path("data/admin.token")).permissions(),
            perms::owner_read | perms::owner_write);
  EXPECT_THAT(server.process->out() + server.process->err(), testing::Not(HasSubstr(token)));
}

TEST(LivingSky, HealthAndReflectionAreOn) {
  const TestServer server;
  const auto reflect = [](const std::string& address, const std::string& request) {
    RawStream stream(address, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo");
    stream.write(request);
    stream.finish_writing();
    return stream.read().value_or("no reply");
  };
  const std::string list_services("\x3a\x00", 2);
  EXPECT_EQ(health_of(server.endpoints.listen), "SERVING");
  EXPECT_EQ(health_of(server.endpoints.admin), "SERVING");
  EXPECT_THAT(
      reflect(server.endpoints.listen, list_services),
      testing::AllOf(HasSubstr("almanac.v1.WorldService"), testing::Not(HasSubstr("Admin"))));
  const std::string describe_health = "\x22\x15grpc.health.v1.Health";
  EXPECT_THAT(reflect(server.endpoints.listen, describe_health), HasSubstr("HealthCheckRequest"));
  EXPECT_THAT(reflect(server.endpoints.admin, list_services), HasSubstr("almanac.v1.AdminService"));
}

}  // namespace
}  // namespace almanac::test
