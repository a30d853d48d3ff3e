#include "shared/sky/queries/radar.hpp"
#include "tests/bench/ratio.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

constexpr GameDuration kMidwinter = 105 * kDay + 9 * kHour;

sky::Timeline preset(std::string_view name) { return timeline_of(must(config::load_preset(name))); }

std::uint64_t scattered(std::int64_t call, std::uint64_t bound) {
  return sky::hash_of(call) % bound;
}

// The yardstick: each zone of the built-in world by turns, all over a year.
auto zone_skies(const sky::Timeline& timeline) {
  return [&timeline, zones = timeline.rules_at({}).zones()](std::int64_t call) {
    const GameTime time = kFirstMoment + GameDuration(scattered(call, (120 * kDay).count()));
    return sky_at(timeline, zones[static_cast<std::size_t>(call) % zones.size()], time)
        .temperature_c;
  };
}

// 2,000 positions all over the map, within an hour of a winter's morning.
void positions_against_zones(benchmark::State& state, std::string_view name, std::int64_t year) {
  constexpr std::int64_t kPositions = 2'000;
  const auto built_in = preset("built-in");
  const auto timeline = preset(name);
  const GameTime now = timeline.calendar().start_of_year(year) + kMidwinter;
  const auto at_positions = [&](std::int64_t call) {
    const auto tile = scattered(call % kPositions, std::uint64_t{1280} * 960);
    const std::uint64_t row = tile / 1280;
    const sky::Position position{static_cast<double>(tile % 1280), static_cast<double>(row)};
    const GameTime time = now + GameDuration(scattered(call, kHour.count()));
    return sky_at(timeline, timeline.rules_at(time).zone_at(position), time).snow_depth_cm;
  };
  for (std::int64_t call = 0; call < kPositions; ++call) {
    at_positions(call);
    zone_skies(built_in)(call);
  }
  compare(state, zone_skies(built_in), at_positions);
}

// Each call is in another year, so nothing that it needs has been cached.
void first_sky_against_zones(benchmark::State& state, const std::string& zone_id) {
  const auto built_in = preset("built-in");
  const auto timeline = preset("fronts");
  const auto zone = must(timeline.locate(zone_id, {}));
  compare(
      state, zone_skies(built_in),
      [&](std::int64_t call) {
        return sky_at(timeline, zone, timeline.calendar().start_of_year(9 + 2 * call) + kMidwinter)
            .snow_depth_cm;
      },
      10);
}

void radar_against_zones(benchmark::State& state) {
  const auto built_in = preset("built-in");
  const auto timeline = preset("fronts");
  compare(
      state, zone_skies(built_in),
      [&](std::int64_t call) {
        const GameTime time = kFirstMoment + GameDuration(scattered(call, (120 * kDay).count()));
        return must(radar(timeline, {{0, 0, 1280, 960}, 128, 96}, {time})).legend.size();
      },
      2);
}

BENCHMARK_CAPTURE(positions_against_zones, fronts, "fronts", 1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(positions_against_zones, fronts_in_year_999999, "fronts", 999'999)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(positions_against_zones, no_fronts, "built-in", 1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(first_sky_against_zones, plains, "default")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(first_sky_against_zones, tundra, "frostmere")->Unit(benchmark::kMillisecond);
BENCHMARK(radar_against_zones)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace almanac::test
