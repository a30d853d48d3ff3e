// Weather that moves, through the real programs.
#include <gmock/gmock.h>

#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"
#include "tests/support/test_relay.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

class Follower : public RawStream {
 public:
  explicit Follower(const std::string& address)
      : RawStream(address, "/almanac.v1.WorldService/FollowSky") {}

  bool go(const std::string& request) {
    return write(from_json<v1::FollowSkyRequest>(request).SerializeAsString());
  }

  v1::Sky until(const std::function<bool(const v1::Sky&)>& is_wanted) {
    for (v1::FollowSkyResponse frame; frame.ParseFromString(read().value());) {
      if (is_wanted(frame.sky())) return frame.sky();
    }
    throw std::runtime_error("a frame cannot be read");
  }
};

TEST(MovingWeather, ARelayGivesEachPositionTheServersSkyAsItsWatcherMoves) {
  TestNats nats;
  const TestServer server("", {"--preset", "fronts", "--nats", nats.url()});
  const TestRelay relay(nats.url());
  ASSERT_TRUE(relay.comes_to_serve());
  server.ctl_text("time set winter:9");
  server.ctl_text("weather send fog --pos 100,480 --radius 60 --for 9h");
  ASSERT_TRUE(eventually([&] {
    return call<v1::GetSkyResponse>(relay.world(), position_json(100, 480)).sky().forced();
  }));
  for (const auto& address : {server.endpoints.listen, relay.endpoints.listen}) {
    Follower follower(address);
    for (const int x : {100, 155, 595, 640, -3'000, 100}) {
      follower.go(position_json(x, 480));
      const v1::Sky sky =
          follower.until([&](const v1::Sky& each) { return each.cell().x() == x - x % 10; });
      EXPECT_EQ(sky.DebugString(), server.sky(fmt::format("--pos={},480", x)).DebugString());
      EXPECT_EQ(sky.DebugString(),
                call<v1::GetSkyResponse>(relay.world(), position_json(x, 480)).sky().DebugString());
    }
  }
  const auto radar = [](const rpc::Caller& caller) {
    return call<v1::GetRadarResponse>(caller, R"({"columns": 32, "frame_count": 100})");
  };
  EXPECT_EQ(radar(relay.world()).DebugString(), radar(server.world()).DebugString());
  EXPECT_EQ(radar(server.world()).radar().frames_size(), 73) << "up to the horizon";
}

TEST(MovingWeather, APositionsWatcherSeesAStormThatIsSentInAWorldWithoutFronts) {
  const TestServer server("biomes.b.weather_weights.clear = 1");
  auto near = server.watch(position_json(505, 105));
  EXPECT_FALSE(near.next().sky().has_cell());
  const auto sent =
      server.ctl<v1::SendWeatherResponse>("weather send storm --pos 5,105 --radius 50 --for 1d");
  const v1::Sky before = near.after(sent).sky();
  EXPECT_EQ(before.next().start_ms() - before.time().game_ms(), (10 * kHour).count());
  EXPECT_EQ(near.after(server.ctl<v1::AdvanceTimeResponse>("time advance 10h")).sky().kind_id(),
            "storm");
  EXPECT_EQ(server.sky("--pos 505,305").kind_id(), "clear");
  EXPECT_THAT(server.ctl_text("weather radar"),
              testing::AllOf(HasSubstr(" !!!"), HasSubstr("! storm")));
  EXPECT_THAT(server.ctl_text("weather explain --pos 505,105"), HasSubstr("(travels)"));
  const auto picture = server.files.path("radar.png");
  server.ctl_text("weather radar --at +2h --png " + picture);
  EXPECT_GT(std::filesystem::file_size(picture), 1'000U);
}

TEST(MovingWeather, BadRequestsGetClearAnswers) {
  const TestServer server("", {"--preset", "fronts"});
  const auto radar = [&](const std::string& json) {
    return outcome_of<v1::GetRadarRequest>(server.world(), json);
  };
  EXPECT_EQ(radar(R"({"columns": 1000, "rows": 1000})"), "INVALID_ARGUMENT over_limit");
  EXPECT_EQ(radar(R"({"at": {"text": "+73h"}})"), "OUT_OF_RANGE beyond_horizon");
  EXPECT_EQ(radar(R"({"frame_count": 2, "step": {"game_ms": 0}})"), "INVALID_ARGUMENT bad_time");
  EXPECT_THAT(server.try_ctl(words("weather radar --png /nowhere/a.png")).err,
              HasSubstr("cannot write /nowhere/a.png"));

  Follower lost(server.endpoints.listen);
  lost.go("{}");
  lost.go(R"({"zone_id": "atlantis"})");
  EXPECT_EQ(lost.end().reason, "unknown_zone");
  Follower silent(server.endpoints.listen);
  silent.finish_writing();
  EXPECT_EQ(silent.end().reason, "bad_argument");
  Follower restless(server.endpoints.listen);
  for (int i = 0; i < 100'000 && restless.write("");) ++i;
  EXPECT_EQ(restless.end().reason, "too_fast");
}

TEST(MovingWeather, AFollowerIsToldWhenTheServerStops) {
  TestServer server;
  Follower follower(server.endpoints.listen);
  follower.go(position_json(1, 1));
  follower.until([](const v1::Sky&) { return true; });
  Follower mute(server.endpoints.listen);
  EXPECT_EQ(server.stop(), 0);
  EXPECT_EQ(follower.end().reason, "shutting_down");
}

TEST(MovingWeather, ExplainShowsTheRankAmongTheTiers) {
  const TestServer server("", {"--preset", "fronts"});
  const auto why = server.ctl<v1::ExplainWeatherResponse>("weather explain --pos 640,480");
  const v1::Tier& tier = why.front().tiers(why.front().tier());
  EXPECT_TRUE(tier.from_rank() <= why.front().rank() && why.front().rank() < tier.to_rank());
  EXPECT_THAT(tier.kind_ids(), testing::Contains(why.sky().kind_id()));
  EXPECT_THAT(server.ctl_text("weather explain --pos 640,480"),
              testing::ContainsRegex(why.sky().kind_id() + " [^\n]*<- here"));
}

TEST(MovingWeather, TheTerminalForecastsAFrontShowsItOnItsRadarAndTellsOfItsArrival) {
  const TestServer server("biomes.b.weather_weights.clear = 1\n[weather.fronts]");
  const Terminal terminal(Arguments{"NO_COLOR=1"} + player_command(server, "Ann"), 100, 30);
  terminal.await("No change in sight");
  const auto at = server.ctl<v1::ListPlayersResponse>("player list").players(0).position();
  server.ctl_text(fmt::format("weather send rain --pos {},{} --radius 100 --for 1d",
                              at.x() / 10 * 10 - 185, at.y() / 10 * 10 + 5));
  EXPECT_THAT(terminal.await("hours, at 10:00"), HasSubstr("Rain from the west in 2"));
  terminal.press({"m"});
  EXPECT_THAT(terminal.await("Radar now"),
              testing::AllOf(testing::ContainsRegex("//// +@"), HasSubstr("/ rain")));
  terminal.press({"Up"});
  EXPECT_THAT(terminal.await("Radar +6 h"), testing::ContainsRegex("@[ /]*////"));
  terminal.press({"q"});
  server.ctl_text("time advance 119m");
  terminal.await("minute, at 10:00");
  server.ctl_text("time advance 1m");
  terminal.await("10:00 Rain falls in the open country.");
}

}  // namespace
}  // namespace almanac::test
