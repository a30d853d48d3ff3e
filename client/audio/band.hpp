// The settlers' band, which plays a tune round and round on a flute, a harp and a drum. When the
// tune changes, the old notes ring out under the new ones. The audio thread owns it.
#pragma once

#include "client/audio/signal.hpp"
#include "client/audio/tune.hpp"

namespace almanac::audio {

class Band {
 public:
  Stereo next(const Levels& levels);

 private:
  struct FluteNote {
    double hz = 0;
    double length = 0;  // in seconds
    double age = 0;
    Oscillator wave;
    Oscillator vibrato;

    double next();
  };

  void play(const Tune::Step& step);
  void pluck(double hz, double gain, double decay_seconds);

  Random random_{6};
  std::uint32_t seed_ = 0;
  Tune tune_ = compose(seed_);
  std::size_t step_ = 0;
  double wait_ = 0;  // seconds until the next step
  std::array<FluteNote, 4> flute_;
  Pings<64> struck_;
};

}  // namespace almanac::audio
