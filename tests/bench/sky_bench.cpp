#include "shared/sky/queries/search.hpp"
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
  const auto year = timeline.calendar().longest_year();
  const GameTime last = kFirstMoment + 999'999 * year;
  compare(state, queries(timeline, {kFirstMoment, kFirstMoment + year}),
          queries(timeline, {last, last + year}));
}

// The built-in biomes and zones, under the Gregorian calendar with eight moons, four festivals and
// 64 more kinds. Every biome rolls all of them. `chained` gives the plains a row of transitions for
// each, which leads to any other.
config::Settings own_world(bool chained) {
  std::string kinds;
  for (std::size_t i = 0; i < sky::kMaxOwnKinds; ++i)
    kinds += fmt::format("[weather.kinds.kind{}]\nlike = '{}'\nvalues = {{ a = 1, b = 2 }}\n", i,
                         name(sky::kAll<sky::State>[i % sky::kCount<sky::State>]));
  for (const auto* on : {"May 1", "Sunday", "full moon", "autumn:4..19"})
    kinds += fmt::format(
        "[[events]]\nid = '{0}'\non = '{0}'\nweather = {{ zone = 'all', kind = 'kind3', for = '6h' "
        "}}\n",
        on);
  auto settings = settings_of(config::write_world(must(config::load_preset("earth"))) + kinds);
  sky::CalendarRules calendar = settings.clock.calendar.rules();
  calendar.moons->resize(sky::kMaxMoons, calendar.moons->front());
  settings.clock.calendar = sky::Calendar(calendar);
  const sky::WeatherRules& built_in = config::built_in_world().sky.weather;
  settings.sky.weather.period_hours = built_in.period_hours;
  settings.sky.weather.momentum = built_in.momentum;
  Chance chance(1);
  const auto with_every_kind = [&](sky::Weights weights) {
    for (auto i = sky::kCount<sky::State>; i < sky::kMaxKinds; ++i)
      weights.set(sky::KindNumber(i), sky::Micro(static_cast<double>(1 + chance.below(9))));
    return weights;
  };
  for (auto& [id, biome] : settings.sky.biomes) {
    biome.weather_weights = with_every_kind(biome.weather_weights);
    biome.seasons = {{}, {}, {}, {}};
    if (!chained) biome.transitions.reset();
    for (std::size_t i = 0; biome.transitions && i < sky::kMaxKinds; ++i)
      (*biome.transitions)[sky::KindNumber(i)] = with_every_kind(biome.weather_weights);
  }
  return settings;
}

void own_world_against_built_in(benchmark::State& state, std::int64_t year, bool chained) {
  const auto built_in = timeline_of(config::built_in_world());
  const auto own = timeline_of(own_world(chained));
  const auto span = [&](const sky::Calendar& calendar) {
    return calendar.year_span(calendar.start_of_year(year));
  };
  compare(state, queries(built_in, span(built_in.calendar())), queries(own, span(own.calendar())));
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
  auto many = timeline_of(config::built_in_world());
  many.overrides = sky::Overrides(records);
  const GameTime now = records.back().span.end;
  const Interval span =
      in_the_past ? Interval{day(4'000), day(4'120)} : Interval{now, now + 120 * kDay};
  compare(state, queries(none, span), queries(many, span));
}

void search_that_never_matches(benchmark::State& state) {
  const auto timeline = timeline_of(config::built_in_world());
  const auto desert = *timeline.rules_at({}).find(sky::ZoneId("sunscar"));
  const Interval century{kFirstMoment,
                         kFirstMoment + sky::default_search_length(timeline.calendar())};
  for ([[maybe_unused]] auto turn : state) {
    benchmark::DoNotOptimize(search(
        timeline, desert,
        {.kind = sky::Look::kSnow, .seasons = {built_in_index(sky::Season::kSummer)}}, century, 1));
  }
}

BENCHMARK(year_999999_against_year_0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(own_world_against_built_in, year_0, 0, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(own_world_against_built_in, year_999999, 999'999, false)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(own_world_against_built_in, chained, 999'999, true)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(overrides_against_none, present, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(overrides_against_none, past, true)->Unit(benchmark::kMillisecond);
BENCHMARK(search_that_never_matches)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace almanac::test
