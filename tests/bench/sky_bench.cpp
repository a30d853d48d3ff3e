#include "shared/sky/search.hpp"
#include "tests/bench/ratio.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

constexpr std::int64_t kHistory = 100'000;

// Queries all over a span and in every zone, in an order that defeats caches.
auto queries(const sky::Timeline& timeline, Interval span) {
  return [&timeline, span, zones = timeline.rules_at({}).zones()](std::int64_t call) {
    const auto scattered = static_cast<std::uint64_t>(call) * 0x9E3779B97F4A7C15U %
                           static_cast<std::uint64_t>(span.length().count());
    return sky_at(timeline, zones[static_cast<std::size_t>(call) % zones.size()],
                  span.start + GameDuration(scattered))
        .temperature_c;
  };
}

void year_999999_against_year_0(benchmark::State& state) {
  const auto timeline = timeline_of(config::built_in_world());
  const auto year = timeline.calendar().year_length();
  const GameTime last = kFirstMoment + 999'999 * year;
  compare(state, queries(timeline, {kFirstMoment, kFirstMoment + year}),
          queries(timeline, {last, last + year}));
}

// One override of up to three hours in every two, each for all zones so that every query meets
// them.
void overrides_against_none(benchmark::State& state, bool in_the_past) {
  const auto none = timeline_of(config::built_in_world());
  Chance chance(1);
  std::vector<sky::Override> records;
  for (std::int64_t i = 0; i < kHistory; ++i) {
    const GameTime start = kFirstMoment + 2 * i * kHour;
    records.push_back({.id = OverrideId{i + 1},
                       .state = chance.among(sky::kAll<sky::State>),
                       .span = {start, start + kMinute + chance.below(3 * kHour)}});
  }
  auto many = none;
  many.overrides = sky::Overrides(records);
  const GameTime now = records.back().span.end;
  const Interval span = in_the_past ? Interval{kFirstMoment, now} : Interval{now, now + 120 * kDay};
  compare(state, queries(none, span), queries(many, span));
}

void search_that_never_matches(benchmark::State& state) {
  const auto timeline = timeline_of(config::built_in_world());
  const auto desert = *timeline.rules_at({}).find(sky::ZoneId("sunscar"));
  const Interval century{kFirstMoment,
                         kFirstMoment + sky::default_search_length(timeline.calendar())};
  for ([[maybe_unused]] auto turn : state) {
    benchmark::DoNotOptimize(search(
        timeline, desert, {.look = sky::Look::kSnow, .season = sky::Season::kSummer}, century, 1));
  }
}

BENCHMARK(year_999999_against_year_0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(overrides_against_none, present, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(overrides_against_none, past, true)->Unit(benchmark::kMillisecond);
BENCHMARK(search_that_never_matches)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace almanac::test
