#include "client/audio/tune.hpp"

#include <string_view>

#include "client/audio/signal.hpp"

namespace almanac::audio {
namespace {

// Pitches are degrees of the scale, where 0 is the tonic and 7 is an octave above it.
constexpr int kDegrees = 7;
constexpr int kLowestDegree = -2;
constexpr int kHighestDegree = 9;

struct Mode {
  std::array<int, kDegrees> semitones;
  std::array<int, 3> chords;  // the roots of those that go between the tonic's; none is diminished
  int cadence = 0;            // the root of the chord that leads home
};

constexpr auto kModes = std::to_array<Mode>({
    {{0, 2, 4, 5, 7, 9, 11}, {3, 5, 1}, 4},  // major
    {{0, 2, 4, 5, 7, 9, 10}, {3, 6, 4}, 6},  // Mixolydian
    {{0, 2, 3, 5, 7, 9, 10}, {2, 3, 4}, 6},  // Dorian
    {{0, 2, 3, 5, 7, 8, 10}, {2, 5, 3}, 6},  // minor
});

// A rhythm has a character for each step of a bar: x begins a note, and - holds it.
struct Metre {
  std::array<std::string_view, 4> rhythms;
  std::string_view ending;
  std::size_t steps_per_beat = 0;
  double step_seconds = 0;
};

constexpr auto kMetres = std::to_array<Metre>({
    {{"x-xx-x", "xxxx-x", "x-xxxx", "xxxx--"}, "x-----", 3, 0.2},             // a jig
    {{"x-x-x-", "x--xx-", "x---xx", "x-xxx-"}, "x-----", 6, 0.25},            // a waltz
    {{"x-xxx-x-", "xxxxx-x-", "x--xx-xx", "x-x-x---"}, "x-------", 4, 0.21},  // a reel
});

template <class Items>
const auto& pick(Random& random, const Items& items) {
  return items[static_cast<std::size_t>(random.below(static_cast<int>(items.size())))];
}

int within_octave(int degree) { return (degree % kDegrees + kDegrees) % kDegrees; }

class Composer {
 public:
  explicit Composer(Random random)
      : mode_(pick(random, kModes)),
        metre_(pick(random, kMetres)),
        tonic_hz_(330 * std::exp2(random.below(8) / 12.0)) {
    tune_.step_seconds = metre_.step_seconds * random.between(0.9, 1.2);
    // A phrase repeats because each time it starts from a copy of the same generator.
    const Random first(static_cast<std::uint64_t>(random.below(1 << 30)));
    add_phrase(first, 2, false);
    add_phrase(first, 2, true);
    add_phrase(random, 7, false);
    add_phrase(first, 2, true);
  }

  const Tune& tune() const { return tune_; }

 private:
  double hz_of(int degree) const {
    const int within = within_octave(degree);
    const int octave = (degree - within) / kDegrees;
    return tonic_hz_ * std::exp2(octave + mode_.semitones[static_cast<std::size_t>(within)] / 12.0);
  }

  void add_phrase(Random random, int first_degree, bool comes_home) {
    degree_ = first_degree;
    direction_ = 1;
    const std::string_view motif = pick(random, metre_.rhythms);
    const std::string_view answer = pick(random, metre_.rhythms);
    const int second = pick(random, mode_.chords);
    const int third = pick(random, mode_.chords);
    add_bar(random, motif, 0);
    add_bar(random, answer, second);
    add_bar(random, motif, comes_home ? mode_.cadence : third);
    const std::size_t last_bar = tune_.length;
    add_bar(random, metre_.ending, comes_home ? 0 : mode_.cadence);
    if (comes_home) tune_.steps[last_bar].melody_hz = hz_of(degree_ > 3 ? kDegrees : 0);
  }

  void add_bar(Random& random, std::string_view rhythm, int root) {
    constexpr std::array kArpeggio{0, 4, 7, 9, 7, 4, 2, 4};
    const int low_root = root > 3 ? root - kDegrees : root;
    for (std::size_t i = 0; i < rhythm.size(); ++i) {
      Tune::Step& step = tune_.steps[tune_.length++];
      step.has_drum = i % metre_.steps_per_beat == 0;
      step.string_hz = hz_of(low_root + kArpeggio[i] - kDegrees);
      if (i == 0) step.bass_hz = step.string_hz / 2;
      if (rhythm[i] != 'x') continue;
      step.melody_steps = static_cast<int>(std::min(rhythm.find('x', i + 1), rhythm.size()) - i);
      move(random, root, step.has_drum || step.melody_steps > 1);
      step.melody_hz = hz_of(degree_);
    }
  }

  // The melody moves by steps. A note that is long, or on the beat, goes on to one of the chord.
  void move(Random& random, int root, bool is_stressed) {
    if (random.below(3) == 0) direction_ = -direction_;
    if (degree_ <= kLowestDegree + 2) direction_ = 1;
    if (degree_ >= kHighestDegree - 2) direction_ = -1;
    const auto is_in_chord = [&] {
      const int above_root = within_octave(degree_ - root);
      return above_root == 0 || above_root == 2 || above_root == 4;
    };
    degree_ += direction_;
    while (is_stressed && !is_in_chord()) degree_ += direction_;
  }

  const Mode& mode_;
  const Metre& metre_;
  double tonic_hz_;
  Tune tune_;
  int degree_ = 0;
  int direction_ = 1;
};

}  // namespace

Tune compose(std::uint32_t seed) { return Composer(Random(seed)).tune(); }

}  // namespace almanac::audio
