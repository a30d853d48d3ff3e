// Rain never falls in a frost, and matching changes nothing but rain, snow and cloud.
#include "shared/sky/weather/matching.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/timeline/temperature.hpp"
#include "shared/sky/weather/roll.hpp"
#include "tests/support/made_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

// How far under rain_min_c the zone's natural rain ever falls. The temperature is read at both ends
// and in the middle of each quarter of an hour, unless the rain is far too warm to matter.
double deepest_frost_in_rain(const sky::Timeline& timeline, const sky::Zone& zone, Interval span) {
  double deepest = -100;
  for_each_spell(timeline, zone.id, span, [&](const sky::Spell& spell) {
    if (spell.weather.event || !spell.weather.traits().freezes) return true;
    const auto read = [&](GameTime time) {
      const auto frost = zone.weather->rain_min_c - temperature_at(timeline, zone, time).celsius;
      deepest = std::max(deepest, frost.value());
      return frost.value();
    };
    read(spell.span.end - kInstant);
    for (GameTime time = spell.span.start; time < spell.span.end;)
      time += read(time) < -8 ? 2h : 450s;
    return true;
  });
  return deepest;
}

config::Settings by_first_method(config::Settings settings) {
  set_method(settings, sky::kFirstMethod);
  return settings;
}

// Near freezing, with short blends and long ones, and kinds that are colder than snow.
config::Settings made_chilly_world(std::uint64_t seed, Chance& chance) {
  auto settings = made_world(seed, chance);
  sky::WeatherRules& weather = settings.sky.weather;
  weather.temp_at_zero_c = sky::Micro(static_cast<double>(8 + chance.below(12)));
  weather.blend_minutes = chance.among(std::array{0, 5, 20, 30, 100});
  weather.snow_max_c = sky::Micro(chance.among(std::array{0.0, 3.0}));
  if (chance.one_in(4)) weather.heat_delta[sky::State::kCloudy] = sky::Micro(-0.5);
  for (sky::KindRules& kind : weather.own_kinds) {
    if (chance.one_in(3)) kind.heat_delta = sky::Micro(chance.among(std::array{-0.6, -1.0}));
  }
  return settings;
}

TEST(Matching, LetsNoRainFallInAFrostIn20YearsOfTheBuiltInWorld) {
  const auto deepest_under = [](const config::Settings& settings) {
    const auto timeline = timeline_of(settings, 7);
    double deepest = -100;
    for (const sky::Zone& zone : timeline.rules_at({}).zones())
      deepest = std::max(deepest, deepest_frost_in_rain(timeline, zone, {day(0), day(20 * 120)}));
    return deepest;
  };
  EXPECT_THAT(deepest_under(config::built_in_world()),
              testing::AllOf(testing::Gt(-1), testing::Lt(1)));
  EXPECT_GT(deepest_under(by_first_method(config::built_in_world())), 4) << "as history has it";
}

TEST(Matching, LetsNoRainFallInAFrostInAnyPreset) {
  for (const std::string& preset : config::preset_names()) {
    const auto settings = must(config::load_preset(preset));
    if (!settings.sky.weather.match_temperature) continue;
    const auto timeline = timeline_of(settings, 7);
    for (const sky::Zone& zone : timeline.rules_at({}).zones()) {
      EXPECT_LT(deepest_frost_in_rain(timeline, zone, {day(0), day(730)}), 1)
          << preset << " " << zone.written_id();
    }
  }
}

TEST(Matching, WaitsForTheColdOfADeepFreezeToPass) {
  const auto deepest_under = [](const config::Settings& settings) {
    const auto timeline = timeline_of(settings, 7);
    const sky::EventWeather& events = *timeline.rules_at({}).unzoned().event_weather;
    const auto freeze = std::ranges::find_if(
        events.events(), [](const auto& event) { return *event.id == "deep_freeze"; });
    double deepest = -100;
    for (int year = 0; year < 300; ++year) {
      const GameTime over = freeze->schedule.time_of(year) + freeze->length;
      for (const sky::Zone& zone : timeline.rules_at({}).zones())
        deepest = std::max(deepest, deepest_frost_in_rain(timeline, zone, {over, over + 1h}));
    }
    return deepest;
  };
  const auto homestead = must(config::load_preset("homestead"));
  EXPECT_LT(deepest_under(homestead), 1);
  EXPECT_GT(deepest_under(by_first_method(homestead)), 4) << "as history has it";
}

RC_GTEST_PROP(Matching, LetsNoRainFallInAFrostInAnyWorld, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto timeline =
      timeline_of(with_made_fronts(made_chilly_world(seed, chance), chance), seed);
  for (const sky::Zone& zone : timeline.rules_at({}).zones())
    RC_ASSERT(deepest_frost_in_rain(timeline, zone, {day(0), day(30)}) < 1);
}

RC_GTEST_PROP(Matching, SkipsAheadToWhatEachQuarterWouldGive, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto timeline = timeline_of(
      chance.one_in(4) ? config::built_in_world() : made_chilly_world(seed, chance), seed);
  const sky::Zone zone = chance.among(timeline.rules_at({}).zones());
  const GameTime from = day(0) + chance.below(200 * kDay);
  for (GameTime time = from; time < from + 20 * kDay;) {
    const sky::SeasonRolls rolls(zone, time);
    const sky::Roll roll = rolls.roll_in(period_at(zone, time));
    const sky::MatchedRun run = rolls.run_from(time, roll);
    RC_ASSERT(run.end > time);
    for (; time < run.end; time = next_whole(time, sky::kQuarter)) {
      const auto celsius =
          matching_celsius(zone, rolls.season(), roll.kind, whole(time, sky::kQuarter));
      RC_ASSERT(run.weather == match_temperature(*zone.compiled_sky,
                                                 rolls.season().climate->allows_snow,
                                                 {roll.kind, roll.intensity}, celsius));
    }
  }
}

RC_GTEST_PROP(Matching, IsAllThatTheMethodsDifferIn, (std::uint64_t seed)) {
  Chance chance(seed);
  auto settings = with_made_fronts(made_chilly_world(seed, chance), chance);
  settings.sky.weather.match_temperature = false;
  const auto spells_under = [&](const config::Settings& rules) {
    std::vector<std::tuple<GameTime, std::string, sky::Micro>> all;
    for (const auto& [span, weather] :
         spells(timeline_of(rules, seed), sky::ZoneId("peak"), {day(0), day(20)}))
      all.emplace_back(span.end, weather.kind.id(), weather.intensity);
    return all;
  };
  RC_ASSERT(spells_under(settings) == spells_under(by_first_method(settings)));
}

}  // namespace
}  // namespace almanac::test
