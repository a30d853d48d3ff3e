// Named places and the long poll, over gRPC.
#include <gmock/gmock.h>

#include <future>

#include "tests/support/stream.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

constexpr const char* kTwoTowns = R"(
[weather.fronts]
[[places]]
id = "Harbour"
pos = [700, 520]
altitude_m = 900
alerts = [{ kind = "drought", warning = "1h" }]
[[places]]
id = "mill"
pos = [660, 480]
alerts = [{ kind = "drought", warning = "1h" }]
)";

TEST(Places, AreTakenWhereverAZoneIsTakenAsAPlace) {
  const TestServer server(kTwoTowns);
  const auto* at = R"({"position": {"x": 700, "y": 520, "altitude_m": 900}})";
  const auto* named = R"({"zone_id": "harbour"})";
  const auto sky = wire::to_json(call<v1::GetSkyResponse>(server.world(), at).sky());
  EXPECT_EQ(wire::to_json(call<v1::GetSkyResponse>(server.world(), named).sky()), sky);
  EXPECT_EQ(wire::to_json(call<v1::GetForecastResponse>(server.world(), named)),
            wire::to_json(call<v1::GetForecastResponse>(server.world(), at)));
  EXPECT_EQ(server.ctl_text("sky --zone harbour"), server.ctl_text("sky --pos 700,520,900"));
  const auto frame = Stream<v1::WatchSkyResponse>(server.endpoints.listen, named).next();
  EXPECT_EQ(frame.sky().temperature_c(),
            call<v1::GetSkyResponse>(server.world(), at).sky().temperature_c());
  EXPECT_THAT(server.try_ctl(words("sky --zone harbor")).err,
              testing::HasSubstr("did you mean 'Harbour'"));
  EXPECT_THAT(server.try_ctl(words("weather force mill rain")).err,
              testing::HasSubstr("is a place"));
  EXPECT_EQ(call<v1::GetWorldResponse>(server.world()).places(1).name(), "mill");
}

TEST(Places, HaveTheirOwnAlertsAloneInALongPoll) {
  using Reply = v1::WorldServiceListEventsResponse;
  const TestServer server(kTwoTowns);
  const auto request = fmt::format(
      R"({{"after_sequence": {}, "zone_id": "mill", "kinds": ["EVENT_KIND_ALERT"], "wait_ms": 20000}})",
      call<Reply>(server.world()).cursor());
  auto waiting =
      std::async(std::launch::async, [&] { return call<Reply>(server.world(), request); });
  EXPECT_EQ(call<Reply>(server.world(), R"({"wait_ms": 50})").events_size(), 0);
  server.ctl_text("weather force all drought --for 2h");
  const Reply reply = waiting.get();
  ASSERT_EQ(reply.events_size(), 1);
  EXPECT_EQ(reply.events(0).text(), "Drought at mill now, for 2h.");
}

}  // namespace
}  // namespace almanac::test
