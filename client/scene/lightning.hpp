// Lightning flashes and bolts, drawn only while the player is in a storm. They are paced by real
// time, so a fast game clock does not make them more frequent.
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
  double wait_ = 3;     // seconds until the next flash
  std::optional<sky::Strike> due_;
  std::vector<Vec> bolt_;  // from the ground up
};

}  // namespace almanac::scene
