#include "shared/sky/weather/noise_field.hpp"

#include <numbers>

namespace almanac::sky {
namespace {

// A lattice coordinate has this many whole bits, and the rest of its 64 are the fraction.
constexpr unsigned kWholeBits = 18;
constexpr unsigned kFractionBits = 64 - kWholeBits;
constexpr std::uint64_t kWholeMask = (std::uint64_t{1} << kWholeBits) - 1;
constexpr Wide kLatticeUnit = Wide{1} << kFractionBits;

constexpr unsigned kStepBits = 12;
constexpr std::int64_t kSteps = 1 << kStepBits;
constexpr unsigned kWeightBits = 15;

struct Octave {
  std::int64_t amplitude;
  std::int64_t cosine;  // of its turn, times its frequency, in millionths
  std::int64_t sine;
  std::int64_t pace_quarters;  // how fast it changes, in fourths
  std::int64_t deviation;      // the standard deviation of the sum of the octaves up to this one
};

constexpr std::array<Octave, NoiseField::kMaxOctaves> kOctaves{{
    {100, 877'583, 479'426, 4, 3'783'700},
    {40, -67'159, 2'299'019, 6, 4'075'200},
    {15, -4'532'941, 2'727'002, 9, 4'114'500},
}};

// The weight of a corner, by how many steps a point has gone toward it. The squares of two opposite
// weights add up to 1, so the field varies as much between lattice points as on them.
constexpr auto kCornerWeights = [] {
  std::array<std::uint16_t, kSteps + 1> table{};
  std::int64_t root = 0;
  for (std::int64_t step = 0; step <= kSteps; ++step) {
    const Wide near = Wide{step} * step * (3 * kSteps - 2 * step);
    const Wide far = Wide{kSteps} * kSteps * kSteps - near;
    const Wide square = (near * near << (2 * kWeightBits)) / (near * near + far * far);
    while (Wide{root + 1} * (root + 1) <= square) ++root;
    table[static_cast<std::size_t>(step)] = static_cast<std::uint16_t>(root);
  }
  return table;
}();

// The normal distribution's CDF at each sixteenth from -5 to 5, from its power series.
constexpr std::int64_t kKnotsPerDeviation = 16;
constexpr std::int64_t kKnotsToTheTail = 5 * kKnotsPerDeviation;
constexpr auto kNormalCdf = [] {
  std::array<Micro, 2 * kKnotsToTheTail + 1> table{};
  for (std::size_t knot = 0; knot < table.size(); ++knot) {
    const double z = (static_cast<double>(knot) - kKnotsToTheTail) / kKnotsPerDeviation;
    double term = z;
    double sum = z;
    for (int n = 1; n < 80; ++n) {
      term *= -z * z / (2 * n);
      sum += term / (2 * n + 1);
    }
    table[knot] = Micro(0.5 + sum * std::numbers::inv_sqrtpi / std::numbers::sqrt2);
  }
  return table;
}();

// The sum of a hash's four parts is bell-shaped.
std::int64_t bell(std::uint64_t draw) {
  std::int64_t sum = -131'070;
  for (unsigned shift = 0; shift < 64; shift += 16)
    sum += static_cast<std::int64_t>(draw >> shift & 0xFFFFU);
  return sum;
}

template <std::int64_t kDeviation>
Micro rank_of(std::int64_t sum) {
  const std::int64_t from_tail =
      std::clamp<std::int64_t>(sum * kKnotsPerDeviation + kKnotsToTheTail * kDeviation, 0,
                               2 * kKnotsToTheTail * kDeviation - 1);
  const auto knot = static_cast<std::size_t>(from_tail / kDeviation);
  const std::int64_t low = kNormalCdf[knot].millionths();
  const std::int64_t rise = kNormalCdf[knot + 1].millionths() - low;
  return Micro::from_millionths(
      std::min(low + rise * (from_tail % kDeviation) / kDeviation, Micro::kPerUnit - 1));
}

}  // namespace

NoiseField::NoiseField(const KeyedHash& hash, Purpose purpose, const Motion& motion,
                       std::size_t octaves)
    : hash_(hash), purpose_(purpose) {
  const Wide east = motion.heading.east.millionths();
  const Wide south = motion.heading.south.millionths();
  const auto coefficient = [](Wide numerator, std::int64_t denominator) {
    return static_cast<std::uint64_t>(floor_div(numerator * kLatticeUnit, denominator));
  };
  // Systems are longer across the wind than along it, by 10 to 7.
  const auto axis = [&](Wide along, Wide across) {
    const std::int64_t per_half_tile = 20 * Micro::kPerUnit * Micro::kPerUnit * motion.size_tiles;
    return Axis{coefficient(10 * along * east - 7 * across * south, per_half_tile),
                coefficient(10 * along * south + 7 * across * east, per_half_tile),
                coefficient(-along * motion.speed_tiles_per_hour.millionths(),
                            4 * Micro::kPerUnit * Micro::kPerUnit * motion.size_tiles)};
  };
  for (std::size_t n = 0; n < octaves; ++n) {
    const Octave& octave = kOctaves.at(n);
    octaves_.push_back(
        {axis(octave.cosine, -octave.sine), axis(octave.sine, octave.cosine),
         Axis{.per_quarter = coefficient(octave.pace_quarters, 16 * motion.life_hours),
              .offset = coefficient(n, 3)}});
  }
}

Micro NoiseField::Reader::rank(Cell cell, std::int64_t quarter) {
  const auto half_tiles = [&](std::int64_t index) {
    return static_cast<std::uint64_t>((2 * index + 1) * cell.tiles);
  };
  const std::uint64_t x = half_tiles(cell.column);
  const std::uint64_t y = half_tiles(cell.row);
  std::int64_t sum = 0;
  for (std::size_t n = 0; n < field_->octaves_.size(); ++n) {
    const auto coordinate = [&](const Axis& axis) {
      return axis.per_half_tile_east * x + axis.per_half_tile_south * y +
             axis.per_quarter * static_cast<std::uint64_t>(quarter) + axis.offset;
    };
    const auto& axes = field_->octaves_[n];
    const std::array at{coordinate(axes[0]), coordinate(axes[1]), coordinate(axes[2])};
    const auto index_of = [&](std::size_t corner) {
      const auto whole = [&](std::size_t axis) {
        return ((at[axis] >> kFractionBits) + (corner >> axis & 1U)) & kWholeMask;
      };
      return ((n << kWholeBits | whole(0)) << kWholeBits | whole(1)) << kWholeBits | whole(2);
    };
    Cube& cube = cubes_[n];
    if (cube.index != index_of(0)) {
      cube.index = index_of(0);
      for (std::size_t corner = 0; corner < cube.corners.size(); ++corner)
        cube.corners[corner] =
            bell(field_->hash_.draw(field_->purpose_, static_cast<std::int64_t>(index_of(corner))));
    }
    const auto mix = [&](std::size_t axis, std::int64_t low, std::int64_t high) {
      const std::size_t step = at[axis] >> (kFractionBits - kStepBits) & (kSteps - 1);
      return (low * kCornerWeights[kSteps - step] + high * kCornerWeights[step]) >> kWeightBits;
    };
    const auto& v = cube.corners;
    sum += kOctaves[n].amplitude * mix(2, mix(1, mix(0, v[0], v[1]), mix(0, v[2], v[3])),
                                       mix(1, mix(0, v[4], v[5]), mix(0, v[6], v[7])));
  }
  return field_->octaves_.size() == 1 ? rank_of<kOctaves.front().deviation>(sum)
                                      : rank_of<kOctaves.back().deviation>(sum);
}

}  // namespace almanac::sky
