// Compares two pieces of work by turns within one benchmark, so that the machine's mood cancels
// out.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdint>

namespace almanac::test {

// Each function takes the number of the call. Reports base_ns, other_ns and their ratio. Slow work
// is called fewer times in a turn. If a call of it does many things, other_ns is for one of them.
template <class Base, class Other>
void compare(benchmark::State& state, const Base& base, const Other& other,
             std::int64_t other_batch = 1'000, std::size_t things = 1) {
  constexpr std::int64_t kBatch = 1'000;
  std::int64_t turns = 0;
  const auto time = [&](const auto& work, std::int64_t batch) {
    const auto start = std::chrono::steady_clock::now();
    for (auto call = turns * batch; call < (turns + 1) * batch; ++call)
      benchmark::DoNotOptimize(work(call));
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
               .count() /
           static_cast<double>(batch);
  };
  for (std::int64_t call = 0; call < 4 * kBatch; ++call) benchmark::DoNotOptimize(base(call));
  double base_ns = 0;
  double other_ns = 0;
  for ([[maybe_unused]] auto turn : state) {
    base_ns += time(base, kBatch);
    other_ns += time(other, other_batch) / static_cast<double>(things);
    ++turns;
  }
  state.counters["base_ns"] = base_ns / static_cast<double>(turns);
  state.counters["other_ns"] = other_ns / static_cast<double>(turns);
  state.counters["ratio"] = other_ns / base_ns;
}

}  // namespace almanac::test
