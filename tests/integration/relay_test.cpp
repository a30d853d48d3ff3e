#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include <future>
#include "tests/support/socket.hpp"
#include "tests/support/terminal.hpp"
#include "tests/support/test_relay.hpp"
#include "tests/support/update_listener.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Frame = v1::WatchSkyResponse;

Stream<Frame> watch(const std::string& address, const std::string& request = "{}") {
  return Stream<Frame>(address, request);
}

// Keeps a stream open through anything, as a client does, and notes if it ever goes back.
class Witness {
 public:
  explicit Witness(const std::string& address)
      : thread_([this, address](const std::stop_token& stop) {
          for (; !stop.stop_requested(); std::this_thread::sleep_for(50ms)) {
            auto stream = watch(address, R"({"heartbeat_ms": 100})");
            for (auto bytes = stream.read(); bytes && !stop.stop_requested(); bytes = stream.read())
              see(*bytes);
          }
        }) {}

  bool comes_to_see(v1::WeatherState state) const {
    return eventually([&] { return state_ == state; });
  }

  std::atomic<bool> went_back = false;

 private:
  void see(const std::string& bytes) {
    Frame frame;
    frame.ParseFromString(bytes);
    const std::pair stamp(frame.epoch(), frame.sequence());
    if (stamp < std::exchange(latest_, stamp)) went_back = true;
    state_ = frame.stale() ? v1::WEATHER_STATE_UNSPECIFIED : frame.sky().state();
  }

  std::pair<std::int64_t, std::int64_t> latest_;
  std::atomic<v1::WeatherState> state_{};
  std::jthread thread_;
};

class Relays : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(one.comes_to_serve() && other.comes_to_serve()); }

  TestNats nats;
  TestServer server{"", {"--nats", nats.url()}};
  TestRelay one{nats.url()};
  TestRelay other{nats.url()};
};

TEST_F(Relays, SendTheSameFramesAsTheServerAndTheCurrentOneToALateJoiner) {
  auto direct = server.watch(R"({"zone_id": "mirefen"})");
  auto by_one = watch(one.endpoints.listen, R"({"zone_id": "Mirefen"})");
  auto by_other = watch(other.endpoints.listen, R"({"zone_id": "mirefen"})");
  const auto expect_same = [&](const auto& reply) {
    const Frame wanted = direct.after(reply);
    for (const Frame& frame : {by_one.after(reply), by_other.after(reply),
                               watch(one.endpoints.listen, R"({"zone_id": "mirefen"})").next()}) {
      EXPECT_EQ(frame.sky().DebugString(), wanted.sky().DebugString());
      EXPECT_EQ(frame.world_id(), wanted.world_id());
      EXPECT_EQ(frame.epoch(), wanted.epoch());
    }
  };
  expect_same(server.ctl<v1::ForceWeatherResponse>("weather force mirefen snow"));
  expect_same(server.ctl<v1::AdvanceTimeResponse>("time advance 5h"));
  expect_same(server.ctl<v1::SetTimeResponse>("time set winter"));
  expect_same(server.ctl<v1::ClearWeatherResponse>("weather clear --all"));
}

TEST_F(Relays, AnswerEveryOtherCallAsTheServerDoes) {
  const auto expect_same = [&]<class Reply>(const Reply&, const std::string& json) {
    EXPECT_EQ(call<Reply>(one.world(), json).DebugString(),
              call<Reply>(server.world(), json).DebugString());
  };
  expect_same(v1::ListZonesResponse(), R"({"page_size": 4})");
  expect_same(v1::GetForecastResponse(), R"({"zone_id": "highpeak", "sample_count": 9})");
  expect_same(v1::ListLightningResponse(), "{}");
  EXPECT_EQ(outcome_of<v1::GetForecastRequest>(one.world(), R"({"from": {"text": "+90d"}})"),
            "OUT_OF_RANGE beyond_horizon");
  EXPECT_EQ(watch(one.endpoints.listen, R"({"zone_id": "mirfen"})").end().message,
            server.watch(R"({"zone_id": "mirfen"})").end().message);

  // Corners are where two ways of finding a zone would differ.
  const auto direct = server.world();
  const auto relayed = one.world();
  const auto listed = call<v1::ListZonesResponse>(direct);
  for (const auto& zone : listed.zones()) {
    for (const auto& corner : zone.outline()) {
      for (const double off : {-0.5, 0.0, 0.5}) {
        const auto place = fmt::format(R"({{"position": {{"x": {}, "y": {}}}}})", corner.x() + off,
                                       corner.y() + off);
        EXPECT_EQ(call<v1::GetSkyResponse>(relayed, place).sky().DebugString(),
                  call<v1::GetSkyResponse>(direct, place).sky().DebugString());
      }
    }
  }
}

