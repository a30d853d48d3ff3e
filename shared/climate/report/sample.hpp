// A place's natural weather as a table, worked out with no server.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>

#include "shared/sky/config/settings.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::climate {

inline constexpr std::int64_t kMaxRows = 100'000'000;

// Fields are as the user typed them. Relative moments count from world_clock.start.
struct SampleRequest {
  sky::Place place;
  std::string from;
  std::string length;
  std::string step;
};

// Writes CSV with a header and one row per step, the end excluded. Writes nothing on a refusal.
Result<void> write_samples(const config::Settings& settings, Seed seed,
                           const SampleRequest& request, std::ostream& out);

}  // namespace almanac::climate
