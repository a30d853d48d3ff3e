// Rain: single drops nearby, over the wash of all the others. Heavier rain is louder and brighter.
// The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Rain {
 public:
  Stereo next(const Levels& levels) {
    const double rain = levels.rain;
    if (rain == 0) return {};
    const double drops_per_second = 15 + 220 * rain;
    if (random_.share() < drops_per_second * kSampleSeconds) {
      // Most drops are far off and faint.
      const double nearness = random_.share();
      drops_.strike({.hz = random_.between(900, 2'600 + 2'400 * rain),
                     .gain = 0.02 + 0.14 * nearness * nearness * nearness,
                     .attack_seconds = 0.0004,
                     .decay_seconds = random_.between(0.001, 0.004),
                     .pan = random_.between(-1, 1)});
    }
    const Stereo wash = top_.low_pass(wash_.band_pass(random_.noise(), 900 + 1'100 * rain, 1.8),
                                      3'500 + 4'500 * rain);
    const Stereo roar = roar_.band_pass(random_.noise(), 300, 1.4);
    const double swell = 0.85 + 0.3 * swell_.next(random_, 3);
    return (wash * (0.32 * rain) + roar * (0.25 * rain * rain)) * swell +
           drops_.next() * (ramp(0, 0.15, rain) * (0.6 + 0.4 * rain));
  }

 private:
  Random random_{1};
  Drift swell_;
  Filter wash_;
  Filter top_;
  Filter roar_;
  Pings<24> drops_;
};

}  // namespace almanac::audio
