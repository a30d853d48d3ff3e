// The snow that lies on the ground. It follows from the timeline like everything else, so it builds
// and melts where nobody is looking. docs/roll.md has the arithmetic.
#pragma once

#include <span>

#include "shared/sky/timeline/cache_series.hpp"
#include "shared/sky/timeline/sites.hpp"

namespace almanac::sky {

inline constexpr Micro kMaxSnowCm{200};

// It changes on the quarter of an hour, and never depends on later weather. `zone` is from the
// rules in force at `time`.
Micro snow_depth_cm(const Timeline& timeline, const Zone& zone, GameTime time);

// The same at many sites. It belongs to one thread, and must not outlive the timeline.
class SnowGauge {
 public:
  SnowGauge(const Timeline& timeline, GameTime time)
      : timeline_(timeline),
        time_(time),
        has_cells_(timeline.has_cells(time)),
        rules_(timeline.rules_at(time)),
        series_(rules_.zone_count()) {}

  void read(const Sites& sites, std::span<float> depths_cm);

 private:
  const Timeline& timeline_;
  const GameTime time_;
  const bool has_cells_;
  const CompiledSky& rules_;
  std::optional<Fronts::Reader> fields_;
  std::vector<CacheSeries> series_;  // by zone, once it is needed
};

}  // namespace almanac::sky
