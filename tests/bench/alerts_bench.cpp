// What 1,000 places with alerts add to advancing a day, with their events saved.
#include <benchmark/benchmark.h>

#include "shared/base/files/text_file.hpp"
#include "tests/support/test_server.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

void alerts(benchmark::State& state, const std::string& preset, int settlements) {
  constexpr int kDays = 120;
  const std::string rules =
      must(text::read_file(source_path("config/" + preset + ".toml"), 1 << 20));
  std::string places;
  Chance chance(1);
  for (int i = 0; i < 1'000; ++i)
    places += fmt::format(
        "[[places]]\nid = 'p{}'\npos = [{}, {}]\nalerts = [{{ kind = 'storm', warning = '6h' }}]\n",
        i, chance.below(1280), chance.below(960));
  const auto ms_a_day = [&](const std::string& world) {
    const TestServer server(world);
    for (int i = 0; i < settlements; ++i)
      call<v1::FoundSettlementResponse>(server.admin(),
                                        fmt::format(R"({{"name": "Number {}"}})", i));
    const auto start = std::chrono::steady_clock::now();
    server.ctl_text(fmt::format("time advance {}d", kDays));
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
               .count() /
           kDays;
  };
  for ([[maybe_unused]] auto turn : state) {
    const double without = state.counters["without_ms"] = ms_a_day(rules);
    state.counters["added_ms"] = ms_a_day(rules + places) - without;
    state.counters["added_share"] = state.counters["added_ms"] / without;
  }
}

BENCHMARK_CAPTURE(alerts, no_fronts, "built-in", 0)->Iterations(1);
BENCHMARK_CAPTURE(alerts, fronts, "fronts", 0)->Iterations(1);
BENCHMARK_CAPTURE(alerts, no_fronts_settled, "built-in", 100)->Iterations(1);
BENCHMARK_CAPTURE(alerts, fronts_settled, "fronts", 100)->Iterations(1);

}  // namespace
}  // namespace almanac::test
