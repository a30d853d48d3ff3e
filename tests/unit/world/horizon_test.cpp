// Nothing past the forecast's horizon changes any public answer.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "server/api/world/world_source.hpp"
#include "server/engine/engine.hpp"
#include "server/host/game_host.hpp"
#include "shared/sky/queries/fields.hpp"
#include "shared/sky/queries/storm_tracks.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_server.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

template <class Message>
std::string without_sequence(const Message& message) {
  Message copy;
  copy.MergeFrom(message);
  if constexpr (requires { copy.clear_sequence(); }) copy.clear_sequence();
  return copy.DebugString();
}

// Every call of WorldService that only reads, and every frame, for places that storms cross.
std::vector<std::string> all_that_is_public(TestWorld& world) {
  const UtcTime utc = world.utc;
  host::GameHost host(must(game::start(world.database.load_world(), {world.settings, utc, true})));
  const engine::Engine engine(host, world.database, 1'000, [utc] { return utc; });
  const api::WorldSource source(engine);
  std::vector<std::string> answers;
  const auto ask = [&](const auto& request) {
    const auto reply = source.answer(request);
    answers.push_back(reply ? without_sequence(*reply) : reply.error().message);
  };
#define ALMANAC_ASK(Name) ask(v1::Name##Request());
  ALMANAC_WORLD_CALLS(ALMANAC_ASK)
#undef ALMANAC_ASK
  ask(from_json<v1::WatchEventsRequest>(R"({"after_sequence": 0})"));
  ask(from_json<v1::GetRadarRequest>(R"({"columns": 6, "rows": 4, "frame_count": 100})"));
  const int hours = engine.snapshot()->view.rules().weather().forecast_horizon_hours;
  for (const auto field : sky::kNames<sky::Field>) {
    ask(from_json<v1::SampleSkyRequest>(fmt::format(
        R"({{"fields": ["{}"], "x": [333, 700], "y": [333, 20], "at": {{"text": "+{}h"}}}})", field,
        hours)));
  }
  ask(from_json<v1::ListLightningRequest>(
      R"({"area": {"x": 300, "y": 300, "width": 80, "height": 60}, "length": {"text": "9d"}})"));
  const auto frames = source.frame_set();
  for (const sky::Position at : {sky::Position{333, 333}, {700, 20}}) {
    const auto place = fmt::format(R"("position": {{"x": {}, "y": {}}})", at.x, at.y);
    ask(from_json<v1::GetSkyRequest>("{" + place + "}"));
    ask(from_json<v1::ListComingEventsRequest>("{" + place + "}"));
    ask(from_json<v1::GetForecastRequest>("{" + place +
                                          R"(, "from": {"game_ms": 0}, "sample_count": 9})"));
    const auto& frame = frames->frame(frames->frame_key_of(at, must(frames->locate(at))));
    v1::WatchSkyResponse message;
    message.ParseFromString(frame.bytes);
    answers.insert(answers.end(), {without_sequence(message), frame.mark});
  }
  const auto& frame = frames->frame(sky::ZoneId::all());
  v1::WatchZonesResponse zones;
  zones.ParseFromString(frame.bytes);
  answers.insert(answers.end(), {without_sequence(zones), frame.mark});
  return answers;
}

world::Force storm_at(GameTime start, GameDuration length, bool travels, bool turns = false) {
  world::Force command{.zone = "all", .start = start, .length = length, .kind = "storm"};
  if (travels) command.course = world::Course{{300, 330}, 90, 90, 1, turns};
  return command;
}

RC_GTEST_PROP(Horizon, HidesWhateverIsForcedSentClearedOrEndsPastIt, (std::uint64_t seed)) {
  Chance chance(seed);
  auto settings = made_world(seed, chance);
  if (chance.one_in(3)) settings = with_made_fronts(settings, chance);
  const int hours = chance.among(std::array{0, 1, 2, 30});
  settings.sky.weather.forecast_horizon_hours = hours;
  TestWorld plain(settings, seed);
  TestWorld secretive(settings, seed);
  const GameDuration lived = chance.below(12h);
  const auto hidden_moment = [&, horizon = plain.now() + lived + hours * kHour] {
    return horizon + kInstant +
           chance.below(chance.among(std::array<GameDuration, 3>{1ms, 3h, 200 * kDay}));
  };
  if (chance.one_in(2)) {
    const GameTime start = plain.now() + chance.below(lived + hours * kHour + kInstant);
    const bool travels = chance.one_in(2);
    for (TestWorld* world : {&plain, &secretive}) {
      const GameDuration length = std::min<GameDuration>(hidden_moment() - start, 20 * kDay);
      world->force(storm_at(start, length, travels));
    }
  }
  for (auto count = 1 + chance.below(3); count > 0; --count) {
    const auto made =
        secretive.force(storm_at(hidden_moment(), 5h, chance.one_in(2), seed % 2 == 0));
    if (chance.one_in(4)) secretive.clear(made.id);
  }
  for (TestWorld* world : {&plain, &secretive}) world->advance(lived);
  RC_ASSERT(plain.events() == secretive.events());
  RC_ASSERT(all_that_is_public(plain) == all_that_is_public(secretive));
}

TEST(Horizon, CutsACyclonesTrackAndHidesOneThatIsNotYetBorn) {
  TestWorld world(must(config::load_preset("archipelago")));
  const sky::Timeline& timeline = *world.view().timeline;
  const auto whole =
      must(storm_tracks(timeline, {world.now() + 9 * kDay, world.now() + 300 * kDay}));
  const auto storm = std::ranges::find_if(
      whole, [](const auto& each) { return each.id.starts_with("hurricane"); });
  ASSERT_NE(storm, whole.end());
  const auto tells_of_it = [&] {
    return std::ranges::any_of(all_that_is_public(world), [&](const std::string& answer) {
      return answer.find(*storm->name) != std::string::npos;
    });
  };
  const GameTime birth = storm->fixes.front().time;
  world.set(birth - 72h - kInstant);
  EXPECT_FALSE(tells_of_it());
  world.set(birth - 71h);
  EXPECT_TRUE(tells_of_it());
  const auto seen = must(storm_tracks(*world.view().timeline, {birth, birth}, birth + 1h));
  const auto cut = std::ranges::find(seen, storm->id, &sky::StormTrack::id);
  EXPECT_EQ(cut->fixes.back().time, birth + 1h);
  EXPECT_FALSE(cut->ends_in_sight);
}

TEST(Horizon, LetsASentStormBeSeenOnceItIsWithin) {
  TestWorld world;
  world.force(storm_at(world.now() + 73h, 5h, true));
  EXPECT_FALSE(world.sky().cell);
  world.advance(1h);
  EXPECT_TRUE(world.sky().cell);
}

TEST(Horizon, IsAsFarAheadAsCloudGathersBeforeRain) {
  for (const int hours : {0, 1, 2}) {
    const auto timeline = timeline_of(settings_of(fmt::format(R"(
      weather = {{ momentum = 0, match_temperature = false, forecast_horizon_hours = {} }}
      [biomes.b]
      weather_weights = {{ clear = 1 }}
      transitions = {{ clear = {{ rain = 1 }}, rain = {{ clear = 1 }} }})",
                                                              hours)));
    const GameTime gathers = day(0) + 6h - hours * kHour;
    EXPECT_LT(sky_of(timeline, "default", gathers - kInstant).cloud_cover, 0.8) << hours;
    EXPECT_GE(sky_of(timeline, "default", gathers).cloud_cover, 0.8) << hours;
  }
}

}  // namespace
}  // namespace almanac::test
