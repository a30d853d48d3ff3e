#include <gmock/gmock.h>

#include "shared/sky/queries/explain.hpp"
#include "shared/sky/queries/lightning.hpp"
#include "shared/sky/queries/search.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::Look;
using sky::State;

TEST(Forecast, PagesJoinUpToTheWholeSpan) {
  const auto timeline = timeline_of(config::built_in_world());
  const auto& zone = timeline.rules_at({}).unzoned();
  const Interval whole_span{day(0.1), day(12'000)};
  std::vector<sky::Spell> paged;
  int pages = 0;
  for (Interval rest = whole_span; !rest.empty(); ++pages) {
    const auto page = forecast(timeline, zone, rest, 0);
    for (const auto& span : page.spans)
      paged.insert(paged.end(), span.spells.begin(), span.spells.end());
    ASSERT_EQ(paged.back().span.end, page.covered.end);
    rest.start = page.covered.end;
  }
  EXPECT_EQ(pages, 3);
  EXPECT_EQ(paged, spells(timeline, zone.id, whole_span));
}

TEST(Search, FindsExactlyTheStormsThatFollowFogUnderAFullMoon) {
  const auto timeline = timeline_of(config::built_in_world());
  const auto& zone = timeline.rules_at({}).unzoned();
  const auto found = search(
      timeline, zone, {.kind = Look::kStorm, .after = Look::kFog, .moon = sky::MoonPhase::kFull},
      {day(1), day(12'000)}, 5);
  ASSERT_EQ(found.spans.size(), 5U);

  const auto state = [&](GameTime time) { return weather_at(timeline, zone, time).state(); };
  auto next = found.spans.begin();
  for (GameTime time = day(1); time < found.searched.end; time += 6h) {
    if (state(time) != State::kStorm || state(time - kInstant) != State::kFog ||
        whole(time, kDay) % 8 != 4)
      continue;
    ASSERT_EQ(next->interval().start, time);
    EXPECT_EQ(state(next->interval().end - kInstant), State::kStorm);
    EXPECT_NE(state(next++->interval().end), State::kStorm);
  }
  EXPECT_EQ(next, found.spans.end());
}

TEST(Search, SeesForcedWeatherAndSaysWhenAnOverrideHidesTheRest) {
  TestWorld world;
  const auto find = [&](const sky::SearchQuery& wanted) {
    return search(*world.view().timeline, *world.view().rules().find(sky::ZoneId("sunscar")),
                  wanted, {world.now(), day(500)}, 9);
  };
  const sky::SearchQuery summer_snow{.kind = Look::kSnow,
                                     .seasons = {built_in_index(sky::Season::kSummer)}};
  EXPECT_EQ(find(summer_snow).hint, "the biome 'desert' gives snow no weight in summer");
  world.force({.zone = "sunscar", .state = State::kSnow, .start = day(40), .length = 2h});
  EXPECT_EQ(find(summer_snow).spans.at(0).interval(), (Interval{day(40), day(40) + 2h}));
  world.force({.zone = "all", .state = State::kFog});
  EXPECT_THAT(find({.kind = Look::kClear}).hint, testing::HasSubstr("override 2 forces fog"));
}

TEST(Explanation, AccountsForTheSky) {
  const auto timeline = timeline_of(config::built_in_world());
  for (const auto& zone : timeline.rules_at({}).zones()) {
    for (GameTime time = day(0); time < day(121); time += 7h + 10min) {
      const auto why = explain(timeline, zone, time);
      const auto sky = sky_at(timeline, zone, time);
      ASSERT_EQ(why.fall, (sky::MatchedWeather{sky.weather.state(), sky.weather.intensity}));
      ASSERT_EQ(why.temperature.celsius.value(), sky.temperature_c);
      ASSERT_EQ(why.roll.period != why.period,
                !why.opens_season && why.momentum_draw < why.momentum);
      sky::Micro below;
      for (const State state : sky::kAll<State>) {
        const auto weight = why.weights[state];
        ASSERT_EQ(state == why.roll.kind, below <= why.point && why.point < below + weight);
        const auto multiplier = why.source.multipliers[state];
        ASSERT_EQ(weight, state == State::kSnow && !why.allows_snow
                              ? sky::Micro()
                              : why.source.given[state] * multiplier);
        below += weight;
      }
    }
  }
}

TEST(Lightning, FallsOnlyUnderAStormAtItsRateAndAllQueriesAgree) {
  TestWorld world(
      settings_of("biomes.b.weather_weights.clear = 1\nzones = [{ id = 'z', biome = 'b', rect = "
                  "[-200, 0, 400, 300] }]"));
  const Interval storm{day(1), day(1) + 10h};
  world.force({.zone = "z",
               .state = State::kStorm,
               .intensity = 0.5,
               .start = storm.start,
               .length = storm.length()});
  const auto& timeline = *world.view().timeline;
  auto all = must(lightning(timeline, {-400, -100, 900, 600}, {day(0), day(2)}));
  EXPECT_NEAR(all.size(), 100 * 10 * 1.5 * 0.5, 80);
  for (const auto& strike : all) ASSERT_TRUE(strike.zone_id == "z" && storm.contains(strike.time));

  const sky::Rect area{-33, 17, 150, 95};
  const Interval span{day(1) + 67min, day(1) + 8h + 1s};
  std::erase_if(all, [&](const auto& strike) {
    return !area.contains(strike.position) || !span.contains(strike.time);
  });
  EXPECT_FALSE(all.empty());
  EXPECT_EQ(must(lightning(timeline, area, span)), all);
}

// The strikes of every page, and the size of each page.
std::pair<std::vector<sky::Strike>, std::vector<std::size_t>> paged_lightning(
    const sky::Timeline& timeline, const sky::Rect& area, Interval span) {
  std::vector<sky::Strike> strikes;
  std::vector<std::size_t> sizes;
  for (std::optional<sky::LightningCursor> rest{{span}}; rest;) {
    const auto page = must(lightning_page(timeline, area, *rest));
    strikes.insert(strikes.end(), page.strikes.begin(), page.strikes.end());
    sizes.push_back(page.strikes.size());
    rest = page.rest;
  }
  return {strikes, sizes};
}

TEST(Lightning, PagesOfAnyAreaHaveEachStrikeOnce) {
  TestWorld world;
  world.force({.zone = "all", .state = State::kStorm, .intensity = 1});
  const auto& timeline = *world.view().timeline;
  const Interval span{day(20) + 3min, day(20) + 14min};
  // The whole has more plots than one page searches, and each half has fewer.
  const auto [whole_area, sizes] = paged_lightning(timeline, {0, 0, 20'000, 15'000}, span);
  EXPECT_EQ(sizes.size(), 4U);
  auto halves = paged_lightning(timeline, {0, 0, 10'000, 15'000}, span).first;
  EXPECT_TRUE(std::ranges::is_sorted(halves, {}, &sky::Strike::time));
  std::ranges::copy(paged_lightning(timeline, {10'000, 0, 10'000, 15'000}, span).first,
                    std::back_inserter(halves));
  const auto sorted = [](std::vector<sky::Strike> strikes) {
    std::ranges::sort(strikes, {}, [](const sky::Strike& strike) {
      return std::tuple(strike.time, strike.position.x, strike.position.y);
    });
    return strikes;
  };
  EXPECT_GT(halves.size(), 50'000U);
  EXPECT_TRUE(sorted(whole_area) == sorted(halves));
}

}  // namespace
}  // namespace almanac::test
