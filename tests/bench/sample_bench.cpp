// The cost of one point of a sample, through the C interface. Unless a name says otherwise, the
// base of each ratio is seven octaves of stb_perlin, which is as many as the weather's three fields
// have. LD_PRELOAD puts another build of libalmanac in its place.
#define STB_PERLIN_IMPLEMENTATION
#include <almanac/almanac.h>
#include <stb/stb_perlin.h>

#include <map>
#include <thread>

#include "shared/base/types/hash.hpp"
#include "shared/sky/config/world_reader.hpp"
#include "shared/sky/replica/timeline_writer.hpp"
#include "tests/bench/ratio.hpp"
#include "tests/support/made_map.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using Fields = std::vector<const char*>;
using World = std::shared_ptr<almanac_world>;

constexpr int kMapTiles = 8'000;
constexpr GameTime kMidsummerMorning = start_of_day(120 + 45) + 9 * kHour;
constexpr GameTime kMidwinterMorning = start_of_day(120 + 105) + 9 * kHour;

const Fields kBasics{"kind", "intensity", "temperature_c", "precip_mm_per_hour"};
const Fields kWithSnow{"kind",     "intensity",     "temperature_c", "precip_mm_per_hour",
                       "wind_mps", "wind_from_deg", "cloud_cover",   "snow_depth_cm"};

// Calls a function of the library, and throws its error.
auto call_library(auto function, auto... arguments) {
  almanac_error error;
  const auto result = function(arguments..., &error);
  if (!result) throw std::runtime_error(error.message);
  return result;
}

World make_world(auto function, auto... arguments) {
  return {call_library(function, arguments...), almanac_world_free};
}

float perlin(std::int64_t call) {
  const auto tile = [&](std::int64_t step) { return static_cast<float>(call * step % kMapTiles); };
  return stb_perlin_fbm_noise3(tile(7'919) / 700, tile(104'729) / 700, 0.4F, 2, 0.5F, 7);
}

// The preset `fronts` on a large map. With `zones_across`, zones with slanted edges cover all of
// it.
World large_world(int zones_across = 0) {
  config::Settings settings = or_throw(config::WorldReader().read_preset("fronts"));
  settings.world.map = {kMapTiles / sky::kPlotWidth, kMapTiles / sky::kPlotHeight + 1};
  const auto kept = zones_across == 0 ? settings.sky.zones : std::exchange(settings.sky.zones, {});
  const auto corner = [&](int column, int row) {
    const auto along = [&](int step, std::uint64_t chance) {
      return (step + static_cast<double>(chance % 100) / 300) * kMapTiles / zones_across;
    };
    return sky::Position{along(column, sky::hash_of(column, row)),
                         along(row, sky::hash_of(row, column, 1))};
  };
  for (int i = 0; i < zones_across * zones_across; ++i) {
    const int x = i % zones_across;
    const int y = i / zones_across;
    settings.sky.zones.push_back(
        {fmt::format("z{}", i), kept[sky::hash_of(i) % kept.size()].biome,
         sky::Polygon{corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)}});
  }
  const std::string toml = write_world(settings);
  return make_world(almanac_world_from_toml, toml.data(), toml.size(), 42U);
}

struct Batch {
  Batch(const Fields& fields, std::size_t count, std::uint64_t seed = 0)
      : values(fields.size() * count) {
    for (std::size_t i = 0; i < count; ++i) {
      x.push_back(static_cast<double>(sky::hash_of(seed, i, 0) % (kMapTiles * 64UL)) / 64);
      y.push_back(static_cast<double>(sky::hash_of(seed, i, 1) % (kMapTiles * 64UL)) / 64);
    }
    for (const char* field : fields) columns.push_back({field, &values[columns.size() * count]});
  }

  float at(const World& world, GameTime time) const {
    call_library(almanac_sample, world.get(), ms(time), x.size(), x.data(), y.data(), nullptr,
                 columns.size(), columns.data());
    return values.back();
  }
  float at(const World& world, GameTime time, const almanac_area& area) const {
    const almanac_grid grid{area, 256, 256};
    call_library(almanac_sample_grid, world.get(), ms(time), &grid, columns.size(), columns.data());
    return values.back();
  }

  std::vector<double> x;
  std::vector<double> y;
  std::vector<float> values;
  std::vector<almanac_column> columns;
};

enum class When : std::uint8_t { kWithinTheQuarter, kEachQuarter, kNeverAsked };

