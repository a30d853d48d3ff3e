#include "shared/sky/weather/noise_field.hpp"

#include <bit>
#include <cassert>
#include <numbers>
#include <numeric>

namespace almanac::sky {
namespace {

constexpr Wide kLatticeUnit = Wide{1} << simd::kFractionBits;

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

template <std::int64_t kDeviation>
Micro rank_under(std::int64_t sum) {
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

NoiseField::NoiseField(const KeyedHash& hash, std::array<Purpose, simd::kLayers> purposes,
                       const Motion& motion, std::size_t octaves) {
  const Wide east = motion.heading.east.millionths();
  const Wide south = motion.heading.south.millionths();
  const auto coefficient = [](Wide numerator, std::int64_t denominator) {
    return static_cast<std::uint64_t>(floor_div(numerator * kLatticeUnit, denominator));
  };
  // Systems are longer across the wind than along it, by 10 to 7.
  const auto axis = [&](Wide along, Wide across) {
    const std::int64_t per_half_tile = 20 * Micro::kPerUnit * Micro::kPerUnit * motion.size_tiles;
    return simd::Axis{coefficient(10 * along * east - 7 * across * south, per_half_tile),
                      coefficient(10 * along * south + 7 * across * east, per_half_tile),
                      coefficient(-along * motion.speed_tiles_per_hour.millionths(),
                                  4 * Micro::kPerUnit * Micro::kPerUnit * motion.size_tiles)};
  };
  for (std::size_t n = 0; n < octaves; ++n) {
    const Octave& octave = kOctaves.at(n);
    const simd::Axis life{.per_quarter = coefficient(octave.pace_quarters, 16 * motion.life_hours),
                          .offset = coefficient(n, 3)};
    octaves_.push_back({{axis(octave.cosine, -octave.sine), axis(octave.sine, octave.cosine), life},
                        n,
                        static_cast<double>(octave.amplitude),
                        hash.key(),
                        {raw(purposes[0]), raw(purposes[1]), raw(purposes[0]), raw(purposes[1])}});
  }
}

Micro NoiseField::rank_of(double sum, std::size_t octaves) {
  const auto whole = static_cast<std::int64_t>(sum);
  return octaves == 1 ? rank_under<kOctaves.front().deviation>(whole)
                      : rank_under<kOctaves.back().deviation>(whole);
}

// Each octave is a little over twice as fine as the one before.
NoiseField::Reader::Reader(const NoiseField& field, std::size_t cells) : octaves_(field.octaves_) {
  const auto bits = static_cast<std::size_t>(std::bit_width(cells) + 1) / 2;
  std::size_t slots = 0;
  for (std::size_t n = 0; n < octaves_.size(); ++n) {
    lattices_[n].side = std::size_t{1} << std::clamp<std::size_t>(bits + 1, 3, 5 + n);
    slots += simd::Lattice::slots_for(lattices_[n].side);
  }
  tags_ = std::make_unique<simd::Lattice::Tags[]>(slots);
  posts_ = std::make_unique_for_overwrite<simd::Lattice::Post[]>(slots);
  slots = 0;
  for (std::size_t n = 0; n < octaves_.size(); ++n) {
    lattices_[n].tags = &tags_[slots];
    lattices_[n].posts = &posts_[slots];
    slots += simd::Lattice::slots_for(lattices_[n].side);
  }
}

void NoiseField::Reader::along(Cell cell, std::int64_t first_quarter,
                               std::span<simd::Layers> sums) {
  static constexpr auto kCounting = [] {
    std::array<std::uint64_t, kQuartersPerDay> all{};
    std::iota(all.begin(), all.end(), 0);
    return all;
  }();
  assert(sums.size() <= kCounting.size());
  read({cell, first_quarter, true, kCounting.data()}, sums);
}

void NoiseField::Reader::read(const simd::Track& track, std::span<simd::Layers> sums) {
  std::ranges::fill(sums, simd::Layers{});
  for (std::size_t n = 0; n < octaves_.size(); ++n)
    kernels_.add_octave(octaves_[n], lattices_[n], track, sums);
}

}  // namespace almanac::sky