TEST_F(Relays, EveryoneConvergesAndNobodyGoesBackWhicheverIsKilled) {
  const Witness at_one(one.endpoints.listen);
  const Witness at_other(other.endpoints.listen);
  const auto expect_all_to_see = [&](v1::WeatherState state) {
    EXPECT_TRUE(at_one.comes_to_see(state) && at_other.comes_to_see(state))
        << v1::WeatherState_Name(state);
  };
  server.ctl_text("time resume");
  server.ctl_text("weather force all fog");
  expect_all_to_see(v1::WEATHER_STATE_FOG);

  nats.kill();
  server.ctl_text("weather force all snow");
  nats.start();
  expect_all_to_see(v1::WEATHER_STATE_SNOW);

  one.kill();
  server.ctl_text("weather force all storm");
  one.start();
  expect_all_to_see(v1::WEATHER_STATE_STORM);

  server.restart(SIGKILL);
  server.ctl_text("weather force all drought");
  expect_all_to_see(v1::WEATHER_STATE_DROUGHT);
  EXPECT_FALSE(at_one.went_back || at_other.went_back);
}

TEST_F(Relays, ThatAreCutOffSayThatTheirSkyIsStaleAndThenMissNoEvent) {
  auto watcher = watch(one.endpoints.listen);
  Stream<v1::WatchEventsResponse> events(one.endpoints.listen);
  auto cursor = events.next().cursor();
  const auto before = watcher.next();
  Terminal screen({program("almanac"), "--server", one.endpoints.listen, "--name", "Ann"}, 120, 30);
  screen.await("Day 17");

  nats.process->signal(SIGSTOP);
  server.ctl_text("time advance 30d");
  const auto stale = watcher.next();
  EXPECT_TRUE(stale.stale());
  EXPECT_EQ(stale.sky().DebugString(), before.sky().DebugString());
  EXPECT_TRUE(eventually([&] { return health_of(one.endpoints.listen) == "NOT_SERVING"; }));
  EXPECT_EQ(metric(one.endpoints.metrics, "almanac_relay_stale"), 1);
  EXPECT_THAT(watch(one.endpoints.listen).end().message, HasSubstr("sky is stale"));
  EXPECT_EQ(outcome_of<v1::GetSkyRequest>(one.world(), "{}"), "UNAVAILABLE stale");
  screen.await("sky is stale");

  nats.kill();
  nats.start();
  EXPECT_EQ(watcher.until([](const Frame& frame) { return !frame.stale(); }).sky().time().day(),
            46);
  screen.await("Summer");
  const auto latest = server.status().event_cursor();
  EXPECT_GT(latest, cursor + 256);
  while (cursor < latest) {
    const auto batch = events.next();
    for (const auto& event : batch.events()) ASSERT_EQ(event.sequence(), ++cursor);
  }
  other.kill();
  other.start();
  ASSERT_TRUE(other.comes_to_serve());
  const std::string history = R"({"after_sequence": 3, "zone_id": "highpeak"})";
  EXPECT_EQ(Stream<v1::WatchEventsResponse>(other.endpoints.listen, history).next().DebugString(),
            server.watch_events(history).next().DebugString());
}

TEST_F(Relays, KeepToTheirWorldAndStopWhenAnotherTakesItsPlace) {
  auto watcher = watch(one.endpoints.listen, R"({"heartbeat_ms": 100})");
  const auto world_id = watcher.next().world_id();
  const TestServer intruder("", {"--nats", nats.url()});
  for (int i = 0; i < 5; ++i) EXPECT_EQ(watcher.next().world_id(), world_id);
  EXPECT_THAT(one.process->err(), HasSubstr("--nats-subject"));
  other.process->signal(SIGTERM);
  EXPECT_EQ(other.process->wait(), 0);
  server.stop();
  EXPECT_EQ(one.process->wait(), 1);
  EXPECT_THAT(one.process->err(), HasSubstr("another world"));
}