// None of these moments is in the quarter of the call before, unless they all are.
GameTime moment_of(When when, std::int64_t call, GameTime first = kMidsummerMorning) {
  if (when == When::kWithinTheQuarter)
    return first + GameDuration(call * 2'401 % sky::kQuarter.count());
  return first + call * (when == When::kEachQuarter ? sky::kQuarter : 37 * kDay + 101 * kMinute) +
         kMinute;
}

void sample_scattered(benchmark::State& state, When when, std::size_t count, int zones_across = 0,
                      std::size_t cache_bytes = sky::kDefaultCacheBytes) {
  const auto world =
      make_world(almanac_world_with_cache_bytes, large_world(zones_across).get(), cache_bytes);
  const Batch batch(kBasics, count);
  batch.at(world, moment_of(when, 0));
  compare(
      state, perlin, [&](std::int64_t call) { return batch.at(world, moment_of(when, call + 1)); },
      1, count);
}

// `drift` moves the grid east by so many tiles at each call, as a camera does.
void sample_grid(benchmark::State& state, When when, almanac_area area, double drift = 0,
                 int zones_across = 0) {
  const auto world = large_world(zones_across);
  const Batch batch(kBasics, std::size_t{256} * 256);
  batch.at(world, moment_of(when, 0), area);
  compare(
      state, perlin,
      [&](std::int64_t call) {
        almanac_area moved = area;
        moved.x += drift * static_cast<double>(call % 1'000);
        return batch.at(world, moment_of(when, call + 1), moved);
      },
      1, batch.x.size());
}

// `has_heights` and the 200 painted zones of a LargeMap, by way of a timeline.
World painted_world(bool has_heights) {
  static const LargeMap kMap(4'096);
  const TestWorld world(
      settings_with(LargeMap::world_file(has_heights),
                    {{sky::Layer::kHeights, kMap.heights}, {sky::Layer::kZones, kMap.zones}}));
  const std::string bytes = sky::TimelineWriter("id", Seed{1}, world.view().timeline, {}).whole();
  return make_world(almanac_world_from_timeline, bytes.data(), bytes.size());
}

// The ratios are to the same zones on flat land, and to the flat map of the other benchmarks, most
// of which has no zone. With no `count`, the points are a grid.
void sample_on_a_map(benchmark::State& state, When when, std::size_t count) {
  const std::array worlds{painted_world(true), painted_world(false), large_world()};
  const Batch batch(kBasics, count == 0 ? std::size_t{256} * 256 : count);
  const auto seconds_in = [&](const World& world, std::int64_t call) {
    const auto start = std::chrono::steady_clock::now();
    const GameTime time = moment_of(when, call);
    benchmark::DoNotOptimize(count == 0 ? batch.at(world, time, {0, 0, kMapTiles, kMapTiles})
                                        : batch.at(world, time));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  state.counters["first_ns"] = 1e9 * seconds_in(worlds[0], 0) / static_cast<double>(batch.x.size());
  for (const World& world : worlds) seconds_in(world, 0);
  std::array<double, worlds.size()> seconds{};
  constexpr std::int64_t kCalls = 12;
  for (std::int64_t first = 1; [[maybe_unused]] auto turn : state) {
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      for (std::int64_t call = first; call < first + kCalls; ++call)
        seconds.at(i) += seconds_in(worlds.at(i), call);
    }
    first += kCalls;
  }
  state.counters["ns"] =
      1e9 * seconds[0] / static_cast<double>(state.iterations() * kCalls * std::ssize(batch.x));
  state.counters["to_flat"] = seconds[0] / seconds[1];
  state.counters["to_bare"] = seconds[0] / seconds[2];
}

// Five hurricanes of the usual size are at their peak, against none. On a map of 8,000 tiles they
// cover a twenty-fifth of the points, and on one of 2,000 over half.
void sample_under_five_cyclones(benchmark::State& state, When when, double tiles) {
  const auto with_cyclones = [&](int count) {
    TestWorld world(or_throw(config::load_preset("fronts")));
    for (int i = 0; i < count; ++i) {
      const sky::Position start{tiles * (0.1 + 0.2 * i), tiles * (0.2 + 0.3 * (i % 3))};
      world.force({.start = kMidsummerMorning - kDay,
                   .length = 9 * kDay,
                   .kind = "storm",
                   .course = world::Course{start, 400, {}, 5, true}});
    }
    const std::string bytes = sky::TimelineWriter("id", Seed{1}, world.view().timeline, {}).whole();
    return make_world(almanac_world_from_timeline, bytes.data(), bytes.size());
  };
  const std::array worlds{with_cyclones(0), with_cyclones(5)};
  Batch batch(kBasics, 100'000);
  for (auto* list : {&batch.x, &batch.y})
    std::ranges::for_each(*list, [&](double& each) { each *= tiles / kMapTiles; });
  std::array<double, 2> seconds{};
  for (const World& world : worlds) batch.at(world, moment_of(when, 0));
  for (std::int64_t call = 1; [[maybe_unused]] auto turn : state) {
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      benchmark::DoNotOptimize(batch.at(worlds.at(i), moment_of(when, call)));
      seconds.at(i) +=
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    ++call;
  }
  state.counters["ns"] =
      1e9 * seconds[1] / static_cast<double>(state.iterations() * std::ssize(batch.x));
  state.counters["ratio"] = seconds[1] / seconds[0];
}

void sample_the_air(benchmark::State& state, const Fields& fields) {
  const auto world = large_world();
  const Batch batch(fields, 100'000);
  const auto at = [&](std::int64_t call) {
    return batch.at(world, moment_of(When::kEachQuarter, call));
  };
  at(-1);
  compare(state, perlin, at, 1, batch.x.size());
}

// One game day, after a first call that works out the snow that already lies.
void sample_with_snow(benchmark::State& state) {
  const auto world = large_world();
  const Batch batch(kWithSnow, static_cast<std::size_t>(state.range()));
  const auto at = [&](std::int64_t call) {
    return batch.at(world, moment_of(When::kEachQuarter, call, kMidwinterMorning));
  };
  at(-1);
  compare(state, perlin, at, 1, batch.x.size());
}

// Each call is at another place in another year.
void sample_first_snow(benchmark::State& state) {
  const auto world = large_world();
  compare(
      state, perlin,
      [&](std::int64_t call) {
        return Batch({"snow_depth_cm"}, 1, static_cast<std::uint64_t>(call))
            .at(world, kMidwinterMorning + call * 240 * kDay);
      },
      10);
}

// The base is a whole sky at each of 2,000 cells.
void whole_skies_at_100000_cells_against_2000(benchmark::State& state, GameTime morning) {
  const auto skies_at = [&](const World& world, std::int64_t cells) {
    const auto at = [&world, cells, morning](std::int64_t call) {
      const std::int64_t cell = call % cells * 7'919 % 640'000;
      const std::int64_t row = cell / 800;
      const almanac_place place{static_cast<double>(cell % 800 * 10),
                                static_cast<double>(row * 10)};
      const GameTime time = morning + GameDuration(sky::hash_of(call) % kHour.count());
      almanac_sky sky;
      call_library(almanac_sky_at, world.get(), ms(time), &place, &sky);
      return sky.temperature_c;
    };
    for (std::int64_t call = 0; call < cells; ++call) at(call);
    return at;
  };
  const auto few = large_world();
  const auto many = large_world();
  compare(state, skies_at(few, 2'000), skies_at(many, 100'000));
}

// The ratio is the points in a second on two threads, over those on one.
void sample_on_two_threads(benchmark::State& state, When when) {
  const auto world = large_world();
  const std::array batches{Batch(kBasics, 50'000, 1), Batch(kBasics, 50'000, 2)};
  std::int64_t calls = 0;
  const auto seconds_on = [&](std::size_t threads) {
    constexpr std::int64_t kCalls = 48;
    const auto start = std::chrono::steady_clock::now();
    {
      std::vector<std::jthread> workers;
      workers.reserve(threads);
      for (std::size_t own = 0; own < threads; ++own) {
        workers.emplace_back([&, own] {
          for (std::int64_t call = calls; call < calls + kCalls; ++call) {
            for (std::size_t i = own; i < batches.size(); i += threads)
              batches.at(i).at(world, moment_of(when, call));
          }
        });
      }
    }
    calls += kCalls;
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  seconds_on(1);
  std::array<double, 2> seconds{};
  for ([[maybe_unused]] auto turn : state) {
    seconds[0] += seconds_on(1);
    seconds[1] += seconds_on(2);
  }
  state.counters["ratio"] = seconds[0] / seconds[1];
}

// The time to load each preset and get its first sky.
void load_presets(benchmark::State& state) {
  std::map<std::string, double> total_ms;
  for ([[maybe_unused]] auto turn : state) {
    for (std::int32_t i = 0; const char* name = almanac_preset_name(i); ++i) {
      const auto start = std::chrono::steady_clock::now();
      const World world = make_world(almanac_world_from_preset, name, 42U);
      const almanac_place place{640, 480};
      almanac_sky sky;
      call_library(almanac_sky_at, world.get(), almanac_world_start_ms(world.get()), &place, &sky);
      total_ms[name] +=
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
              .count();
    }
  }
  for (const auto& [name, total] : total_ms)
    state.counters[name + "_ms"] = {total, benchmark::Counter::kAvgIterations};
}

constexpr almanac_area kSmallArea{0, 0, 1280, 960};
constexpr almanac_area kLargeArea{0, 0, kMapTiles, kMapTiles};

BENCHMARK(load_presets)->Iterations(20);
BENCHMARK_CAPTURE(sample_scattered, each_quarter, When::kEachQuarter, 100'000)->Iterations(96);
BENCHMARK_CAPTURE(sample_scattered, within_the_quarter, When::kWithinTheQuarter, 100'000)
    ->Iterations(200);
BENCHMARK_CAPTURE(sample_scattered, never_asked, When::kNeverAsked, 100'000)->Iterations(40);
BENCHMARK_CAPTURE(sample_scattered, no_cache, When::kWithinTheQuarter, 100'000, 0, 0)
    ->Iterations(40);
BENCHMARK_CAPTURE(sample_scattered, 100_points, When::kWithinTheQuarter, 100)->Iterations(500);
BENCHMARK_CAPTURE(sample_scattered, 5000_points, When::kWithinTheQuarter, 5'000)->Iterations(500);
BENCHMARK_CAPTURE(sample_scattered, a_million_points, When::kWithinTheQuarter, 1'000'000)
    ->Iterations(10);
BENCHMARK_CAPTURE(sample_scattered, 1024_zones_each_quarter, When::kEachQuarter, 100'000, 32)
    ->Iterations(48);
BENCHMARK_CAPTURE(sample_scattered, 1024_zones_within_the_quarter, When::kWithinTheQuarter, 100'000,
                  32)
    ->Iterations(50);
BENCHMARK_CAPTURE(sample_scattered, 10000_zones_within_the_quarter, When::kWithinTheQuarter,
                  100'000, 100)
    ->Iterations(50);
BENCHMARK_CAPTURE(sample_grid, small_within_the_quarter, When::kWithinTheQuarter, kSmallArea)
    ->Iterations(500);
BENCHMARK_CAPTURE(sample_grid, large_within_the_quarter, When::kWithinTheQuarter, kLargeArea)
    ->Iterations(500);
BENCHMARK_CAPTURE(sample_grid, small_never_asked, When::kNeverAsked, kSmallArea)->Iterations(100);
BENCHMARK_CAPTURE(sample_grid, large_never_asked, When::kNeverAsked, kLargeArea)->Iterations(100);
BENCHMARK_CAPTURE(sample_grid, small_moving, When::kWithinTheQuarter, kSmallArea, 0.3)
    ->Iterations(200);
BENCHMARK_CAPTURE(sample_grid, large_moving, When::kWithinTheQuarter, kLargeArea, 0.3)
    ->Iterations(200);
BENCHMARK_CAPTURE(sample_grid, 10000_zones_within_the_quarter, When::kWithinTheQuarter, kLargeArea,
                  0, 100)
    ->Iterations(100);
BENCHMARK_CAPTURE(sample_on_a_map, each_quarter, When::kEachQuarter, 100'000)->Iterations(6);
BENCHMARK_CAPTURE(sample_on_a_map, within_the_quarter, When::kWithinTheQuarter, 100'000)
    ->Iterations(10);
BENCHMARK_CAPTURE(sample_on_a_map, never_asked, When::kNeverAsked, 100'000)->Iterations(2);
BENCHMARK_CAPTURE(sample_on_a_map, 5000_points, When::kWithinTheQuarter, 5'000)->Iterations(40);
BENCHMARK_CAPTURE(sample_on_a_map, grid_each_quarter, When::kEachQuarter, 0)->Iterations(6);
BENCHMARK_CAPTURE(sample_on_a_map, grid_within_the_quarter, When::kWithinTheQuarter, 0)
    ->Iterations(20);
BENCHMARK_CAPTURE(sample_under_five_cyclones, each_quarter, When::kEachQuarter, kMapTiles)
    ->Iterations(96);
BENCHMARK_CAPTURE(sample_under_five_cyclones, within_the_quarter, When::kWithinTheQuarter,
                  kMapTiles)
    ->Iterations(200);
BENCHMARK_CAPTURE(sample_under_five_cyclones, crowded, When::kEachQuarter, 2'000)->Iterations(96);
BENCHMARK_CAPTURE(sample_the_air, moisture_and_gusts,
                  Fields{"humidity", "dew_point_c", "cloud_base_m", "gust_mps"})
    ->Iterations(24);
BENCHMARK_CAPTURE(sample_the_air, pressure, Fields{"pressure_hpa"})->Iterations(24);
BENCHMARK(sample_with_snow)->Arg(10'000)->Arg(100'000)->Iterations(96);
BENCHMARK(sample_first_snow)->Iterations(200);
BENCHMARK_CAPTURE(whole_skies_at_100000_cells_against_2000, summer, kMidsummerMorning)
    ->Iterations(200);
BENCHMARK_CAPTURE(whole_skies_at_100000_cells_against_2000, winter, kMidwinterMorning)
    ->Iterations(200);
BENCHMARK_CAPTURE(sample_on_two_threads, within_the_quarter, When::kWithinTheQuarter)
    ->Iterations(5);
BENCHMARK_CAPTURE(sample_on_two_threads, each_quarter, When::kEachQuarter)->Iterations(5);

}  // namespace
}  // namespace almanac::test
