// The parts that every voice is made of. Each call of next() or of a filter is one sample. None of
// them allocates or locks.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "client/audio/levels.hpp"

namespace almanac::audio {

inline constexpr double kSampleSeconds = 1.0 / kSampleRate;
inline constexpr double kRadiansPerHz = 2 * std::numbers::pi * kSampleSeconds;

// Added inside feedback loops. They would otherwise decay into denormal numbers, which are slow.
inline constexpr double kDenormalGuard = 1e-20;

struct Stereo {
  double left = 0;
  double right = 0;

  Stereo operator+(Stereo other) const { return {left + other.left, right + other.right}; }
  Stereo operator-(Stereo other) const { return {left - other.left, right - other.right}; }
  Stereo operator*(double gain) const { return {left * gain, right * gain}; }
};

// Neither ear ever loses the sound altogether, which is tiring on headphones.
inline Stereo panned(Stereo sound, double pan) {
  return {sound.left * (1 - 0.6 * pan), sound.right * (1 + 0.6 * pan)};
}
inline Stereo panned(double sound, double pan) { return panned({sound, sound}, pan); }

// Goes from 0 at `from` to 1 at `to`, and is level at both ends. `from` may be the greater.
constexpr double ramp(double from, double to, double value) {
  const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // From 0 up to 1, by SplitMix64.
  double share() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return static_cast<double>(bits >> 11U) * 0x1p-53;
  }
  double between(double low, double high) { return low + (high - low) * share(); }
  int below(int bound) { return static_cast<int>(share() * bound); }

  // White, and unrelated in the two ears, so that it seems to come from all around.
  Stereo noise() { return {between(-1, 1), between(-1, 1)}; }

 private:
  std::uint64_t state_;
};

// Follows a target with no jump in value or in slope. It is two thirds there after `seconds`, and
// in the end arrives exactly, so a gain of 0 is true silence.
class Smoother {
 public:
  double next(double target, double seconds) {
    const double rate = 2 * kSampleSeconds / seconds;
    ahead_ += rate * (target - ahead_);
    value_ += rate * (ahead_ - value_);
    if (std::abs(target - value_) + std::abs(target - ahead_) < 1e-5) value_ = ahead_ = target;
    return value_;
  }

 private:
  double ahead_ = 0;
  double value_ = 0;
};

// Drifts between 0 and 1, taking about `seconds` from one random value to the next.
class Drift {
 public:
  double next(Random& random, double seconds) {
    done_ += pace_ * kSampleSeconds / seconds;
    if (done_ >= 1) {
      done_ = 0;
      from_ = to_;
      to_ = random.share();
      pace_ = random.between(0.6, 1.6);
    }
    return from_ + (to_ - from_) * ramp(0, 1, done_);
  }

 private:
  double from_ = 0.5;
  double to_ = 0.5;
  double done_ = 1;
  double pace_ = 1;
};

// A state-variable filter in trapezoidal form, which stays stable while its frequency moves. The
// tangent is taken to equal its angle, so above a few kHz it is tuned a little low.
class Filter {
 public:
  Stereo low_pass(Stereo in, double hz) { return step(in, hz, std::numbers::sqrt2).low; }
  Stereo high_pass(Stereo in, double hz) { return step(in, hz, std::numbers::sqrt2).high; }

  // `width` is the band's, as a share of `hz`.
  Stereo band_pass(Stereo in, double hz, double width) { return step(in, hz, width).band * width; }

 private:
  struct Outputs {
    Stereo low;
    Stereo band;
    Stereo high;
  };

  Outputs step(Stereo in, double hz, double damping) {
    const double gain = hz * kRadiansPerHz / 2;
    const Stereo high =
        (in + Stereo{kDenormalGuard, kDenormalGuard} - band_ * (damping + gain) - low_) *
        (1 / (1 + gain * (damping + gain)));
    const Stereo band = band_ + high * gain;
    const Stereo low = low_ + band * gain;
    band_ = band + high * gain + Stereo{kDenormalGuard, kDenormalGuard};
    low_ = low + band * gain;
    return {low, band, high};
  }

  Stereo band_;
  Stereo low_;
};

// A sine wave whose frequency may move. Two parabolas give it to within 0.1%, faster than libm.
class Oscillator {
 public:
  double next(double hz) {
    phase_ += 2 * hz * kSampleSeconds;
    if (phase_ >= 1) phase_ -= 2;
    const double rough = 4 * phase_ * (1 - std::abs(phase_));
    return rough * (0.775 + 0.225 * std::abs(rough));
  }

 private:
  double phase_ = 0;  // in half turns, from -1 up to 1
};

// A struck sine wave that swells from nothing and dies away: a drop, a string's partial or a drum.
class Ping {
 public:
  struct Shape {
    double hz = 0;
    double gain = 0;
    double attack_seconds = 0;
    double decay_seconds = 0;
    double pan = 0;
  };

  Ping() = default;
  explicit Ping(const Shape& shape)
      : shape_(shape), gain_(shape.gain), kept_(1 - kSampleSeconds / shape.decay_seconds) {}

  bool is_over() const { return gain_ < 1e-5; }

  Stereo next() {
    gain_ *= kept_;
    age_ += kSampleSeconds;
    return panned(gain_ * ramp(0, shape_.attack_seconds, age_) * wave_.next(shape_.hz), shape_.pan);
  }

 private:
  Shape shape_;
  Oscillator wave_;
  double gain_ = 0;
  double kept_ = 0;  // of the gain, at each sample
  double age_ = 0;
};

// When all are sounding, a new ping is left out, because cutting an old one short would click.
template <std::size_t kMaxPings>
class Pings {
 public:
  void strike(const Ping::Shape& shape) {
    if (count_ < kMaxPings) pings_[count_++] = Ping(shape);
  }

  Stereo next() {
    Stereo sum;
    for (std::size_t i = count_; i-- > 0;) {
      sum = sum + pings_[i].next();
      if (pings_[i].is_over()) pings_[i] = pings_[--count_];
    }
    return sum;
  }

 private:
  std::array<Ping, kMaxPings> pings_;
  std::size_t count_ = 0;
};

}  // namespace almanac::audio
