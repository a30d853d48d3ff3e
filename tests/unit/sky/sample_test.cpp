// A sample has the same bits as the single sky, on every instruction set and with any cache.
#include "shared/sky/queries/sample.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/timeline/timeline_cache.hpp"
#include "tests/support/made_map.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using sky::Field;

class UsingKernels {
 public:
  explicit UsingKernels(const sky::simd::Kernels& chosen) { choose_for_test(chosen); }
  ~UsingKernels() { choose_for_test(sky::simd::available().front()); }
};

// The fields' values, one column after another.
template <class Where>
std::vector<float> sampled(const sky::Timeline& timeline, GameTime time, const Where& where,
                           std::size_t count, const std::vector<Field>& fields) {
  std::vector<float> values(fields.size() * count, NAN);
  std::vector<sky::Column> columns(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i)
    columns[i] = {fields[i], std::span(values).subspan(i * count, count)};
  must(sample(timeline, time, where, columns));
  return values;
}

struct PointList {
  void add(sky::Position point) {
    x.push_back(point.x);
    y.push_back(point.y);
  }
  std::vector<float> sample(const sky::Timeline& timeline, GameTime time,
                            const std::vector<Field>& fields) const {
    return sampled(timeline, time, sky::Points{x, y, altitude_m, biome_ids}, x.size(), fields);
  }
  std::vector<float> one_by_one(const sky::Timeline& timeline, GameTime time,
                                const std::vector<Field>& fields) const {
    const sky::CompiledSky& rules = timeline.rules_at(time);
    std::vector<float> values(fields.size() * x.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      sky::Location place({x[i], y[i]});
      if (!altitude_m.empty()) place.altitude_m = altitude_m[i];
      if (!biome_ids.empty()) place.biome_id = biome_ids[i];
      const sky::Sky whole = sky_at(timeline, must(timeline.locate(place, time)), time);
      for (std::size_t column = 0; column < fields.size(); ++column)
        values[column * x.size() + i] =
            static_cast<float>(value_of(fields[column], whole, rules.kinds()));
    }
    return values;
  }

  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> altitude_m;
  std::vector<std::string_view> biome_ids;
};

PointList points_of(const sky::RadarGrid& grid) {
  PointList points;
  for (int i = 0; i < grid.columns * grid.rows; ++i)
    points.add(grid.point(i % grid.columns, i / grid.columns));
  return points;
}

PointList scattered_points(std::size_t count, std::int64_t tiles, Chance& chance) {
  PointList points;
  const auto along = [&] { return static_cast<double>(chance.below(8 * tiles)) / 8; };
  while (points.x.size() < count) points.add({along(), along()});
  return points;
}

// Around the place where a made world's zones meet.
sky::Position near_borders(Chance& chance) {
  const auto apart = [&] {
    return static_cast<double>(chance.below(400) - 200) / chance.among(std::array{2, 40});
  };
  return {640 + apart(), 480 + apart()};
}

config::Settings world_with_borders(std::uint64_t seed, Chance& chance) {
  auto settings = with_made_fronts(with_made_storms(made_world(seed, chance), chance), chance);
  auto& rules = settings.sky;
  rules.weather.blend_minutes = chance.among(std::array{0, 7, 30, 30, 45, 60, 61});
  rules.weather.forecast_horizon_hours = chance.among(std::array{0, 1, 72});
  rules.weather.heavy_intensity = sky::Micro(chance.among(std::array{0.7, 0.75, 0.9}));
  rules.biomes.at("two").heat_bias = sky::Micro(-0.6);
  if (chance.one_in(2)) {
    for (auto& season : rules.biomes.at("two").seasons.values) season.jitter = sky::Micro(0.333333);
  }
  for (auto count = chance.among(std::array{0, 2, 20}); count > 0; --count) {
    const auto [x, y] = near_borders(chance);
    rules.zones.push_back({fmt::format("z{}", count), chance.one_in(2) ? "one" : "two",
                           sky::Polygon{{x, y}, {x + 30, y + 1.5}, {x - 7, y + 22}},
                           static_cast<int>(chance.below(2))});
  }
  return chance.one_in(2) ? with_made_map(settings, {570, 450, 150, 70}, chance) : settings;
}

// Some points are asked for twice, so that caches must tell their details apart.
PointList with_details(PointList points, Chance& chance) {
  points.add({points.x[0], points.y[0]});
  points.add({points.x[1], points.y[1]});
  const auto which = chance.below(3);
  for (std::size_t i = 0; i < points.x.size(); ++i) {
    if (which != 0) points.altitude_m.push_back(chance.among(std::array{0.0, -44.0, 905.0, 3e3}));
    if (which != 1) points.biome_ids.emplace_back(chance.among(std::array{"", "one", "Two"}));
  }
  return points;
}

