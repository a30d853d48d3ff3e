// Real instants, anchors and wrong clocks, with the machine's clock handed in.
#include "shared/sky/time/real_time.hpp"

#include <gmock/gmock.h>

#include "server/sim/sky/announcements.hpp"
#include "server/sim/sky/clock_commands.hpp"
#include "server/sim/sky/reload.hpp"
#include "server/sim/sky/startup.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::EventKind;
using sky::State;
using testing::HasSubstr;
using testing::Not;

// A TestWorld's machine starts at this instant.
constexpr std::string_view kTestMidnight = "2027-01-15T00:00:00Z";
constexpr std::string_view kCatchesUp =
    "world_clock = { day_length_minutes = 1440, downtime = 'catch_up' }";

UtcTime instant(std::string_view typed) { return must(sky::parse_instant(typed)); }

config::Settings anchored(std::string_view at, int day_length_minutes = 1440) {
  return settings_of(fmt::format("world_clock = {{ anchor = '{}', day_length_minutes = {} }}", at,
                                 day_length_minutes));
}

TEST(RealInstants, AreReadWithTheirOffsetAndRefusedWithout) {
  EXPECT_EQ(TestWorld().utc, instant(kTestMidnight));
  for (const auto* same : {"2027-01-02T20:00+01:00", "2027-01-02 19:00:00Z",
                           " 2027-01-02T14:00-05 ", "2027-01-03T00:30:00.000+0530"})
    EXPECT_EQ(sky::format_instant(instant(same)), "2027-01-02T19:00:00Z") << same;
  for (const auto* bad :
       {"2027-01-02T20:00", "2027-02-30T20:00Z", "2027-01-02", "2027-13-01T00:00Z"})
    EXPECT_EQ(reason_of(sky::parse_instant(bad)), "bad_time") << bad;
}

TEST(RealInstants, AnOverrideAndAnAnnouncementKeepTheirsWhateverTheClockDoes) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Chance chance(seed);
    TestWorld world(settings_of("biomes.b.weather_weights.clear = 1"));
    const UtcTime due = world.utc + 30min;
    world.force({.zone = "default", .state = State::kStorm, .length = 2h, .real_start = due});
    must(announce_at(*world, world.author, "Now", due));
    world.commit();
    while (world.utc < due) {
      ASSERT_EQ(world.sky().weather.state(), State::kClear);
      ASSERT_THAT(world.events(EventKind::kAnnouncement), testing::IsEmpty());
      switch (chance.below(14)) {
        case 0:
          world.set(world.now() + chance.below(300 * kDay));
          break;
        case 1:
          world.set(kFirstMoment + chance.below(world.now() - kFirstMoment + kInstant));
          break;
        case 2:
          world.advance(chance.below(3 * kDay));
          break;
        case 3:
          must(set_scale(*world, world.author, chance.among(std::array{0.1, 1.0, 30.0})));
          break;
        case 4:
          world->set_paused(!world.view().clock.paused);
          break;
        case 5:
          world.commit();
          world.restart();
          break;
        default:
          world.run(due - world.utc > 1min ? RealDuration(1min) : RealDuration(1s));
      }
    }
    EXPECT_EQ(world.sky().weather.state(), State::kStorm);
    EXPECT_EQ(world.events(EventKind::kAnnouncement).size(), 1U);
    EXPECT_EQ(world.events(EventKind::kWeather).size(), 1U) << "no move ran into it on the way";
  }
}

TEST(RealInstants, AfterDowntimeAnOverrideHasWhatIsLeftAndStaleNewsIsDropped) {
  TestWorld world(settings_of("world_clock.day_length_minutes = 1440"));
  const UtcTime due = world.utc + 1h;
  world.force({.zone = "all", .state = State::kFog, .real_start = due, .real_length = 3h});
  world.force({.zone = "all", .state = State::kSnow, .real_start = due, .real_length = 1h});
  must(announce_at(*world, world.author, "We restart in five minutes", due));
  world.commit();
  world.restart(3h);
  const auto live = world.view().timeline->overrides.live(world.now());
  ASSERT_EQ(live.size(), 1U);
  EXPECT_EQ(live[0].span, (Interval{world.now(), world.now() + 1h}));
  EXPECT_THAT(world.events(EventKind::kAnnouncement), testing::IsEmpty());
  EXPECT_THAT(world.audit_log(),
              testing::AllOf(HasSubstr("weather missed: #2"), HasSubstr("announcement missed")));
  EXPECT_EQ(reason_of(force(*world, world.author, {.zone = "all", .real_start = due})),
            "in_the_past");
}

