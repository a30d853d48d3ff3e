// A running world with kinds, a calendar and festivals of its own.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <boost/algorithm/string/replace.hpp>

#include "server/sim/sky/coming_events.hpp"
#include "server/sim/sky/reload.hpp"
#include "shared/climate/survey/survey.hpp"
#include "shared/sky/queries/search.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

config::Settings isles(std::string_view from = "", std::string_view to = "") {
  auto toml = config::write_world(must(config::load_preset("archipelago")));
  boost::replace_all(toml, from, to);
  return settings_of(toml);
}

GameTime date_in(TestWorld& world, std::string_view typed) {
  return must(parse_moment(typed, world.view().time_context()));
}

TEST(OwnKinds, KeepToTheirWeightsInSeasonsOfAnyLength) {
  const auto timeline = timeline_of(isles());
  const auto zone = must(timeline.locate("bleach", {}));
  const auto seasons = climate::survey(timeline, zone, 500, 1);
  const sky::KindNumber sand = zone.kinds->find_own("sandstorm").value();
  EXPECT_NEAR(seasons.values.at(0)[sand].share, 0.06, 0.01);
  EXPECT_NEAR(seasons.values.at(1)[sand].share, 0.24, 0.01);
}

TEST(OwnKinds, ThatNoBiomeRollsChangeNoWeather) {
  const auto built_in = timeline_of(config::built_in_world());
  const auto with_ash = timeline_of(settings_of(config::write_world(config::built_in_world()) +
                                                "[weather.kinds.ash]\nlike = 'snow'"));
  for (const auto& zone : built_in.rules_at({}).zones())
    EXPECT_EQ(spells(built_in, zone.id, {day(0), day(240)}),
              spells(with_ash, zone.id, {day(0), day(240)}));
}

TEST(OwnKinds, HaveTheirOwnWordsFiguresAndTraits) {
  TestWorld world(isles("scale_by_intensity = true", "scale_by_intensity = false"));
  world.force({.zone = "all", .kind = "clear"});
  world.force({.zone = "caldera", .intensity = 1, .kind = "ASHFALL"});
  world.force({.zone = "bleach", .start = world.now() + 2h, .kind = "sandstorm"});
  world.advance(4h);
  const sky::Sky ash = world.sky("caldera");
  EXPECT_EQ(std::tuple(ash.weather.look(), ash.weather.kind.label(), ash.visibility_m,
                       ash.growth_mult, ash.audio_masking),
            std::tuple(sky::Look::kSnow, "Ashfall", 120, 0.6, 0.4));
  EXPECT_EQ(ash.weather.traits(), sky::Traits{.lies = true});
  EXPECT_EQ(world.sky("bleach").weather.traits(), sky::Traits{.stops_outdoor_work = true});
  EXPECT_EQ(world.sky("bleach").wetness, 0);
  std::string told;
  for (const auto& event : world.events()) told += fmt::format("{}: {}\n", event.name, event.text);
  EXPECT_THAT(told, HasSubstr("ashfall: Ash begins to fall on the Caldera."));
  EXPECT_THAT(told, HasSubstr("sandstorm: Sandstorm is due in the Bleach at 10:00."));
  EXPECT_EQ(message_of(force(*world, world.author, {.zone = "all", .kind = "ashfal"})),
            "no kind of weather is called 'ashfal'; did you mean 'ashfall'?");
}

TEST(OwnKinds, ScaledEffectsRunSmoothlyFromADrizzleToADownpour) {
  TestWorld world(isles());
  std::vector<double> metres;
  for (int percent = 0; percent <= 100; ++percent) {
    world.force({.zone = "all", .state = sky::State::kRain, .intensity = percent / 100.0});
    metres.push_back(world.sky().visibility_m);
    EXPECT_NEAR(metres.back(), metres[std::max(percent - 1, 0)] - 15, 15.001);
  }
  EXPECT_EQ(std::tuple(metres[0], metres[70], metres[100]), std::tuple(750, 500, 200));
}

