// Whole frames at 1280 by 720, with the interface, in a settlement. A clear noon and a storm at
// dusk take turns within one run.
#include <benchmark/benchmark.h>

#include "tests/gfx/support/display.hpp"
#include "tests/gfx/support/rain.hpp"

namespace almanac::test {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int kRounds = 3;
constexpr int kFrames = 40;

void storm_at_dusk(benchmark::State& state) {
  const Display display;
  const TestServer server;
  auto options = Display::options(server, {1280, 720});
  options.choices.shows_interface = true;
  desktop::App app(options);
  server.ctl_text("settlement found Oak --owner Wren");
  server.ctl_text("time set +3d");
  std::map<std::string, double> frame_ms;
  std::vector<double> particle_ms;
  double shown = 0;
  for ([[maybe_unused]] auto turn : state) {
    for (int i = 0; i < 2 * kRounds; ++i) {
      const std::string weather = i % 2 == 0 ? "clear" : "storm";
      server.ctl_text(i % 2 == 0 ? "time set noon" : "time set 18:30");
      server.ctl_text("weather force all " + weather);
      catch_up(app, server);
      app.settled();
      for (int frame = 0; frame < kFrames; ++frame) {
        const auto start = client::Steady::now();
        app.draw(1.0 / 60);
        scene::finish_drawing();
        frame_ms[weather] +=
            Milliseconds(client::Steady::now() - start).count() / (kRounds * kFrames);
        if (weather == "storm") particle_ms.push_back(app.renderer().particle_time().count());
      }
      shown = static_cast<double>(app.renderer().particles().batch().size());
    }
  }
  Rain rain(app, 2.5 / 3);
  rain.step();
  const auto allocations = count_allocations();
  for (int frame = 0; frame < 1'000; ++frame) rain.step();
  const auto allocated = count_allocations() - allocations;

  std::ranges::sort(particle_ms);
  state.counters["allocations"] = static_cast<double>(allocated);
  state.counters["particles_shown"] = shown;
  state.counters["particle_ms_median"] = particle_ms[particle_ms.size() / 2];
  state.counters["particle_ms_most"] = particle_ms.back();
  state.counters["clear_fps"] = 1000 / frame_ms["clear"];
  state.counters["storm_fps"] = 1000 / frame_ms["storm"];
  state.counters["ratio"] = frame_ms["storm"] / frame_ms["clear"];
}

BENCHMARK(storm_at_dusk)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace almanac::test