TEST(Announcements, InGameTimeAreSentOnceByAnAdvanceOrASkipUnlessCancelled) {
  TestWorld world;
  const GameTime first = world.now() + 90min;
  must(announce_at(*world, world.author, "One", first));
  must(announce_at(*world, world.author, "Two", world.now() + 5 * kDay));
  const auto never = must(announce_at(*world, world.author, "Three", world.now() + 2h));
  must(cancel_announcement(*world, world.author, never.id));
  world.commit();
  world.restart();
  world.advance(kDay);
  world.set(world.now() + 10 * kDay);
  world.restart();
  const auto sent = world.events(EventKind::kAnnouncement);
  ASSERT_EQ(sent.size(), 2U);
  EXPECT_EQ(std::pair(sent[0].text, sent[0].time), std::pair(std::string("One"), first));
  EXPECT_EQ(sent[1].text, "Two");
  EXPECT_EQ(reason_of(cancel_announcement(*world, world.author, never.id)), "unknown_announcement");
}

TEST(WrongClocks, AStartIn1970IsNotBelievedSoTheNextStartSkipsOnlyTheRealDowntime) {
  TestWorld world(settings_of(kCatchesUp));
  const GameTime start = world.now();
  const UtcTime right = std::exchange(world.utc, UtcTime());
  world.restart();
  world.run(1h);
  world.commit();
  EXPECT_EQ(world.now(), start + 1h);
  EXPECT_EQ(world.view().system_clock_behind, right - UtcTime());
  world.utc = right + 3h;
  world.restart();
  EXPECT_EQ(world.now(), start + 3h);
  EXPECT_THAT(world.audit_log(), HasSubstr("catching up on 2h of downtime"));
}

TEST(WrongClocks, AWorldMadeIn1970DoesNotCatchUpWhenTheClockIsFirstSet) {
  const auto rules = settings_of(kCatchesUp);
  storage::Database database(game::new_world("id", Seed{1}, rules, UtcTime() + 5s));
  database.commit(must(game::start(database.load_world(), {.now = UtcTime() + 5s}))->take_changes(),
                  10);
  EXPECT_EQ(must(game::start(database.load_world(), {.now = instant(kTestMidnight)}))
                ->world()
                .view()
                .now(),
            rules.clock.start);
}

TEST(WrongClocks, ATimeFromTheFutureStaysUntilTheOperatorTrustsTheClock) {
  TestWorld world;
  const UtcTime right = world.utc;
  world.restart(400 * kDay);
  const auto believed = [&](bool trusts) {
    return must(game::start(world.database.load_world(), {.now = right, .trusts_clock = trusts}))
        ->world()
        .view()
        .utc();
  };
  EXPECT_EQ(believed(false), right + 400 * kDay);
  EXPECT_EQ(believed(true), right);
}

TEST(WrongClocks, ASuspendedMachineCatchesUpOnlyIfDowntimeCounts) {
  TestWorld counts(settings_of(kCatchesUp));
  TestWorld pauses(settings_of("world_clock.day_length_minutes = 1440"));
  for (TestWorld* world : {&counts, &pauses}) {
    world->utc += 8h;
    world->run(0s);
  }
  EXPECT_EQ(counts.now() - pauses.now(), 8h);
  EXPECT_THAT(counts.audit_log(), HasSubstr("catching up on 8h of downtime"));
  EXPECT_EQ(pauses.audit_log(), "");
}

TEST(Anchors, GameTimeIsAFunctionOfRealTimeAndNeverRunsBackward) {
  const UtcTime anchor = instant("2027-01-10T00:00:00+01:00");
  TestWorld world(anchored("2027-01-10T00:00:00+01:00", 720));
  Chance chance(1);
  UtcTime latest = world.utc;
  for (int step = 0; step < 300; ++step) {
    const GameTime before = world.now();
    switch (chance.below(8)) {
      case 0:
        world.commit();
        world.restart(chance.below(3 * kDay));
        break;
      case 1:
        world.utc += chance.below(9 * kHour);
        break;  // suspended
      case 2:
        world.utc -= chance.below(GameDuration(40s));
        break;  // corrected
      default:
        break;
    }
    world.run(chance.below(GameDuration(90s)));
    latest = std::max(latest, world.utc);
    ASSERT_GE(world.now(), before) << step;
    if (world.utc == latest) {
      ASSERT_EQ(world.now(), kFirstMoment + 2 * (world.utc - anchor)) << step;
    }
  }
  EXPECT_THAT(world.audit_log(), HasSubstr("catching up with the anchor"));
}

TEST(Anchors, RefuseWhatWouldMoveTheClockAndSayWhy) {
  TestWorld world(anchored("2027-01-01T00:00Z"));
  for (const auto& refused :
       {message_of(pause(*world, world.author)), message_of(set_scale(*world, world.author, 2)),
        message_of(plan_advance(world.view(), 1h)),
        message_of(plan_set(world.view(), day(99), true)),
        message_of(game::start(world.database.load_world(), {.now = world.utc, .paused = true}))})
    EXPECT_THAT(refused, HasSubstr("anchored to real time"));
  EXPECT_FALSE(world.game().lets_players_skip());
  EXPECT_THAT(message_of(plan_reload(world.view(), anchored("2027-01-05T00:00Z"))),
              HasSubstr("the anchor 2027-01-01T00:00:00Z keeps the present time"));
}