TEST(OwnKinds, OneThatAReloadRemovesEndsItsOverridesAndStaysInHistory) {
  TestWorld world(isles());
  const GameTime start = world.now();
  world.force({.zone = "tamarind", .persist = true, .kind = "sandstorm"});
  world.advance(2h);
  const sky::Sky lived = world.sky("tamarind");
  world.advance(1h);
  world.reload(isles("sandstorm", "simoom"));
  world.restart();
  const sky::Timeline& timeline = *world.view().timeline;
  EXPECT_THAT(world.audit_log(), HasSubstr("kind removed: #1: sandstorm in tamarind"));
  EXPECT_FALSE(world.sky("tamarind").weather.forced_by);
  sky::Sky remembered = sky_of(timeline, "tamarind", start + 2h);
  remembered.next.reset();
  EXPECT_EQ(remembered, lived);
  const Interval past{start - 1h, world.now()};
  const auto found = search(timeline, must(timeline.locate("tamarind", start)),
                            {must(find_kind_during(timeline, "sandstorm", past))}, past, 1);
  EXPECT_EQ(found.spans.at(0).interval(), (Interval{start, start + 3h}));
}

TEST(Festivals, AreForecast500YearsAheadWithNoRowAndRankUnderOverrides) {
  TestWorld world(isles());
  const GameTime opens = date_in(world, "Reaping 10, 1990 08:00");
  const auto ahead =
      spells(*world.view().timeline, sky::ZoneId("bleach"), {opens - kDay, opens + 2 * kDay});
  const auto festival = std::ranges::find_if(
      ahead, [](const sky::Spell& spell) { return bool(spell.weather.event); });
  ASSERT_NE(festival, ahead.end());
  EXPECT_EQ(festival->span, (Interval{opens, opens + 16h}));
  EXPECT_EQ(std::tuple(*festival->weather.event, festival->weather.state()),
            std::tuple("kite_festival", sky::State::kClear));

  world.advance(date_in(world, "Reaping 10 noon") - world.now());
  EXPECT_EQ(world.view().timeline->overrides.size(), 0U);
  EXPECT_EQ(*world.sky().weather.event, "kite_festival");
  EXPECT_EQ(world.events(sky::EventKind::kScheduledWarning).at(0).text,
            "Coming on Reaping 10 at 08:00: The Festival of Kites begins.");
  EXPECT_EQ(world.events(sky::EventKind::kScheduled).at(0).time, day(54) + 8h);
  world.force({.zone = "all", .state = sky::State::kFog, .priority = -1'000'000});
  EXPECT_EQ(world.sky().weather.state(), sky::State::kFog);
}

TEST(Festivals, ARangeGivesOneSeededDayAYear) {
  const auto settings = isles();
  const sky::Calendar& calendar = settings.clock.calendar;
  std::set<int> days;
  for (int year = 0; year < 500; ++year) {
    const sky::Date date =
        calendar.date(settings.events.at(1).schedule(Seed{1}, calendar).time_of(year));
    EXPECT_EQ(std::tuple(date.year, date.season().id, date.hour), std::tuple(year, "dry", 4));
    days.insert(date.day_of_season + 1);
  }
  EXPECT_EQ(std::tuple(*days.begin(), *days.rbegin(), days.size()), std::tuple(20, 50, 31U));
}

RC_GTEST_PROP(Festivals, ASkipCountsWhatLivingThroughTheTimeSends, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto settings = made_world(seed, chance);
  TestWorld lived(settings, seed);
  TestWorld skipped(settings, seed);
  const auto days = 1 + chance.below(30);
  for (int i = 0; i < days; ++i) lived.advance(kDay);
  skipped.set(lived.now());
  const auto counts = [](TestWorld& world) {
    std::map<std::string, std::int64_t> found;
    for (const auto& event : world.events()) {
      if (event.kind <= sky::EventKind::kMoon)
        found[std::string(name(event.kind)) + event.moon_id] += event.count;
      if (event.kind == sky::EventKind::kScheduled) found[event.name] += event.count;
    }
    return found;
  };
  RC_ASSERT(counts(lived) == counts(skipped));
}

