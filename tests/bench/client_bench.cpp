// The real terminal client at rest. The figure is a share of one core.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <thread>

#include "tests/bench/usage.hpp"
#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
constexpr auto kWarmUp = 3s;
constexpr auto kMeasured = 15s;

void idle_client(benchmark::State& state, const std::string& weather) {
  const TestServer server;
  server.ctl_text("weather force all " + weather);
  server.ctl_text("time resume");
  const Terminal terminal(
      Arguments{"sh", "-c", R"(echo $$ >"$0"; exec env "$@")", server.files.path("pid")} +
      player_command(server, "Idle"));
  terminal.await("Thirst");
  std::this_thread::sleep_for(kWarmUp);
  const int pid = std::stoi(server.files.read("pid"));
  for ([[maybe_unused]] auto turn : state) {
    const double before = cpu_seconds(pid);
    std::this_thread::sleep_for(kMeasured);
    state.counters["client"] = (cpu_seconds(pid) - before) / kMeasured.count();
  }
}

BENCHMARK_CAPTURE(idle_client, clear, "clear")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(idle_client, storm, "storm")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace almanac::test
