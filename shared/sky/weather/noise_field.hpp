// A smooth random field over the map and time, which drifts with the wind and slowly changes. It is
// value noise in integers, and is part of a stored format (docs/roll.md).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/sky/math/keyed_hash.hpp"
#include "shared/sky/math/trigonometry.hpp"
#include "shared/sky/zones/cell.hpp"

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

  NoiseField(const KeyedHash& hash, Purpose purpose, const Motion& motion, std::size_t octaves);

  // Remembers the lattice values that it last used, so reading nearby places and times is quick. It
  // belongs to one thread, and must not outlive the field.
  class Reader {
   public:
    explicit Reader(const NoiseField& field) : field_(&field) {}

    // Evenly distributed from 0 up to, but not including, 1.
    Micro rank(Cell cell, std::int64_t quarter);

   private:
    struct Cube {
      std::uint64_t index = UINT64_MAX;
      std::array<std::int64_t, 8> corners;
    };

    const NoiseField* field_;
    std::array<Cube, kMaxOctaves> cubes_;
  };

 private:
  // One lattice coordinate, as a sum that wraps at 2^64. Wrapping keeps its precision at any date.
  struct Axis {
    std::uint64_t per_half_tile_east = 0;
    std::uint64_t per_half_tile_south = 0;
    std::uint64_t per_quarter = 0;
    std::uint64_t offset = 0;
  };

  KeyedHash hash_;
  Purpose purpose_;
  std::vector<std::array<Axis, 3>> octaves_;
};

}  // namespace almanac::sky
