// Wind: a rush that rises in pitch with each gust, a whistle in a gale, and the hiss of blown dust.
// The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Wind {
 public:
  Stereo next(const Levels& levels);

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
