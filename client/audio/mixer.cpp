#include "client/audio/mixer.hpp"

#include <atomic>
#include <boost/lockfree/spsc_queue.hpp>

#include "client/audio/band.hpp"
#include "client/audio/birds.hpp"
#include "client/audio/insects.hpp"
#include "client/audio/rain.hpp"
#include "client/audio/reverb.hpp"
#include "client/audio/thunder.hpp"
#include "client/audio/wind.hpp"

namespace almanac::audio {
namespace {

constexpr std::size_t kMaxQueuedClaps = 16;

// Thunder is not heard from further away than this.
constexpr double kFurthestThunderM = 20'000;

// The volume answers at once, a step under a roof soon, and the weather fades as its picture does.
constexpr double fade_seconds(double Levels::*figure) {
  if (figure == &Levels::volume) return 0.04;
  if (figure == &Levels::shelter) return 0.3;
  if (figure == &Levels::music || figure == &Levels::music_pan) return 0.8;
  return 2.5;
}

double in_range(double value, double least, double most) {
  return std::isnan(value) ? 0 : std::clamp(value, least, most);
}

// It is within 1% of its input up to 0.4, and approaches 1 without passing it. The trace that
// kDenormalGuard leaves becomes true silence.
double limited(double sample) {
  if (std::abs(sample) < 1e-12) return 0;
  const double square = sample * sample;
  return sample / std::sqrt(std::sqrt(1 + square * square));
}

}  // namespace

// All that the two threads share. The figures are independent and all fade, so it does no harm if
// the audio thread reads half of one set() and half of the next.
struct Mixer::Inbox {
  std::array<std::atomic<double>, kFigures.size()> figures{};
  std::atomic<std::uint32_t> tune{0};
  boost::lockfree::spsc_queue<Thunderclap, boost::lockfree::capacity<kMaxQueuedClaps>> claps;

  static_assert(std::atomic<double>::is_always_lock_free);
  static_assert(std::atomic<std::uint32_t>::is_always_lock_free);
  static_assert(std::atomic<std::size_t>::is_always_lock_free, "the queue's indices");
};

class Mixer::Voices {
 public:
  void add(const Thunderclap& clap) { thunder_.add(clap); }

  Stereo next(const Levels& wanted) {
    Levels now{.tune = wanted.tune};
    for (std::size_t i = 0; i < kFigures.size(); ++i)
      now.*kFigures[i] = fades_[i].next(wanted.*kFigures[i], fade_seconds(kFigures[i]));

    const Stereo animals = birds_.next(now) + insects_.next(now);
    Stereo outside =
        rain_.next(now) + wind_.next(now) + thunder_.next() + animals + woods_.next(animals) * 0.3;
    outside = outside + (snow_.low_pass(outside, 1'500) * 0.5 - outside) * now.hush;
    outside = outside + (roof_.low_pass(outside, 900) * 0.6 - outside) * now.shelter;

    // A roof does not muffle the music, because a revel is held in and around a hall.
    const Stereo music = band_.next(now);
    const Stereo all = outside + music + hall_.next(music) * 0.2;
    return Stereo{limited(all.left), limited(all.right)} * (kCeiling * now.volume);
  }

 private:
  std::array<Smoother, kFigures.size()> fades_;
  Rain rain_;
  Wind wind_;
  Thunder thunder_;
  Birds birds_;
  Insects insects_;
  Band band_;
  Reverb woods_;
  Reverb hall_;
  Filter snow_;
  Filter roof_;
};

Mixer::Mixer() : inbox_(std::make_unique<Inbox>()), voices_(std::make_unique<Voices>()) {}
Mixer::~Mixer() = default;

void Mixer::set(const Levels& levels) {
  for (std::size_t i = 0; i < kFigures.size(); ++i) {
    const bool is_pan = kFigures[i] == &Levels::wind_pan || kFigures[i] == &Levels::music_pan;
    inbox_->figures[i] = in_range(levels.*kFigures[i], is_pan ? -1 : 0, 1);
  }
  inbox_->tune = levels.tune;
}

void Mixer::add(const Thunderclap& clap) {
  if (clap.distance_m >= 0 && clap.distance_m <= kFurthestThunderM)
    inbox_->claps.push({clap.distance_m, in_range(clap.pan, -1, 1)});
}

void Mixer::render(std::span<float> samples) noexcept {
  Levels wanted{.tune = inbox_->tune};
  for (std::size_t i = 0; i < kFigures.size(); ++i) wanted.*kFigures[i] = inbox_->figures[i];
  for (Thunderclap clap; inbox_->claps.pop(clap);) voices_->add(clap);
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    const Stereo sound = voices_->next(wanted);
    samples[i] = static_cast<float>(sound.left);
    samples[i + 1] = static_cast<float>(sound.right);
  }
}

}  // namespace almanac::audio
