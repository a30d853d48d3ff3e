#include "client/audio/rain.hpp"

namespace almanac::audio {

Stereo Rain::next(const Levels& levels) {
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

}  // namespace almanac::audio
