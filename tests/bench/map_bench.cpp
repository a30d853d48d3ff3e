// A world with 4,096 by 4,096 heights and 200 painted zones, in the real server.
#include <benchmark/benchmark.h>

#include <thread>

#include "shared/maps/png/png_writer.hpp"
#include "tests/bench/usage.hpp"
#include "tests/support/made_map.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

// The longest that a player's query and an operator's command wait while `work` runs. A command
// passes through the world's thread and a commit.
std::array<double, 2> longest_waits(const TestServer& server, const std::function<void()>& work) {
  std::array<double, 2> longest{};
  std::jthread prober(
      [&, world = server.world(), admin = server.admin()](const std::stop_token& stop) {
        for (int i = 0; !stop.stop_requested(); ++i) {
          longest[0] = std::max(longest[0], milliseconds_of([&] {
                                  call<v1::GetSkyResponse>(world, position_json(4'000, 4'000));
                                }));
          longest[1] = std::max(longest[1], milliseconds_of([&] {
                                  call<v1::SetScaleResponse>(
                                      admin, fmt::format(R"({{"scale": {}}})", 1 + i % 2));
                                }));
          std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
      });
  work();
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  prober = {};
  return longest;
}

void large_map(benchmark::State& state) {
  const Scratch folder;
  const auto draw = [&](std::uint64_t seed) {
    const LargeMap map(4'096, seed);
    folder.write("heights.png", maps::encode_png(map.heights));
    folder.write("zones.png", maps::encode_png(map.zones));
  };
  const auto memory_of = [](const TestServer& server) {
    return memory_mib(server.process->pid(), "VmRSS:");
  };
  const double without_a_map = memory_of(TestServer("[weather.fronts]"));
  for ([[maybe_unused]] auto turn : state) {
    draw(1);
    std::optional<TestServer> server;
    const Arguments flags{"--config", folder.write("world.toml", LargeMap::world_file())};
    state.counters["first_start_ms"] = milliseconds_of([&] { server.emplace("", flags); });
    state.counters["map_mib"] = memory_of(*server) - without_a_map;
    server->stop();
    state.counters["restart_ms"] = milliseconds_of([&] { server->start(); });
    state.counters["restarted_mib"] = memory_of(*server) - without_a_map;
    state.counters["peak_mib"] = memory_mib(server->process->pid(), "VmHWM:") - without_a_map;
    server->ctl_text("time set winter:9");
    draw(2);
    const auto [query, command] = longest_waits(*server, [&] {
      state.counters["reload_ms"] = milliseconds_of([&] { server->ctl_text("config reload"); });
    });
    state.counters["longest_query_ms"] = query;
    state.counters["longest_command_ms"] = command;
    state.counters["reloaded_mib"] = memory_of(*server) - without_a_map;
  }
}

BENCHMARK(large_map)->Iterations(1)->Repetitions(3)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace almanac::test