TEST(OwnCalendar, MayBeRenamedButKeepsItsLengths) {
  TestWorld world(isles());
  const auto refusal = [&](std::string_view from, std::string_view to) {
    return message_of(plan_reload(world.view(), isles(from, to)));
  };
  EXPECT_THAT(refusal("days = 30\nin_week", "days = 31\nin_week"),
              HasSubstr("calendar.months is [20, 25, 0 or 1 out of the week, 20, 30, 25] days in "
                        "the stored world"));
  EXPECT_THAT(refusal("Firstrain 6", "Firstrain 7"),
              HasSubstr("calendar.seasons is starting on the days [6, 51 or 52] of 120 or 121"));
  EXPECT_THAT(refusal(", \"Rest\"", ""), HasSubstr("calendar.weekdays is 5 days long"));
  EXPECT_THAT(refusal("first_year = 1490", "first_year = 1491"),
              HasSubstr("calendar.leap_years is [4] from the year 1490"));
  world.reload(isles("Reaping", "Harvest"));
  world.restart();
  EXPECT_EQ(format_day(world.sky().date), "Gale, Harvest 8, 1490");
}

TEST(OwnCalendar, AnOldWorldCanNameItsMonthsAndKeepsItsWeather) {
  TestWorld world;
  const auto ahead = [&] {
    return spells(*world.view().timeline, sky::ZoneId("highpeak"), {day(0), day(500)});
  };
  const auto before = ahead();
  world.reload(settings_of(config::write_world(world.settings) + R"([calendar]
    months = [{ name = "Early", days = 50 }, { name = "Late", days = 70 }])"));
  EXPECT_EQ(format_day(world.sky().date), "Early 17, 1");
  EXPECT_EQ(ahead(), before);
}

TEST(NightScale, HalvesTheRealTimeOfANightInStepsOfAnySize) {
  const auto run_for = [](std::chrono::milliseconds step) {
    TestWorld world(isles());
    std::map<bool, std::chrono::milliseconds> real_by_daylight;
    for (auto real = 0ms; real < 9min; real += step) {
      const bool is_day = world.sky().day_phase == sky::DayPhase::kDay;
      real_by_daylight[is_day] += step;
      if (into(world.now(), kMinute) == 0ms) {
        EXPECT_EQ(world.view().pace().game_ms_per_second, is_day ? 120'000 : 240'000);
      }
      world.run(step);
    }
    return std::pair(world.now(), real_by_daylight[false]);
  };
  const auto [reached, night] = run_for(250ms);
  EXPECT_EQ(reached, run_for(9min).first);
  EXPECT_EQ(reached, run_for(27s).first);
  // The sun is down for about 12 hours, which would take 6 minutes at the day's pace.
  EXPECT_NEAR(std::chrono::duration<double>(night).count(), 3 * 60, 5);
}

TEST(NightScale, IsCountedInRealDurationsAndRealInstants) {
  TestWorld world(isles());
  const GameTime expected = date_in(world, "+real:1h");
  const auto record = world.force({.zone = "all", .real_start = world.utc + 1h});
  EXPECT_EQ(record.span.start, expected);
  for (int minute = 0; minute < 59; ++minute) world.run(1min);
  EXPECT_EQ(world.view().timeline->overrides.find(record.id)->span.start, expected);
  world.run(1min);
  EXPECT_EQ(world.now(), expected);
}

TEST(OwnMoons, AreFullOnOneDayThatTheSkyTheNewsTheListATypedTimeAndAFestivalAgreeOn) {
  for (const double cycle : {2.0, 7.5, 8.0, 9.0, 29.53, 328.0}) {
    SCOPED_TRACE(fmt::format("a cycle of {} days", cycle));
    TestWorld world(settings_of(fmt::format(R"(
      world_clock.days_per_season = 100
      biomes.b.weather_weights.clear = 1
      calendar.moons = [{{ id = "moon", cycle_days = {} }}]
      events = [{{ id = "howl", on = "full moon" }}])",
                                            cycle)));
    const GameTime full = date_in(world, "full moon");
    const auto times_of_full = [](const std::vector<sky::Event>& events) {
      std::vector<GameTime> times;
      for (const sky::Event& event : events) {
        if (event.name == "full" || event.name == "howl") times.push_back(event.time);
      }
      return times;
    };
    EXPECT_THAT(times_of_full(coming_events(world.view(), kDay)), testing::ElementsAre(full, full));
    world.advance(full - world.now());
    EXPECT_THAT(times_of_full(world.events()), testing::ElementsAre(full, full));
    for (const GameTime time : {full - kInstant, full, full + kDay - kInstant, full + kDay}) {
      EXPECT_EQ(world.sky("default", time).moon_phase == sky::MoonPhase::kFull,
                time >= full && time < full + kDay);
    }
  }
}

}  // namespace
}  // namespace almanac::test
