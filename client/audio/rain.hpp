// Rain: single drops nearby, over the wash of all the others. Heavier rain is louder and brighter.
// The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"

namespace almanac::audio {

class Rain {
 public:
  Stereo next(const Levels& levels);

 private:
  Random random_{1};
  Drift swell_;
  Filter wash_;
  Filter top_;
  Filter roar_;
  Pings<24> drops_;
};

}  // namespace almanac::audio
