#include "server/net/fanout/fanout.hpp"

#include <gmock/gmock.h>

#include "server/api/world/world_source.hpp"
#include "server/engine/engine.hpp"
#include "server/host/game_host.hpp"
#include "server/net/fanout/event_feed.hpp"
#include "server/sim/sky/announcements.hpp"
#include "server/sim/sky/startup.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

struct Recorder : net::StreamSink {
  bool is_busy() const override { return stalled; }
  void write(net::Payload& payload) override {
    payloads.push_back(&payload);
    messages.push_back(payload.bytes);
  }
  void close(const Refusal& refusal) override { closed = name(refusal.reason); }

  std::vector<std::string> labels() const {
    std::vector<std::string> all;
    for (const auto& bytes : messages) {
      v1::WatchSkyResponse frame;
      frame.ParseFromString(bytes);
      all.push_back(frame.sky().label());
    }
    return all;
  }

  bool stalled = false;
  std::vector<const net::Payload*> payloads;
  std::vector<std::string> messages;
  std::string closed;
};

// A real engine with a paused clock, and the fan-out's own time stepped by hand.
class Streams : public testing::Test {
 protected:
  void change(const std::function<void(world::World&)>& edit) {
    must(engine
             .submit({.apply =
                          [&](world::World& world) {
                            edit(world);
                            return std::string();
                          }})
             .get());
  }

  void force(const std::string& zone, sky::State state) {
    change([&](world::World& world) {
      must(world::force(world, {}, {.zone = zone, .state = state}));
    });
  }

  void pass(std::chrono::milliseconds time) { fanout.pump(now += time); }

  const config::Settings settings = settings_of(
      "biomes.b.weather_weights.clear = 1\nzones = [{ id = 'z', biome = 'b', rect = [0, 0, 1, 1] "
      "}]");
  storage::Database database{game::new_world("id", Seed{1}, settings, {})};
  host::GameHost host{must(game::start(database.load_world(), {settings, {}, true}))};
  engine::Engine engine{host, database, 600};
  const api::WorldSource source{engine};
  net::WatchedZones watched;
  net::Fanout fanout{source, watched};
  net::Steady::time_point now;
  Recorder one;
  Recorder other;
};

TEST_F(Streams, AWatcherThatMovesGetsItsNewPlacesFrameAtMostTenTimesASecond) {
  force("z", sky::State::kFog);
  fanout.join(one, sky::Position{5, 5}, 0ms, now);
  fanout.move(one, sky::Position{6, 6}, now += 200ms);
  EXPECT_THAT(one.labels(), ElementsAre("Clear")) << "the same sky needs no frame";
  fanout.move(one, "z", now += 200ms);
  EXPECT_EQ(watched.counts().size(), 1U);
  EXPECT_EQ(fanout.move(one, sky::Position{0, 0}, now + 10ms), now + 100ms);
  fanout.move(one, sky::Position{9, 9}, now + 20ms);
  pass(99ms);
  EXPECT_THAT(one.labels(), ElementsAre("Clear", "Fog"));
  pass(1ms);
  EXPECT_THAT(one.labels(), ElementsAre("Clear", "Fog", "Clear"));
  EXPECT_TRUE(watched.counts().empty());
}

TEST_F(Streams, WatchersOfOneCellShareOneEncoding) {
  change([&](world::World& world) {
    must(world::force(world, {},
                      {.length = 1h, .kind = "rain", .course = world::Course{{105, 105}, 20}}));
  });
  Recorder far;
  fanout.join(one, sky::Position{101, 101}, 0ms, now);
  fanout.join(other, sky::Position{109, 109}, 0ms, now);
  fanout.join(far, sky::Position{301, 101}, 0ms, now);
  EXPECT_EQ(one.payloads, other.payloads);
  EXPECT_THAT(one.labels(), ElementsAre("Rain"));
  EXPECT_THAT(far.labels(), ElementsAre("Clear"));
  fanout.leave(far);
}

TEST_F(Streams, AWatcherOnItsPathFeelsATornadoThatPassesInAMinute) {
  // Both are in one cell, and the second is 6 tiles from the path.
  fanout.join(one, sky::Position{101, 101}, 0ms, now);
  fanout.join(other, sky::Position{101, 107}, 0ms, now);
  change([&](world::World& world) {
    must(world::force(world, {},
                      {.length = 10min,
                       .kind = "storm",
                       .course = world::Course{{67.3, 101}, 4, 90, 480, true, 1},
                       .wind_mps = 90}));
  });
  for (int step = 0; step < 100; ++step) {
    change([](world::World& world) { world.simulate_toward(world.view().now() + 6s); });
    pass(100ms);
  }
  const auto strongest = [](const Recorder& watcher) {
    double most = 0;
    v1::WatchSkyResponse frame;
    for (const auto& bytes : watcher.messages) {
      frame.ParseFromString(bytes);
      most = std::max(most, frame.sky().wind().speed_mps());
    }
    return most;
  };
  EXPECT_GT(strongest(one), 80);
  EXPECT_LT(strongest(other), 25);
}

