// A smooth random field over the map and time, which drifts with the wind and slowly changes. It is
// value noise in integers, and is part of a stored format (docs/roll.md).
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "shared/sky/math/keyed_hash.hpp"
#include "shared/sky/math/trigonometry.hpp"
#include "shared/sky/simd/kernels.hpp"

namespace almanac::sky {

class NoiseField {
 public:
  static constexpr std::size_t kMaxOctaves = 3;

  struct Motion {
    std::int64_t size_tiles = 0;
    Micro speed_tiles_per_hour;
    std::int64_t life_hours = 0;
    Heading heading;
  };

  // It has an independent layer for each purpose.
  NoiseField(const KeyedHash& hash, std::array<Purpose, simd::kLayers> purposes,
             const Motion& motion, std::size_t octaves);

  // Turns a sum of octaves into a number that is evenly distributed from 0 up to, but not
  // including,
  // 1. A larger sum never has a lower rank.
  static Micro rank_of(double sum, std::size_t octaves = kMaxOctaves);

  // Remembers the lattice values that it last used, so reading nearby places and times is quick. It
  // belongs to one thread, and must not outlive the field.
  class Reader {
   public:
    // It takes as much memory as suits that many cells.
    Reader(const NoiseField& field, std::size_t cells);

    // A cell as across() takes it.
    static std::uint64_t offset_of(Cell cell) {
      return static_cast<std::uint64_t>(cell.row - std::int64_t{INT32_MIN}) << 32U |
             static_cast<std::uint64_t>(cell.column - std::int64_t{INT32_MIN});
    }

    // Each fills `sums` with sums of the octaves: from the first cell on, or for up to a day from
    // the first quarter on.
    void across(const std::uint64_t* offsets, int tiles, std::int64_t quarter,
                std::span<simd::Layers> sums) {
      read({{INT32_MIN, INT32_MIN, tiles}, quarter, false, offsets}, sums);
    }
    void along(Cell cell, std::int64_t first_quarter, std::span<simd::Layers> sums);

    simd::Layers at(Cell cell, std::int64_t quarter) {
      simd::Layers sums;
      along(cell, quarter, {&sums, 1});
      return sums;
    }

   private:
    void read(const simd::Track& track, std::span<simd::Layers> sums);

    const simd::Kernels& kernels_ = simd::kernels();
    std::span<const simd::Octave> octaves_;
    std::array<simd::Lattice, kMaxOctaves> lattices_;
    std::unique_ptr<simd::Lattice::Tags[]> tags_;
    std::unique_ptr<simd::Lattice::Post[]> posts_;
  };

 private:
  std::vector<simd::Octave> octaves_;
};

}  // namespace almanac::sky
