#include "client/audio/birds.hpp"

namespace almanac::audio {
namespace {

struct Song {
  double hz = 0;
  double spread = 0;  // of the pitch between notes, as a share of it
  double slide = 0;   // of the pitch within a note
  double trill = 0;
  double note_seconds = 0;
  double gap_seconds = 0;
  int notes = 0;
  double gain = 0;
  double pan = 0;
};

constexpr auto kSongs = std::to_array<Song>({
    {2'100, 0.22, 0.15, 0.02, 0.17, 0.05, 6, 0.06, -0.5},   // a warble, like a blackbird's
    {3'500, 0.04, -0.3, 0, 0.05, 0.025, 11, 0.03, 0.7},     // a quick run of falling notes
    {3'000, 0.1, -0.06, 0, 0.28, 0.1, 3, 0.03, 0.2},        // plain whistles
    {2'700, 0.08, 0.45, 0, 0.08, 0.13, 4, 0.035, -0.9},     // rising chirps
    {4'000, 0.15, -0.12, 0.05, 0.14, 0.04, 5, 0.018, 0.9},  // a thin trill
});

}  // namespace

Stereo Birds::next(const Levels& levels) {
  static_assert(kSongs.size() == kBirds);
  if (levels.birds == 0) return {};
  Stereo sum;
  for (std::size_t i = 0; i < kBirds; ++i) {
    Bird& bird = birds_[i];
    const Song& song = kSongs[i];
    bird.age += kSampleSeconds;
    if (bird.age >= bird.length) begin_note(i);
    if (bird.age <= 0) continue;
    const double done = bird.age / bird.length;
    const double hz = bird.hz * (1 + song.slide * (done - 0.5) + song.trill * bird.trill.next(38));
    const double envelope = ramp(0, 0.25, done) * ramp(1, 0.5, done);
    sum = sum + panned(song.gain * envelope * bird.voice.next(hz), song.pan);
  }
  return sum * levels.birds;
}

void Birds::begin_note(std::size_t index) {
  Bird& bird = birds_[index];
  const Song& song = kSongs[index];
  bird.age = -song.gap_seconds;
  if (bird.notes_left == 0) {
    bird.notes_left = song.notes + random_.below(3) - 1;
    bird.age = -random_.between(0.5, 6.5);
  }
  --bird.notes_left;
  bird.length = song.note_seconds * random_.between(0.8, 1.25);
  bird.hz = song.hz * (1 + song.spread * random_.between(-1, 1));
}

}  // namespace almanac::audio
