#include "tests/fanout/relay_queries.hpp"

#include <thread>

#include "tests/bench/usage.hpp"
#include "tests/support/test_relay.hpp"

namespace almanac::test {
namespace {

// No two are alike, so no answer could be shared.
void ask_something(const rpc::Caller& relay, int number) {
  const auto area = fmt::format(R"("area": {{"x": {}, "width": 1280, "height": 960}})", number);
  if (number % 3 == 0)
    call<v1::SampleSkyResponse>(relay, fmt::format(R"({{"fields": ["kind", "temperature_c"],
                                "grid": {{{}, "columns": 64, "rows": 64}}}})",
                                                   area));
  if (number % 3 == 1) call<v1::GetRadarResponse>(relay, fmt::format("{{{}}}", area));
  if (number % 3 == 2) call<v1::GetForecastResponse>(relay, position_json(number, 480));
}

}  // namespace

void compare_relay_queries() {
  constexpr int kSeconds = 10;
  const TestNats nats;
  const TestServer server("", words("--preset fronts --ephemeral --nats " + nats.url()));
  const std::array relays{TestRelay(nats.url()), TestRelay(nats.url())};
  server.ctl_text("time resume");
  if (!std::ranges::all_of(relays, &TestRelay::comes_to_serve))
    throw std::runtime_error("a relay has no sky");
  const std::array callers{relays[0].world(), relays[1].world()};
  const auto cpu = [&] {
    return std::array{
        cpu_seconds(server.process->pid()),
        cpu_seconds(relays[0].process->pid()) + cpu_seconds(relays[1].process->pid())};
  };
  fmt::print(
      "\n| Samples, radars and forecasts a second, behind two relays | The server's CPU | The "
      "relays' CPU |\n|---|---|---|\n");
  int number = 0;
  for (const int rate : {0, 100, 600}) {
    const auto before = cpu();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < rate * kSeconds; ++i, ++number) {
      std::this_thread::sleep_until(start + i * std::chrono::microseconds(1'000'000) / rate);
      ask_something(callers.at(number % callers.size()), number);
    }
    std::this_thread::sleep_until(start + std::chrono::seconds(kSeconds));
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const auto after = cpu();
    fmt::print("| {:.0f} | {:.2f}% of a core | {:.1f}% |\n", rate * kSeconds / seconds,
               100 * (after[0] - before[0]) / seconds, 100 * (after[1] - before[1]) / seconds);
  }
}

}  // namespace almanac::test
