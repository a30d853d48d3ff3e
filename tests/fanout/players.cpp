#include "tests/fanout/players.hpp"

#include <iostream>

#include "tests/bench/usage.hpp"
#include "tests/fanout/subjects.hpp"
#include "tests/fanout/walkers.hpp"

namespace almanac::test {
namespace {

// The floor for a player: so many bare socket calls a second.
constexpr int kBareCalls = 25;

struct PlayCase {
  std::string name;
  int players = 0;
  std::string preset = "fronts";
  int steps_to_a_turn = 40;
};

void run_case(const PlayCase& each, Walkers::Protocol protocol, double floor_us) {
  const bool is_grpc = protocol == Walkers::Protocol::kGrpc;
  constexpr std::chrono::seconds kSpreadOut{10};
  constexpr std::chrono::seconds kMeasured{15};
  auto settings = must(config::load_preset(each.preset));
  game_of(settings).play.max_players = each.players;
  // No weather slows a step, so that the players of any two worlds do the same work.
  for (sky::Effects& effects : settings.sky.weather.effects.values) effects.movement_mult = 1;
  const TestServer server(config::write_world(settings), {"--http-listen", "127.0.0.1:0"});
  const int pid = server.process->pid();
  unpin(pid);
  server.ctl_text("time resume");
  Walkers walkers(protocol, is_grpc ? server.endpoints.listen : server.endpoints.http, each.players,
                  each.steps_to_a_turn);
  walkers.walk_for(kSpreadOut);
  const std::array before{cpu_seconds(pid), cpu_seconds(pid, "world")};
  auto tally = walkers.walk_for(kMeasured);
  const double cores = (cpu_seconds(pid) - before[0]) / kMeasured.count();
  const double world = (cpu_seconds(pid, "world") - before[1]) / kMeasured.count();
  const auto a_second_each = [&](auto total) {
    return static_cast<double>(total) / kMeasured.count() / each.players;
  };
  std::ranges::sort(tally.step_ms);
  const double each_us = 1e6 * cores / each.players;
  fmt::print(
      "| {} | {} | {} | {:.2f} | {:.2f} | {:.0f} µs | {:.1f} | {:.1f} kB | {:.1f} | {:.1f} ms | "
      "{:.0f} "
      "ms |\n",
      each.players, each.name, is_grpc ? "gRPC" : "WebSocket", cores, world, each_us,
      each_us / floor_us, a_second_each(tally.bytes) / 1e3, a_second_each(tally.step_ms.size()),
      tally.step_ms[tally.step_ms.size() / 2], tally.step_ms[tally.step_ms.size() * 99 / 100]);
  std::cout.flush();
}

}  // namespace

void compare_players(const std::function<double()>& bare_call_us) {
  const double floor_us = kBareCalls * bare_call_us();
  fmt::print(
      "\nThe floor is {:.0f} µs a second\n\n| Players | Who are | Over | Cores | The world's "
      "thread | CPU "
      "a second each | "
      "Against the floor | Sent a second each | Steps a second | Answered in | 99% within |\n"
      "|---|---|---|---|---|---|---|---|---|---|---|\n",
      floor_us);
  const int only = setting("ALMANAC_PLAYERS", 0);
  const auto run_both = [&](const PlayCase& each) {
    for (const auto protocol : {Walkers::Protocol::kGrpc, Walkers::Protocol::kWebSocket})
      run_case(each, protocol, floor_us);
  };
  if (only > 0) return run_both({"roaming", only});
  for (const PlayCase& each : std::vector<PlayCase>{{"roaming", 200},
                                                    {"roaming", 500},
                                                    {"roaming", 2'000},
                                                    {"roaming, without fronts", 500, "built-in"},
                                                    {"crowded", 500, "fronts", 3}})
    run_both(each);
}

}  // namespace almanac::test
