// A timeline's bytes. tests/unit/world/timeline_test.cpp compares replicas with their world.
#include "shared/sky/replica/replica.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "almanac/v1/timeline.pb.h"
#include "shared/sky/replica/envelope.hpp"
#include "shared/sky/replica/timeline_writer.hpp"
#include "tests/support/test_server.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Exported {
 public:
  explicit Exported(config::Settings rules = must(config::load_preset("fronts")))
      : world(std::move(rules), 77), writer_("test", Seed{77}, world.view().timeline, clock()) {}

  std::string change() { return writer_.change_to(world.view().timeline, clock()); }
  std::string whole() {
    change();
    return writer_.whole();
  }

  // With a reload, and weather that is forced and that travels.
  std::string eventful() {
    world.force({.zone = "all", .state = sky::State::kFog, .length = kHour, .reason = "a secret"});
    world.advance(kDay);
    config::Settings rules = world.settings;
    rules.sky.weather.momentum = sky::Micro(0.25);
    world.reload(rules);
    world.force({.state = sky::State::kStorm, .length = kDay, .course = {{{10, 20}, 100}}});
    return whole();
  }

  TestWorld world;

 private:
  sky::ServerClock clock() {
    return {world.view().clock.epoch, sequence_ = successor(sequence_), world.now(), world.utc,
            world.view().pace()};
  }

  Sequence sequence_{};
  sky::TimelineWriter writer_;
};

v1::Timeline by_protobuf(const std::string& bytes) {
  v1::Timeline body;
  if (!body.ParseFromString(std::string(must(sky::body_of_timeline(bytes)))))
    throw std::runtime_error("it is not a Timeline");
  return body;
}

Result<sky::Replica> load_body(const v1::Timeline& body) {
  return sky::Replica::load(sky::in_envelope(body.SerializeAsString()));
}

TEST(TimelineBytes, AreTheMessageThatTheProtoSpecifiesAndNameNobody) {
  Exported exported;
  const std::string bytes = exported.eventful();
  EXPECT_THAT(bytes, testing::AllOf(Not(HasSubstr("a secret")), Not(HasSubstr("tester"))));
  EXPECT_EQ(bytes.substr(0, 12), std::string("\x89"
                                             "ALM\r\n\x1a\n\1\0\0\0",
                                             12));
  const v1::Timeline body = by_protobuf(bytes);
  EXPECT_EQ(body.seed(), 77U);
  EXPECT_EQ(body.clock().game_ms(), ms(exported.world.now()));
  EXPECT_THAT(body.revisions(1).text(), testing::EndsWith("25"));
  EXPECT_EQ(body.overrides(0).state(), "fog");
  EXPECT_EQ(body.overrides(1).path().radius(), 100'000'000);
  const GameTime time = exported.world.now() + kHour;
  const sky::Position place{10, 20};
  const auto sky_in = [&](const sky::Timeline& timeline) {
    return sky_at(timeline, must(timeline.locate(place, time)), time);
  };
  EXPECT_EQ(sky_in(must(load_body(body)).timeline()), sky_in(*exported.world.view().timeline));
}

TEST(TimelineBytes, ThatAreCutDamagedNewerOrSomethingElseAreToldApart) {
  const std::string bytes = Exported().eventful();
  const auto fault_of = [](const std::string& given) {
    return message_of(sky::Replica::load(given));
  };
  for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 8)
    EXPECT_THAT(fault_of(bytes.substr(0, size)), HasSubstr("cut short")) << size;
  for (std::size_t place = 16; place < bytes.size(); place += 1 + place / 8) {
    std::string flipped = bytes;
    flipped[place] ^= 4;
    EXPECT_THAT(fault_of(flipped), HasSubstr("checksum is wrong")) << place;
  }
  EXPECT_THAT(fault_of(bytes + "\n"), HasSubstr("follow its end"));
  EXPECT_THAT(fault_of(std::string(bytes).erase(4, 1)), HasSubstr("saved as text"));
  EXPECT_THAT(fault_of("[world]\nseed = 1\n"), HasSubstr("not a timeline"));
  EXPECT_EQ(reason_of(sky::Replica::load(std::string(bytes).replace(8, 1, "\2"))),
            "newer_timeline");
  EXPECT_EQ(reason_of(sky::Replica::load(std::string(bytes).replace(15, 1, "\x7f"))), "over_limit");

  const auto with = [&](const std::function<void(v1::Timeline&)>& edit) {
    v1::Timeline body = by_protobuf(bytes);
    edit(body);
    return message_of(load_body(body));
  };
  EXPECT_THAT(with([](auto& body) { body.set_roll_version(2); }), HasSubstr("newer Almanac"));
  EXPECT_THAT(with([](auto& body) { body.mutable_revisions(1)->set_method(99); }),
              HasSubstr("newer Almanac"));
  EXPECT_THAT(with([](auto& body) { body.clear_revisions(); }), HasSubstr("lacks a revision"));
  EXPECT_THAT(with([](auto& body) { body.mutable_revisions(1)->set_zone_list(5); }),
              HasSubstr("lacks a list of zones"));
  EXPECT_THAT(with([](auto& body) { body.mutable_overrides(0)->set_intensity_millionths(-1); }),
              HasSubstr("out of range for an intensity"));
  EXPECT_THAT(with([](auto& body) { body.mutable_overrides(1)->clear_end_ms(); }),
              HasSubstr("travels for ever"));
  EXPECT_THAT(with([](auto& body) {
                for (int id = 3; id < 300; ++id)
                  (*body.add_overrides() = body.overrides(1)).set_id(id);
              }),
              HasSubstr("too many overrides travel"));
}

