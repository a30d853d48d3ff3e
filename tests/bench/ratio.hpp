// Compares two pieces of work by turns within one benchmark, so that the machine's mood cancels
// out.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdint>

namespace almanac::test {

// Each function takes the number of the call. Reports base_ns, other_ns and their ratio.
template <class Base, class Other>
void compare(benchmark::State& state, Base base, Other other) {
  constexpr std::int64_t kBatch = 1'000;
  std::int64_t calls = 0;
  const auto time = [&](auto work) {
    const auto start = std::chrono::steady_clock::now();
    for (auto call = calls; call < calls + kBatch; ++call) benchmark::DoNotOptimize(work(call));
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
        .count();
  };
  double base_ns = 0;
  double other_ns = 0;
  for ([[maybe_unused]] auto turn : state) {
    base_ns += time(base);
    other_ns += time(other);
    calls += kBatch;
  }
  state.counters["base_ns"] = base_ns / static_cast<double>(calls);
  state.counters["other_ns"] = other_ns / static_cast<double>(calls);
  state.counters["ratio"] = other_ns / base_ns;
}

}  // namespace almanac::test
