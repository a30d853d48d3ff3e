// How the time of day and the season affect the scene. Sudden changes are faded.
#pragma once

#include "client/art/colour.hpp"
#include "client/scene/fade.hpp"
#include "shared/sky/queries/sky.hpp"

namespace almanac::scene {

// Fields with no unit are fractions from 0 to 1.
struct Daylight {
  art::Colour ambient;  // under a clear sky
  double night = 0;
  double moon = 0;  // how much a gibbous or full moon shines, before cloud
  art::Vec shadow;  // where the top of something one tile tall casts its shadow
  double sunshine = 0;
  art::Vec wind;  // in metres a second, the way that it blows

  double leaves = 0;  // fraction of a full crown
  double fresh = 0;   // spring's green
  double turned = 0;  // autumn's colours
  double blossom = 0;
  double dormant = 0;  // how far the grass has died back for winter
};

class DaylightFader {
 public:
  const Daylight& update(const sky::Sky& sky, double seconds);

 private:
  std::array<Fade, 15> fades_;
  Daylight shown_;
};

}  // namespace almanac::scene
