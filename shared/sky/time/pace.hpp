// How fast a world's clock runs.
#pragma once

namespace almanac::sky {

struct Pace {
  double scale = 1;
  double game_ms_per_second = 0;  // the real rate: 0 while paused
  bool paused = false;

  bool operator==(const Pace&) const = default;
};

}  // namespace almanac::sky
