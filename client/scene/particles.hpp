// Rain and snow, from a fixed pool. A frame allocates nothing, and one that takes too long makes
// the next ones thinner.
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

  // How long the last update took.
  void account(std::chrono::duration<double, std::milli> took);

  const Batch& batch() const { return batch_; }
  double share() const { return share_; }

 private:
  struct Particle {
    Vec ground;         // under it
    double height = 0;  // in tiles; below 0 it has landed
    double rank = 0;    // it shows where the fall is thicker than this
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
