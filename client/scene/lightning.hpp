// Flashes and bolts, only while the weather under the player is a storm. They keep to real time, so
// a fast clock brings no more of them.
#pragma once

#include <random>

#include "client/scene/batch.hpp"
#include "client/scene/frame.hpp"

namespace almanac::scene {

class Lightning {
 public:
  void update(const Frame& frame, bool is_wanted);

  // From 0 to 1.
  double flash() const;

  void draw_bolt(const art::Atlas& atlas, Batch& batch) const;

 private:
  double random() { return static_cast<double>(chance_()) / std::minstd_rand::max(); }

  std::minstd_rand chance_{7};
  double age_ = 1'000;  // of the last flash, in seconds
  double wait_ = 3;     // for the next one
  std::optional<sky::Strike> due_;
  std::vector<Vec> bolt_;  // from the ground up
};

}  // namespace almanac::scene