void force_something(TestWorld& world, Chance& chance) {
  world::Force force{.zone = chance.among(std::array{"all", "fen", "default", ""}),
                     .state = chance.among(sky::kAll<sky::State>),
                     .intensity = static_cast<double>(1 + chance.below(1'000)) / 1'000,
                     .start = world.now() + chance.below(20min),
                     .length = 1min + chance.below(1h)};
  if (force.zone.empty())
    force.course = {near_borders(chance), 25, static_cast<double>(chance.below(360)), 100};
  if (force.course && chance.one_in(2)) {
    force.course->is_cyclone = true;
    force.course->radius = chance.among(std::array{4, 90, 400});
    force.length = chance.among(std::array<GameDuration, 3>{9min, 1h, 7h});
  } else if (chance.one_in(2)) {
    force.temperature_c = static_cast<double>(chance.below(60) - 30);
    force.wind_from_deg = static_cast<double>(chance.below(360));
  }
  world.force(force);
}

RC_GTEST_PROP(Sample, EqualsTheSingleSkyThroughOverridesReloadsAndBorders, (std::uint64_t seed)) {
  Chance chance(seed);
  TestWorld world(world_with_borders(seed, chance), seed);
  const sky::Calendar calendar = world.view().calendar();
  if (chance.one_in(3))
    world.set(calendar.start_of_year(999'999) - 20min);
  else if (chance.one_in(2))
    world.set(calendar.season_span(world.now() + 1h).end - 20min);
  PointList points;
  for (int i = 0; i < 9; ++i) points.add(near_borders(chance));
  points.add({-5e-324, 0});
  if (chance.one_in(4)) points.add({3e12, -1e9});
  const auto [x, y] = near_borders(chance);
  const sky::RadarGrid grid{{x - 20, y - 5, chance.among(std::array{12.0, 45.0}), 9}, 5, 2};

  const auto own_cache = sky::make_cache();
  for (int step = 0; step < 6; ++step) {
    if (chance.one_in(2)) force_something(world, chance);
    if (chance.one_in(6)) world.reload(world_with_borders(seed, chance));
    world.advance(chance.among(std::array<GameDuration, 5>{1ms, 4min, 15min, 15min, 31min}));
    std::vector<Field> fields;
    std::ranges::copy_if(sky::kAll<Field>, std::back_inserter(fields),
                         [&](Field) { return step == 0 || chance.one_in(3); });
    const GameTime time = chance.one_in(5) ? world.now() - chance.below(2h) : world.now();
    const sky::Timeline& timeline = *world.view().timeline;
    sky::Timeline apart = timeline;
    apart.cache = own_cache;
    const auto at_points = points.one_by_one(apart, time, fields);
    const auto on_grid = points_of(grid).one_by_one(apart, time, fields);
    const PointList detailed = with_details(points, chance);
    const auto with_theirs = detailed.one_by_one(apart, time, fields);
    const UsingKernels chosen(chance.among(sky::simd::available()));
    RC_ASSERT(points.sample(timeline, time, fields) == at_points);
    RC_ASSERT(detailed.sample(timeline, time, fields) == with_theirs);
    RC_ASSERT(sampled(timeline, time, grid, grid.size(), fields) == on_grid);
  }
}

sky::Timeline fronts_preset() { return timeline_of(must(config::load_preset("fronts"))); }

const std::vector kUsualFields{Field::kKind,    Field::kIntensity,  Field::kTemperatureC,
                               Field::kWindMps, Field::kCloudCover, Field::kPrecipMmPerHour};

TEST(Sample, IsTheSameOnEveryInstructionSet) {
  Chance chance(1);
  const PointList points = scattered_points(203, 3'000, chance);
  const std::vector all(sky::kAll<Field>.begin(), sky::kAll<Field>.end());
  const sky::simd::Kernels& scalar = sky::simd::available().back();
  for (const GameTime time : {kFirstMoment, day(103.4), day(120.0 * 999'999 + 95.7)}) {
    const auto with = [&](const sky::simd::Kernels& kernels) {
      const UsingKernels chosen(kernels);
      return points.sample(fronts_preset(), time, all);
    };
    const auto expected = with(scalar);
    EXPECT_EQ(expected, points.one_by_one(fronts_preset(), time, all));
    for (const auto& kernels : sky::simd::available())
      EXPECT_EQ(with(kernels), expected) << kernels.name;
  }
}

TEST(Sample, OfALargeGridEqualsThatOfItsPoints) {
  const auto timeline = fronts_preset();
  for (const sky::RadarGrid& grid : {sky::RadarGrid{{-50, -50, 1'400, 1'100}, 401, 333},
                                     sky::RadarGrid{{0, 500, 1'280, 1}, 70'001, 2}}) {
    for (const GameTime time : {day(88), day(88) + 5min, day(88) + 15min}) {
      EXPECT_TRUE(sampled(timeline, time, grid, grid.size(), kUsualFields) ==
                  points_of(grid).sample(fronts_preset(), time, kUsualFields));
    }
  }
}

TEST(Sample, KeepsItsCacheWithinTheBudgetAndGivesTheSameValues) {
  Chance chance(2);
  const PointList points = scattered_points(6'000, 1'280, chance);
  const sky::RadarGrid grid{{0, 0, 1'280, 960}, 40, 30};
  auto fields = kUsualFields;
  fields.insert(fields.end(), {Field::kSnowDepthCm, Field::kWetness});
  const auto roomy = fronts_preset();
  EXPECT_EQ(roomy.cache->bytes(), 0U);
  for (const std::size_t budget : {0U, 100'000U, 1'000'000U}) {
    sky::Timeline tight = roomy;
    tight.cache = sky::make_cache(budget);
    for (const GameTime time : {day(1), day(1) + 15min}) {
      EXPECT_TRUE(points.sample(tight, time, fields) == points.sample(roomy, time, fields));
      EXPECT_TRUE(sampled(tight, time, grid, grid.size(), fields) ==
                  sampled(roomy, time, grid, grid.size(), fields));
    }
    EXPECT_LE(tight.cache->bytes(), budget);
    EXPECT_GE(tight.cache->bytes(), budget / 2);
  }
}

TEST(Sample, TakesNoMoreMemoryAsTimePasses) {
  Chance chance(3);
  const PointList points = scattered_points(50, 1'280, chance);
  const auto timeline = fronts_preset();
  const auto entries_after = [&](int first_day, int last_day) {
    for (GameTime time = day(first_day); time < day(last_day); time += 5h) {
      points.sample(timeline, time, kUsualFields);
      points.one_by_one(timeline, time, kUsualFields);
    }
    const sky::TimelineCache& cache = *timeline.cache;
    return cache.blocks.size() + cache.progress.size() + cache.snow_blocks.size() +
           cache.snow_at_midnight.size();
  };
  const std::size_t early = entries_after(0, 20);
  EXPECT_EQ(entries_after(20, 40), early);
}

TEST(Sample, RefusesBadPointsAndWritesNothing) {
  const auto timeline = fronts_preset();
  std::vector<float> values(5, 7);
  const auto problem = [&](const std::vector<double>& x, const std::vector<double>& y) {
    return message_of(
        sample(timeline, day(1), {x, y}, std::array{sky::Column{Field::kKind, values}}));
  };
  EXPECT_EQ(problem({1, 2}, {1}), "x and y must be of one length, not 2 and 1");
  EXPECT_EQ(problem({1}, {1}), "the column kind has room for 5 values, and needs 1");
  for (const sky::simd::Kernels& kernels : sky::simd::available()) {
    const UsingKernels chosen(kernels);
    EXPECT_EQ(problem({1, NAN, 3, 4, 5}, {1, 2, 3, 4, 5}),
              "a position must be two finite numbers, and the one at index 1 is nan, 2");
    EXPECT_THAT(problem({1, 2, 3, 4, 5}, {1, 2, 3, 4, -INFINITY}),
                testing::EndsWith("index 4 is 5, -inf"));
  }
  EXPECT_THAT(values, testing::Each(7));
}

RC_GTEST_PROP(Surroundings, GiveTheZoneOfEveryPointInTheirCell, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto timeline = timeline_of(world_with_borders(seed, chance));
  const sky::CompiledSky& rules = timeline.rules_at({});
  for (int i = 0; i < 200; ++i) {
    const sky::Position point = near_borders(chance);
    const sky::Cell cell = sky::Cell::at(point, rules.cell_tiles());
    RC_ASSERT(sky::Surroundings(rules, cell).zone_at(rules, cell, point) ==
              rules.zone_list().find_at(point));
  }
}

}  // namespace
}  // namespace almanac::test
