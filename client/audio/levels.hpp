// What the game's thread tells the mixer: plain values, with nothing of the game in them.
#pragma once

#include <array>
#include <cstdint>

namespace almanac::audio {

inline constexpr int kSampleRate = 48'000;
inline constexpr double kSoundMetresPerSecond = 343;

// Each figure runs from 0 to 1, except that a pan runs from -1 on the left to 1 on the right.
struct Levels {
  double volume = 1;
  double rain = 0;
  double wind = 0;
  double wind_pan = 0;
  double dust = 0;  // the hiss of whatever the wind carries that is not water
  double birds = 0;
  double insects = 0;
  double warmth = 0;  // crickets chirp faster as it rises
  double hush = 0;
  double shelter = 0;
  double music = 0;
  double music_pan = 0;
  std::uint32_t tune = 0;  // a seed
};

inline constexpr std::array kFigures{&Levels::volume,   &Levels::rain,   &Levels::wind,
                                     &Levels::wind_pan, &Levels::dust,   &Levels::birds,
                                     &Levels::insects,  &Levels::warmth, &Levels::hush,
                                     &Levels::shelter,  &Levels::music,  &Levels::music_pan};

// Lightning that has just struck. The mixer holds its thunder back for as long as sound travels.
struct Thunderclap {
  double distance_m = 0;
  double pan = 0;
};

}  // namespace almanac::audio
