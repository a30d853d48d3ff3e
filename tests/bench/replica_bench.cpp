// What it costs to write a timeline and to keep a replica of it, as worlds and histories grow.
#include <benchmark/benchmark.h>

#include "shared/sky/replica/replica.hpp"
#include "shared/sky/replica/timeline_writer.hpp"
#include "tests/support/test_server.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

template <class Work>
double microseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

// The arguments are the zones, and the overrides that history has.
void replica(benchmark::State& state) {
  TestWorld world(settings_of(many_zones(static_cast<int>(state.range(0)))));
  auto timeline = world.view().timeline;
  sky::ServerClock clock;
  const auto force = [&](std::int64_t count) {
    std::vector<sky::Override> records;
    const GameTime since = clock.now;
    for (std::int64_t id = static_cast<std::int64_t>(timeline->overrides.size());
         std::ssize(records) < count;) {
      records.push_back(
          {.id = OverrideId{++id},
           .zone = sky::ZoneId(fmt::format("a_long_name_for_zone_{}", id % state.range(0))),
           .span = {clock.now, clock.now + kHour}});
      clock.now += 2 * kHour;
    }
    sky::Timeline next = *timeline;
    next.overrides.put(records, since);
    timeline = std::make_shared<const sky::Timeline>(std::move(next));
    clock.sequence = successor(clock.sequence);
  };
  force(state.range(1));
  const auto add = [&](const char* name, double value) {
    state.counters[name] += value;
    state.counters[name].flags = benchmark::Counter::kAvgIterations;
  };
  for ([[maybe_unused]] auto turn : state) {
    sky::TimelineWriter writer("id", Seed{1}, timeline, clock);
    std::string bytes;
    std::optional<sky::Replica> copy;
    const auto update = [&] {
      copy = must(copy ? copy->updated(bytes) : sky::Replica::load(bytes));
    };
    const auto write_change = [&] { bytes = writer.change_to(timeline, clock); };
    add("whole_write_us", microseconds_of([&] { bytes = writer.whole(); }));
    add("whole_bytes", static_cast<double>(bytes.size()));
    add("whole_load_us", microseconds_of(update));
    for (const bool is_counted : {false, true}) {
      force(1);
      add("override_write_us", microseconds_of(write_change) * is_counted);
      add("override_load_us", microseconds_of(update) * is_counted);
    }
    add("override_bytes", static_cast<double>(bytes.size()));
    write_change();
    add("clock_load_us", microseconds_of(update));
  }
}

BENCHMARK(replica)
    ->Args({6, 10})
    ->Args({10'000, 10})
    ->Args({6, 100'000})
    ->Args({10'000, 100'000})
    ->Iterations(10);

}  // namespace
}  // namespace almanac::test
