// The real server with 100 and then 1,000 settlements, all over a larger built-in world.
#include <benchmark/benchmark.h>

#include <future>

#include "tests/bench/usage.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using Steady = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr double kSeasonTicks = 3'000;

struct Season {
  double ticks_per_second = 0;  // of the world's thread
  double seconds = 0;
  double longest_wait_ms = 0;  // for a frame, or for the status
  double progress_steps = 0;
};

void move(const TestServer& server, bool skips, int days) {
  auto admin = server.admin();
  admin.timeout = std::chrono::minutes(10);
  if (skips) {
    call<v1::SetTimeResponse>(admin, fmt::format(R"({{"to": {{"text": "+{}d"}}}})", days));
  } else {
    call<v1::AdvanceTimeResponse>(admin, fmt::format(R"({{"length": {{"text": "{}d"}}}})", days));
  }
}

Season move_a_season(const TestServer& server, int count, bool skips) {
  const int pid = server.process->pid();
  const double cpu_before = cpu_seconds(pid, "world");
  const auto start = Steady::now();
  auto moving = std::async(std::launch::async, [&] { move(server, skips, 30); });
  Season season;
  double progress = 0;
  const auto admin = server.admin();
  while (moving.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    const auto asked = Steady::now();
    server.watch().next();
    // Unlike the status, this has to wait for the world's thread.
    call<v1::ListPlayersResponse>(admin);
    const auto status = call<v1::GetStatusResponse>(admin);
    season.longest_wait_ms =
        std::max(season.longest_wait_ms, Milliseconds(Steady::now() - asked).count());
    season.progress_steps +=
        std::exchange(progress, status.move_progress()) < status.move_progress() ? 1 : 0;
  }
  moving.get();
  season.seconds = Milliseconds(Steady::now() - start).count() / 1000;
  season.ticks_per_second = count * kSeasonTicks / (cpu_seconds(pid, "world") - cpu_before);
  return season;
}

void settlements(benchmark::State& state, const std::string& preset, int year_days) {
  std::ifstream file(source_path("config/" + preset + ".toml"));
  std::string world(std::istreambuf_iterator<char>(file), {});
  world.insert(world.find("name = "), "width_plots = 64\nheight_plots = 64\n");
  for ([[maybe_unused]] auto turn : state) {
    std::map<int, std::pair<Season, Season>> by_count;
    for (const int count : {100, 1'000}) {
      const TestServer server(world);
      const auto admin = server.admin();
      Chance chance(1);
      for (int i = 0; i < count; ++i) {
        call<v1::FoundSettlementResponse>(
            admin, fmt::format(R"({{"name": "Number {}", "position": {{"x": {}, "y": {}}}}})", i,
                               chance.below(2560), chance.below(1920)));
      }
      // A first year, so that they are built up and their chronicles are filling.
      move(server, true, year_days);
      by_count[count] = {move_a_season(server, count, true), move_a_season(server, count, false)};
      state.counters["peak_mib"] = memory_mib(server.process->pid(), "VmHWM:");
    }
    const auto& [skip, advance] = by_count[1'000];
    state.counters["skip_ticks_per_s"] = skip.ticks_per_second;
    state.counters["advance_ticks_per_s"] = advance.ticks_per_second;
    state.counters["skip_cost_ratio"] =
        by_count[100].first.ticks_per_second / skip.ticks_per_second;
    state.counters["advance_cost_ratio"] =
        by_count[100].second.ticks_per_second / advance.ticks_per_second;
    state.counters["skip_seconds"] = skip.seconds;
    state.counters["skip_progress_steps"] = skip.progress_steps;
    state.counters["longest_wait_ms"] = std::max(skip.longest_wait_ms, advance.longest_wait_ms);
  }
}

BENCHMARK_CAPTURE(settlements, no_fronts, "built-in", 120)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(settlements, fronts, "fronts", 120)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(settlements, stakes, "homestead", 32)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace almanac::test
