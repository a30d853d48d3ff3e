// Wind: a rush that rises in pitch with each gust, a whistle in a gale, and the hiss of blown dust.
// The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Wind {
 public:
  Stereo next(const Levels& levels) {
    if (levels.wind == 0) return {};
    const double gust = 0.8 * gust_.next(random_, 2.5) + 0.2 * flutter_.next(random_, 0.4);
    const double force = levels.wind * (0.55 + 0.7 * gust);
    const Stereo rush = rush_.band_pass(random_.noise(), 170 + 380 * force, 1.1);
    const Stereo whistle = whistle_.band_pass(random_.noise(), 420 + 560 * force, 0.04);
    const Stereo hiss = hiss_.band_pass(random_.noise(), 3'000, 0.9);
    const Stereo air =
        top_.low_pass(rush * 0.8 + whistle * (1.3 * ramp(0.35, 1, force)), 900 + 1'300 * force);
    return panned((air + hiss * (0.14 * levels.dust)) * force, 0.5 * levels.wind_pan);
  }

 private:
  Random random_{2};
  Drift gust_;
  Drift flutter_;
  Filter rush_;
  Filter whistle_;
  Filter top_;
  Filter hiss_;
};

}  // namespace almanac::audio
