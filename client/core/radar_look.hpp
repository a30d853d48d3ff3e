// How a radar is shown, the same in every front end.
#pragma once

#include <string>
#include <vector>

#include "client/core/hud.hpp"
#include "shared/sky/queries/radar.hpp"

namespace almanac::client {

struct RadarMark {
  char glyph;  // blank for a clear sky, and denser as the weather is wetter
  Rgb colour;
  double opacity;  // over the land
};

RadarMark radar_mark(const sky::Kind& kind, sky::Micro intensity);

inline RadarMark radar_mark(const sky::Radar& radar, const sky::RadarFrame& frame,
                            std::size_t index) {
  return radar_mark(radar.kind(frame, index), sky::Radar::intensity(frame, index));
}

// The kinds that a key should explain, from dry to wet. A clear sky needs no entry.
std::vector<sky::Kind> radar_key(const sky::Radar& radar);

// The two frames on either side of a moment. Outside the radar's span, both are the nearest.
struct FramePair {
  const sky::RadarFrame& earlier;
  const sky::RadarFrame& later;
  double share;  // of the way to the later one
};

FramePair frames_around(const sky::Radar& radar, GameTime time);

}  // namespace almanac::client
