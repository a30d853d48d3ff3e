// The real server and client under load, on loopback. Each figure is a share of one core.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "almanac/v1/play_service.pb.h"
#include "tests/bench/usage.hpp"
#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

constexpr int kPlayers = 500;
constexpr auto kWarmUp = 3s;
constexpr auto kMeasured = 15s;

// Walks at full speed, turning at obstacles, and if it stays near also every few steps.
void walk(const std::string& address, int number, bool stays_near, const std::atomic<bool>& stop,
          std::atomic<std::int64_t>& steps) {
  RawStream stream(address, "/almanac.v1.PlayService/Play");
  v1::PlayRequest request;
  request.mutable_join()->set_name(fmt::format("Walker {}", number));
  request.mutable_join()->set_token("a token that is long enough");
  stream.write(request.SerializeAsString());
  Chance chance(number);
  auto& input = *request.mutable_input();
  input.set_verb(v1::VERB_STEP);
  bool turns = true;
  for (v1::PlayResponse update; !stop && update.ParseFromString(stream.read().value());) {
    for (const auto& outcome : update.outcomes()) {
      turns = turns || !outcome.reason().empty() || chance.one_in(stays_near ? 3 : 40);
      steps += outcome.reason().empty() ? 1 : 0;
    }
    while (input.number() < update.applied() + 2) {
      if (std::exchange(turns, false))
        input.set_direction(static_cast<v1::Direction>(1 + chance.below(4)));
      input.set_number(input.number() + 1);
      stream.write(request.SerializeAsString());
    }
  }
}

void walking_players(benchmark::State& state, bool stay_near, const std::string& preset,
                     const std::string& moment) {
  // No weather slows a step, so that the players of any two worlds do the same work.
  auto settings = must(config::load_preset(preset));
  for (sky::Effects& effects : settings.sky.weather.effects.values) effects.movement_mult = 1;
  const TestServer server(config::write_world(settings));
  server.ctl_text("time set " + moment);
  server.ctl_text("time resume");
  std::atomic<bool> stop = false;
  std::atomic<std::int64_t> steps = 0;
  std::vector<std::jthread> walkers;
  walkers.reserve(kPlayers);
  for (int i = 0; i < kPlayers; ++i)
    walkers.emplace_back([&, i] { walk(server.endpoints.listen, i, stay_near, stop, steps); });
  eventually([&] { return server.status().players() == kPlayers; });
  std::this_thread::sleep_for(kWarmUp);
  const int pid = server.process->pid();
  for ([[maybe_unused]] auto turn : state) {
    const auto start = Steady::now();
    const std::tuple before(cpu_seconds(pid, "world"), cpu_seconds(pid), steps.load());
    std::this_thread::sleep_for(kMeasured);
    const double seconds = std::chrono::duration<double>(Steady::now() - start).count();
    state.counters["world_thread"] = (cpu_seconds(pid, "world") - std::get<0>(before)) / seconds;
    state.counters["whole_server"] = (cpu_seconds(pid) - std::get<1>(before)) / seconds;
    state.counters["steps_per_player_second"] =
        static_cast<double>(steps - std::get<2>(before)) / seconds / kPlayers;
  }
  stop = true;
}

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

BENCHMARK_CAPTURE(walking_players, crowded, true, "built-in", "now")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(walking_players, roaming, false, "built-in", "winter:15")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(walking_players, roaming_under_fronts, false, "homestead", "winter:15")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(idle_client, clear, "clear")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(idle_client, storm, "storm")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace almanac::test