TEST(Relay, CarriesAWorldBiggerThanAPayloadAndFollowsAReload) {
  const TestNats nats("max_payload: 4096");
  TestServer server(many_zones(1'200), {"--nats", nats.url(), "--nats-subject", "eu.big"});
  const TestRelay relay(nats.url(), {"--nats-subject", "eu.big"});
  ASSERT_TRUE(relay.comes_to_serve());
  auto by_position = watch(relay.endpoints.listen, R"({"position": {"x": 1100, "y": 0}})");
  auto by_name = watch(relay.endpoints.listen, R"({"zone_id": "a_long_name_for_zone_1100"})");
  EXPECT_EQ(by_position.next().sky().zone_id(), by_name.next().sky().zone_id());
  EXPECT_EQ(Stream<v1::WatchZonesResponse>(relay.endpoints.listen).next().zones_size(), 1'201);
  server.files.write("world.toml", many_zones(10));
  EXPECT_EQ(
      by_position.after(server.ctl<v1::ReloadConfigResponse>("config reload")).sky().zone_id(),
      "default");
  EXPECT_EQ(by_name.end().reason, "unknown_zone");
}

TEST(Relay, OfALargeWorldIsSentOnlyWhatChanges) {
  const TestNats nats;
  const TestServer server(many_zones(10'000), {"--nats", nats.url()});
  const TestRelay relay(nats.url());
  const UpdateListener updates(nats.url());
  ASSERT_TRUE(relay.comes_to_serve());
  auto watcher = watch(relay.endpoints.listen, R"({"position": {"x": 777, "y": 0}})");
  EXPECT_TRUE(
      watcher.after(server.ctl<v1::ForceWeatherResponse>("weather force all fog")).sky().forced());
  const std::string unwatched = R"({"zone_id": "a_long_name_for_zone_9"})";
  EXPECT_EQ(call<v1::GetSkyResponse>(relay.world(), unwatched).sky().DebugString(),
            server.watch(unwatched).next().sky().DebugString());

  EXPECT_EQ(
      watcher.after(server.ctl<v1::ForceWeatherResponse>("weather force all snow")).sky().state(),
      v1::WEATHER_STATE_SNOW);
  EXPECT_TRUE(eventually([&] { return updates.bytes() > 0; }));
  EXPECT_LT(updates.largest(), 300U);
}

TEST_F(Relays, AnswerOtherCallsWhileSlowOnesAreUnderWay) {
  server.ctl_text("weather force all storm");
  std::vector<std::future<std::string>> slow;
  slow.reserve(8);
  for (int i = 0; i < 8; ++i) {
    slow.push_back(std::async(std::launch::async, [this, i] {
      auto caller = one.world();
      caller.timeout = kTimeout;
      return outcome_of<v1::ListLightningRequest>(
          caller, fmt::format(R"({{"area": {{"x": {}, "width": 1e6, "height": 1e6}}}})", i));
    }));
  }
  for (int size = 1; size <= 20; ++size)
    EXPECT_EQ(
        outcome_of<v1::ListZonesRequest>(one.world(), fmt::format(R"({{"page_size": {}}})", size)),
        "OK");
  for (auto& outcome : slow) EXPECT_EQ(outcome.get(), "OK");
}

TEST(Relay, StartsBeforeNatsAndTakesTheServersInvitationsAndNeverLogsAPassword) {
  TestNats nats("authorization { user: almanac, password: hunter2 }");
  nats.kill();
  const auto url = "nats://almanac:hunter2@" + nats.address;
  const TestServer server("", {"--tls", "--nats", url});
  TestRelay relay(url, {"--tls"});
  relay.kill();
  for (const std::string file : {"data/tls.crt", "data/tls.key", "data/join.secret"})
    relay.files.write(file, server.files.read(file));
  relay.start();
  const auto invitation = server.invitation("--address " + relay.endpoints.listen);
  const auto look = [](const std::string& target) {
    return run({program("almanac"), "--once", "--server", target});
  };
  EXPECT_THAT(look(invitation).err, HasSubstr("no sky yet: it cannot reach NATS"));
  nats.start();
  EXPECT_TRUE(eventually([&] { return look(invitation).status == 0; }));
  EXPECT_THAT(look(invitation.substr(0, invitation.rfind('/'))).err, HasSubstr("by invitation"));
  EXPECT_THAT(relay.process->err() + server.process->err(), testing::Not(HasSubstr("hunter2")));
  EXPECT_THAT(
      run({program("almanac-relay"), "--listen", "127.0.0.1:0", "--nats", "http://" + nats.address})
          .err,
      HasSubstr("--nats takes URLs"));
}

}  // namespace
}  // namespace almanac::test