TEST_F(Streams, EveryTransportIsGivenTheSameFrame) {
  engine.stop();
  const api::FrameKey key = sky::ZoneId("z");
  const auto* first = &source.frame_set()->frame(key);
  EXPECT_EQ(std::async([&] { return &source.frame_set()->frame(key); }).get(), first);
  EXPECT_NE(&source.frame_set()->frame(sky::ZoneId::unzoned()), first);
}

TEST_F(Streams, AChangeIsEncodedOnceAndGoesOnlyToItsZone) {
  Recorder elsewhere;
  fanout.join(one, "z", 0ms, now);
  fanout.join(other, sky::Position{0, 0}, 5s, now);
  fanout.join(elsewhere, "default", 0ms, now);
  force("z", sky::State::kFog);
  pass(100ms);
  EXPECT_THAT(one.labels(), ElementsAre("Clear", "Fog"));
  EXPECT_EQ(one.payloads.back(), other.payloads.back());
  EXPECT_THAT(elsewhere.labels(), ElementsAre("Clear"));
}

TEST_F(Streams, AQuietSkySendsOnlyHeartbeats) {
  fanout.join(one, "z", 0ms, now);
  fanout.join(other, "z", 1s, now);
  for (int tenth = 0; tenth < 200; ++tenth) {
    change([](world::World&) {});
    pass(100ms);
  }
  EXPECT_EQ(one.messages.size(), 3U);
  EXPECT_EQ(other.messages.size(), 21U);
}

TEST_F(Streams, ChangesGoOutAtMostTenTimesASecondAndTheLastIsNeverLost) {
  fanout.join(one, "z", 0ms, now);
  for (int i = 0; i < 105; ++i) {
    force("z", i == 104 ? sky::State::kSnow : sky::State::kFog);
    pass(10ms);
  }
  EXPECT_EQ(one.messages.size(), 11U);
  EXPECT_EQ(fanout.pump(now), now + 50ms);
  pass(50ms);
  EXPECT_EQ(one.labels().back(), "Snow");
}

TEST_F(Streams, ASlowReaderSkipsToTheNewestFrame) {
  fanout.join(one, "z", 0ms, now);
  one.stalled = true;
  for (const auto state : {sky::State::kFog, sky::State::kRain, sky::State::kSnow}) {
    force("z", state);
    pass(100ms);
  }
  one.stalled = false;
  fanout.on_writable(one);
  fanout.on_writable(one);
  EXPECT_THAT(one.labels(), ElementsAre("Clear", "Snow"));
}

TEST_F(Streams, AJoinerWhoSawAPassingStateIsToldThatItHasPassed) {
  fanout.join(one, "z", 0ms, now);
  force("z", sky::State::kFog);
  fanout.join(other, "z", 0ms, now);
  change([](world::World& world) { must(clear(world, {}, world::EveryOverride{})); });
  pass(100ms);
  EXPECT_THAT(other.labels(), ElementsAre("Fog", "Clear"));
}

TEST_F(Streams, ASlowReaderMissesNoEventUntilItFallsOffTheLog) {
  const auto announce = [&](int count) {
    change([&](world::World& world) {
      for (int i = 0; i < count; ++i) must(world::announce(world, {}, "news"));
    });
  };
  net::EventFeed feed(source, watched);
  feed.join(one, {}, now);
  feed.join(other, {}, now);
  one.stalled = other.stalled = true;
  announce(500);
  feed.pump(now);
  one.stalled = false;
  feed.on_writable(one, now);
  for (int i = 0; i < 5; ++i) feed.pump(now += std::chrono::milliseconds(200));
  v1::WatchEventsResponse all;
  for (const auto& bytes : one.messages) all.MergeFromString(bytes);
  ASSERT_EQ(all.events_size(), 500);
  for (int i = 0; i < 500; ++i) ASSERT_EQ(all.events(i).sequence(), i + 1);

  announce(101);
  other.stalled = false;
  feed.pump(now);
  EXPECT_EQ(one.closed, "");
  EXPECT_EQ(other.closed, "events_expired");
}

}  // namespace
}  // namespace almanac::test
