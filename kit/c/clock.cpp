// A server's clock, and the smooth clock that follows its readings.
#include <cmath>

#include "kit/c/world.hpp"
#include "shared/sky/time/smooth_clock.hpp"

struct almanac_clock {  // NOLINT(readability-identifier-naming)
  almanac::sky::SmoothClock smooth;
};

namespace almanac::c {
namespace {

// These keep the clock's sums within 64 bits. Seconds since 1970 fit until the year 2096.
constexpr double kMaxRealSeconds = 4e9;
constexpr std::int64_t kMaxGameMs = 1'000'000'000'000'000'000;

sky::SmoothClock::RealTime given_real_time(double seconds) {
  using RealTime = sky::SmoothClock::RealTime;
  if (!(std::abs(seconds) <= kMaxRealSeconds)) {
    throw refuse(Reason::kBadArgument, "real_seconds must be within {:.0f} of 0, and is {}",
                 kMaxRealSeconds, seconds)
        .value();
  }
  return RealTime(std::chrono::round<RealTime::duration>(std::chrono::duration<double>(seconds)));
}

}  // namespace
}  // namespace almanac::c

using namespace almanac;
using namespace almanac::c;

bool almanac_world_clock(const almanac_world* world, almanac_clock_reading* reading,
                         almanac_error* error) {
  return guarded(error, [&] {
    const sky::ServerClock& clock = replica_of(world).clock();
    given(reading, "reading") = {.epoch = raw(clock.epoch),
                                 .sequence = raw(clock.sequence),
                                 .game_ms = ms(clock.now),
                                 .utc_ms = ms(clock.utc),
                                 .game_ms_per_second = clock.pace.game_ms_per_second,
                                 .scale = clock.pace.scale,
                                 .paused = clock.pace.paused};
  });
}

almanac_clock* almanac_clock_new(almanac_error* error) {
  return guarded(error, [] { return new almanac_clock; });
}

void almanac_clock_free(almanac_clock* clock) { delete clock; }

bool almanac_clock_sync(almanac_clock* clock, const almanac_clock_reading* reading,
                        double real_seconds, almanac_error* error) {
  return guarded(error, [&] {
    const almanac_clock_reading& read = given(reading, "reading");
    if (read.game_ms < 0 || read.game_ms > kMaxGameMs)
      throw refuse(Reason::kBadTime, "the reading's game_ms, {}, is in no calendar", read.game_ms)
          .value();
    if (!std::isfinite(read.game_ms_per_second) || read.game_ms_per_second < 0) {
      throw refuse(Reason::kBadArgument,
                   "the reading's game_ms_per_second must be 0 or more, and is {}",
                   read.game_ms_per_second)
          .value();
    }
    given(clock, "clock")
        .smooth.sync(Epoch{read.epoch}, game_time(read.game_ms), read.game_ms_per_second,
                     given_real_time(real_seconds));
  });
}

bool almanac_clock_hold(almanac_clock* clock, double real_seconds, almanac_error* error) {
  return guarded(error, [&] { given(clock, "clock").smooth.hold(given_real_time(real_seconds)); });
}

bool almanac_clock_at(const almanac_clock* clock, double real_seconds, int64_t* game_ms,
                      almanac_error* error) {
  return guarded(error, [&] {
    given(game_ms, "game_ms") = ms(given(clock, "clock").smooth.at(given_real_time(real_seconds)));
  });
}
