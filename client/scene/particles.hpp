// Rain and snow, from a fixed pool of particles. A frame allocates nothing. If an update exceeds
// its time budget, later frames use fewer particles.
#pragma once

#include <chrono>
#include <random>

#include "client/scene/batch.hpp"
#include "client/scene/frame.hpp"

namespace almanac::scene {

class Particles {
 public:
  static constexpr std::size_t kPool = 5'000;
  static constexpr std::chrono::duration<double, std::milli> kBudget{2};

  Particles();

  void update(const Frame& frame, const art::Atlas& atlas, const Grid<Colour>& light);

  // Given how long the last update took, adjusts how much of the pool is used.
  void account(std::chrono::duration<double, std::milli> took);

  const Batch& batch() const { return batch_; }
  double share() const { return share_; }

 private:
  struct Particle {
    Vec ground;         // the point on the ground below the particle
    double height = 0;  // in tiles; below 0 it has landed
    double rank = 0;    // drawn only where the density of rain or snow exceeds this
    double size = 0;
  };

  double random() { return static_cast<double>(chance_()) / std::minstd_rand::max(); }
  void map_roofs(const Frame& frame);

  std::vector<Particle> pool_;
  Batch batch_{kPool};
  Grid<std::uint8_t> roofed_;
  std::minstd_rand chance_;
  double share_ = 1;  // of the pool that is in use
  Vec scattered_over_;
};

}  // namespace almanac::scene
