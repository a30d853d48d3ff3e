#include "tests/calls/travellers.hpp"

#include "tests/bench/usage.hpp"
#include "tests/calls/peopled_world.hpp"

namespace almanac::test {
namespace {

// The CPU time of the world's thread. Each override starts and ends at a minute of its own.
double day_ms(int travellers) {
  config::Settings settings = config::built_in_world();
  tile_with_zones(settings, 1'000);
  const TestServer server(config::write_world(settings), {"--ephemeral"});
  const rpc::Caller admin = server.admin();
  Chance chance(1);
  for (int i = 0; i < travellers; ++i) {
    call<v1::SendWeatherResponse>(
        admin, fmt::format(R"({{"kind_id": "storm", "position": {{"x": {}, "y": {}}}, "radius": 100,
                                "toward_deg": {}, "speed_tiles_per_hour": 20,
                                "at": {{"text": "+{}m"}}, "length": {{"text": "12h"}}}})",
                           chance.below(1'280), chance.below(960), chance.below(360),
                           1 + chance.below(720)));
  }
  const double before = cpu_seconds(server.process->pid(), "world");
  call<v1::AdvanceTimeResponse>(admin, R"({"length": {"text": "1d"}})");
  return 1e3 * (cpu_seconds(server.process->pid(), "world") - before);
}

}  // namespace

void compare_travellers() {
  fmt::print(
      "\n| Travelling overrides | A game day of 1,000 zones | Against none | Added by each "
      "|\n|---|---|---|---|\n");
  const double none = day_ms(0);
  fmt::print("| 0 | {:.0f} ms | 1.0 | |\n", none);
  for (const int count : {25, 50, 99}) {
    const double ms = day_ms(count);
    fmt::print("| {} | {:.0f} ms | {:.1f} | {:.2f} ms |\n", count, ms, ms / none,
               (ms - none) / count);
  }
}

}  // namespace almanac::test