TEST(Anchors, CanBeAddedToAWorldAndTakenAway) {
  TestWorld world(settings_of(""));
  must(pause(*world, world.author));
  world.reload(anchored("2027-01-01T00:00Z"));
  world.run(0s);
  EXPECT_EQ(world.now(), day(14));
  world.reload(settings_of(""));
  world.restart(5h);
  world.run(1min);
  EXPECT_EQ(world.now(), day(14) + 1h);
}

// A world on the clocks of Berlin, which has run up to that instant.
void start_in_berlin(TestWorld& world, std::string_view at) {
  world.reload(settings_of(R"(
    biomes.b.weather_weights.clear = 1
    [world_clock]
    anchor = "2027-01-01T00:00+01:00"
    time_zone = "Europe/Berlin"
    day_length_minutes = 1440)"));
  world.restart(instant(at) - world.utc);
}

TEST(Anchors, InATimeZoneSkipTheHourThatSpringLeavesOut) {
  TestWorld world(settings_of(""));
  start_in_berlin(world, "2027-03-28T01:59:59+01:00");
  const Epoch epoch = world.view().clock.epoch;
  EXPECT_EQ(into(world.now(), kDay), 2h - 1s);
  world.run(1s);
  EXPECT_EQ(into(world.now(), kDay), 3h);
  EXPECT_EQ(world.view().clock.epoch, successor(epoch)) << "clients are told that the clock jumps";
  world.restart(instant("2027-07-01T20:00+02:00") - world.utc);
  EXPECT_EQ(into(world.now(), kDay), 20h);
  EXPECT_EQ(must(parse_moment("2027-12-01T20:00+01:00", world.view().time_context())),
            day(334) + 20h);
}

TEST(Anchors, InATimeZoneWaitOutTheHourThatAutumnRepeatsAndSaySo) {
  TestWorld world(settings_of(""));
  start_in_berlin(world, "2027-10-31T02:00+02:00");
  const UtcTime due = instant("2027-10-31T02:30+01:00");
  world.force({.zone = "all", .state = State::kStorm, .length = 2h, .real_start = due});
  for (int minute = 1; minute <= 130; ++minute) {
    world.run(1min);
    const bool waits = minute >= 60 && minute < 119;
    const int shown = minute < 60 ? minute : std::max(59, minute - 60);
    ASSERT_EQ(into(world.now(), kDay), 2h + shown * kMinute) << minute;
    ASSERT_EQ(world.view().is_waiting_for_anchor(), waits) << minute;
    ASSERT_EQ(world.sky().weather.forced_by.has_value(), world.utc >= due) << minute;
  }
}

TEST(Anchors, NeedToBeThereForATimeZone) {
  EXPECT_THAT(message_of(config::read_world("world_clock.time_zone = 'Europe/Berlin'", "file")),
              HasSubstr("only with an anchor"));
}

TEST(LocalEvents, KeepTheirHourThroughDaylightSaving) {
  const auto after = [](const sky::Recurrence& event, std::string_view time) {
    return sky::format_instant(event.time_of(event.number_at(instant(time)) + 1));
  };
  const sky::Recurrence raid{20h, sky::Weekday::kSaturday, "Europe/Berlin"};
  EXPECT_EQ(after(raid, "2027-03-21T00:00Z"), "2027-03-27T19:00:00Z");
  EXPECT_EQ(after(raid, "2027-03-27T19:00Z"), "2027-04-03T18:00:00Z");
  const sky::Recurrence night{2h + 30min, {}, "Europe/Berlin"};
  EXPECT_EQ(after(night, "2027-03-27T12:00Z"), "2027-03-28T01:30:00Z") << "02:30 is left out";
  EXPECT_EQ(after(night, "2027-10-30T12:00Z"), "2027-10-31T00:30:00Z");
  EXPECT_EQ(after(night, "2027-10-31T00:30Z"), "2027-11-01T01:30:00Z") << "02:30 comes twice";
}

TEST(LocalEvents, WarnFireAndBringTheirWeather) {
  TestWorld world(settings_of(R"(
    world_clock.day_length_minutes = 1440
    biomes.b.weather_weights.clear = 1
    [[events]]
    id = "raid"
    local_time = "Sat 20:00"
    time_zone = "Europe/Berlin"
    warning = "10m"
    weather = { zone = "all", kind = "blizzard", for = "real:2h" })"));
  std::vector<UtcTime> snowy;
  while (world.utc < instant("2027-01-24T00:00Z")) {
    world.run(10min);
    if (world.sky().weather.forced_by) snowy.push_back(world.utc);
  }
  ASSERT_EQ(snowy.size(), 24U);
  EXPECT_EQ(snowy.front(), instant("2027-01-16T20:00+01:00"));
  EXPECT_EQ(snowy.back(), instant("2027-01-23T21:50+01:00"));
  EXPECT_EQ(world.events(EventKind::kScheduled).size(), 2U);
  EXPECT_EQ(world.events(EventKind::kScheduledWarning).at(0).text,
            "Coming at 20:00 Europe/Berlin: raid");
  EXPECT_THAT(world.audit_log(), Not(HasSubstr("missed")));
}

}  // namespace
}  // namespace almanac::test
