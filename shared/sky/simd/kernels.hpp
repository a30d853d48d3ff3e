// The loops that run on vectors of numbers. Each is written once, with Highway, and compiled for
// several instruction sets. Their numbers are integers that a double holds exactly, so every set
// gives the same bits.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "shared/base/types/micro.hpp"
#include "shared/sky/zones/cell.hpp"

namespace almanac::sky::simd {

// A lattice coordinate has this many whole bits, and the rest of its 64 are the fraction.
inline constexpr unsigned kWholeBits = 18;
inline constexpr unsigned kFractionBits = 64 - kWholeBits;

// One lattice coordinate, as a sum that wraps at 2^64. Wrapping keeps its precision at any date.
struct Axis {
  std::uint64_t per_half_tile_east = 0;
  std::uint64_t per_half_tile_south = 0;
  std::uint64_t per_quarter = 0;
  std::uint64_t offset = 0;
};

// Two layers of noise share a lattice, and are read together.
inline constexpr std::size_t kLayers = 2;
using Layers = std::array<double, kLayers>;

struct Octave {
  std::array<Axis, 3> axes;
  std::uint64_t number = 0;
  double amplitude = 0;
  std::array<std::uint64_t, 2> key{};                 // of SipHash
  std::array<std::uint64_t, 2 * kLayers> purposes{};  // of each value of a post
};

// The lattice values that one octave has hashed lately: a square of the lattice that wraps around.
// A post is the two points at one place and at consecutive times, and a cube is four posts.
struct Lattice {
  struct Tags {
    std::uint64_t post = 0;  // which one is here, or 0
    std::uint64_t cube = 0;  // set if all four posts of the cube that starts here are present
  };
  struct alignas(32) Post : std::array<double, 2 * kLayers> {};

  static constexpr std::size_t slots_for(std::size_t side) { return side * side + side + 1; }

  std::size_t side = 0;  // a power of 2, from 2 to 512
  Tags* tags = nullptr;
  Post* posts = nullptr;
};

// Where and when to read a field. An offset counts quarters from `quarter` if the track runs along
// time. Otherwise its low half counts columns from `origin`, and its high half rows.
struct Track {
  Cell origin;
  std::int64_t quarter = 0;
  bool is_along = false;
  const std::uint64_t* offsets = nullptr;
};

struct Kernels {
  std::string_view name;

  void (*add_octave)(const Octave&, Lattice, const Track&, std::span<Layers> sums);

  // Cell::at() for one axis.
  void (*cell_indexes)(std::span<const double> coordinates, int tiles, std::int32_t* indexes);

  bool (*are_finite)(std::span<const double> numbers);

  // Micro::value(), rounded to a float. The numbers are under 2^51 millionths.
  void (*to_floats)(std::span<const Micro> numbers, float* out);

  // out[i] = table[indexes[i]]
  void (*gather)(const float* table, std::span<const std::uint32_t> indexes, float* out);
};

// Those that this processor can run, the fastest first. The last uses no vector instruction.
std::span<const Kernels> available();

// The fastest, unless a test has chosen one of the others.
const Kernels& kernels();
void choose_for_test(const Kernels& chosen);

}  // namespace almanac::sky::simd