TEST(TimelineBytes, MayHoldAJourneyOfAnyLength) {
  v1::Timeline body = by_protobuf(Exported().eventful());
  v1::TimelineOverride& storm = *body.mutable_overrides(1);
  storm.set_end_ms(ms(start_of_day(3'999'999'999)));
  storm.mutable_path()->set_speed_tiles_per_hour(10'000'000'000);
  const sky::Replica replica = must(load_body(body));
  const sky::Override& record = replica.timeline().overrides[1];
  EXPECT_EQ(time_covered(record.path.value(), record.span, {10, 20}).length(), kMinute);
}

// Behind a right checksum, which is as far as a faulty writer could get.
RC_GTEST_PROP(TimelineBytes, WithAnyFieldChangedAreRefusedOrGiveASky, (std::uint64_t seed)) {
  static const std::string kBody(must(sky::body_of_timeline(Exported().eventful())));
  Chance chance(seed);
  std::string body = kBody;
  // The rules' text is in the middle, and has tests of its own.
  const auto place = static_cast<std::size_t>(chance.below(100));
  body[chance.one_in(2) ? place : body.size() - 1 - place] = static_cast<char>(chance.below(256));
  const auto replica = sky::Replica::load(sky::in_envelope(body));
  RC_ASSERT(replica || text::is_utf8(replica.error().message));
  if (replica) RC_ASSERT(sky_of(replica->timeline(), "default", replica->clock().now).light > 0);
}

TEST(TimelineChanges, ApplyOnlyInOrderAndLeaveTheOldReplicaAsItWas) {
  Exported exported;
  const sky::Replica first = must(sky::Replica::load(exported.whole()));
  exported.world.force({.zone = "all", .state = sky::State::kDrought});
  const std::string drought = exported.change();
  exported.world.force({.zone = "all", .state = sky::State::kStorm});
  const std::string storm = exported.change();
  EXPECT_EQ(reason_of(first.updated(storm)), "stale");
  EXPECT_EQ(reason_of(sky::Replica::load(drought)), "stale");
  const sky::Replica second = must(first.updated(drought));
  const sky::Replica third = must(second.updated(storm));
  const auto weather_of = [&](const sky::Replica& replica) {
    return sky_of(replica.timeline(), "default", exported.world.now()).weather;
  };
  EXPECT_FALSE(weather_of(first).forced_by);
  EXPECT_EQ(weather_of(second).state(), sky::State::kDrought);
  EXPECT_EQ(weather_of(third).state(), sky::State::kStorm);
}

TEST(TimelineChanges, HoldOnlyWhatChangedInAWorldOfTenThousandZones) {
  Exported exported(settings_of(many_zones(10'000)));
  const std::string whole = exported.whole();
  EXPECT_GT(whole.size(), 500'000U);
  sky::Replica replica = must(sky::Replica::load(whole));
  const auto bytes_of_change = [&] {
    const std::string change = exported.change();
    replica = must(replica.updated(change));
    return change.size();
  };
  EXPECT_LT(bytes_of_change(), 100U);
  exported.world.force({.zone = "all", .state = sky::State::kFog});
  EXPECT_LT(bytes_of_change(), 150U);
  exported.world.advance(kHour);
  config::Settings rules = exported.world.settings;
  rules.sky.zones[5'000].latitude = -30;
  exported.world.reload(rules);
  EXPECT_LT(bytes_of_change(), 400U);
  const std::string zone = rules.sky.zones[5'000].id;
  EXPECT_EQ(sky_of(replica.timeline(), zone, exported.world.now()), exported.world.sky(zone));
}

}  // namespace
}  // namespace almanac::test
