// Highway includes this file once for each instruction set. The noise is part of a stored format
// (docs/roll.md).
#include "shared/sky/simd/kernels.hpp"

#include <atomic>
#include <vector>

#include "shared/sky/simd/corner_weights.hpp"

// Nothing here is wider than four doubles, and SSSE3 cannot round.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3 | HWY_SVE | HWY_SVE2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shared/sky/simd/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace almanac::sky::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::uint64_t kWholeMask = (std::uint64_t{1} << kWholeBits) - 1;
constexpr std::size_t kPostSize = 2 * kLayers;

// SipHash-2-4 of one word in each lane. KeyedHash::draw() is the same for a single word.
template <class Tag>
HWY_INLINE hn::Vec<Tag> siphash(Tag tag, const std::array<std::uint64_t, 2>& key,
                                hn::Vec<Tag> message) {
  auto v0 = hn::Set(tag, key[0] ^ 0x736f6d6570736575U);
  auto v1 = hn::Set(tag, key[1] ^ 0x646f72616e646f6dU);
  auto v2 = hn::Set(tag, key[0] ^ 0x6c7967656e657261U);
  auto v3 = hn::Set(tag, key[1] ^ 0x7465646279746573U);
  const auto two_rounds = [&]() HWY_ATTR {
    for (int round = 0; round < 2; ++round) {
      v0 += v1;
      v2 += v3;
      v1 = hn::RotateRight<64 - 13>(v1) ^ v0;
      v3 = hn::RotateRight<64 - 16>(v3) ^ v2;
      v0 = hn::RotateRight<32>(v0) + v3;
      v2 += v1;
      v1 = hn::RotateRight<64 - 17>(v1) ^ v2;
      v3 = hn::RotateRight<64 - 21>(v3) ^ v0;
      v2 = hn::RotateRight<32>(v2);
    }
  };
  const auto absorb = [&](hn::Vec<Tag> word) HWY_ATTR {
    v3 ^= word;
    two_rounds();
    v0 ^= word;
  };
  absorb(message);
  absorb(hn::Set(tag, std::uint64_t{sizeof(std::uint64_t)} << 56U));
  v2 ^= hn::Set(tag, 0xFFU);
  two_rounds();
  two_rounds();
  return v0 ^ v1 ^ v2 ^ v3;
}

// A lattice point's value is the sum of its hash's four parts, which is bell-shaped.
[[gnu::flatten]] void hash_post(const Octave& octave, std::uint64_t u, std::uint64_t v,
                                std::uint64_t w, Lattice::Post& post) {
  const hn::CappedTag<std::uint64_t, kPostSize> words;
  const hn::Rebind<double, decltype(words)> doubles;
  const std::uint64_t place = ((octave.number << kWholeBits | u) << kWholeBits | v) << kWholeBits;
  const std::array<std::uint64_t, kPostSize> purposes{octave.purposes[0], octave.purposes[1],
                                                      octave.purposes[0], octave.purposes[1]};
  static constexpr std::array<std::uint64_t, kPostSize> kLater{0, 0, 1, 1};
  for (std::size_t i = 0; i < kPostSize; i += hn::Lanes(words)) {
    const auto time = (hn::Set(words, w) + hn::LoadU(words, &kLater[i])) & hn::Set(words, kWholeMask);
    const auto hash =
        siphash(words, octave.key,
                hn::ShiftLeft<8>(hn::Set(words, place) | time) | hn::LoadU(words, &purposes[i]));
    const auto parts = hn::Set(words, 0x0000'FFFF'0000'FFFFU);
    const auto pairs = (hash & parts) + (hn::ShiftRight<16>(hash) & parts);
    const auto sum = (pairs & hn::Set(words, 0xFFFF'FFFFU)) + hn::ShiftRight<32>(pairs);
    // The low bits of 2^52 count whole numbers.
    const auto above = hn::BitCast(doubles, sum | hn::BitCast(words, hn::Set(doubles, 0x1p52)));
    hn::StoreU(above - hn::Set(doubles, 0x1p52 + 131'070), doubles, post.front().data() + i);
  }
}

// It is never 0. Its low bits are the slot, so neighbours in the lattice are neighbours in memory.
HWY_INLINE std::uint64_t tag_of(std::size_t side, std::uint64_t u, std::uint64_t v, std::uint64_t w) {
  return u + v * (kWholeMask + 1 + side) + ((w + 1) << 40U);
}

HWY_NOINLINE void fetch_cube(const Octave& octave, Lattice lattice, std::size_t slot, std::uint64_t u,
                             std::uint64_t v, std::uint64_t w) {
  const std::array<std::size_t, 4> corners{0, 1, lattice.side, lattice.side + 1};
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const std::size_t at = slot + corners[corner];
    const std::uint64_t post_u = (u + corner % 2) & kWholeMask;
    const std::uint64_t post_v = (v + corner / 2) & kWholeMask;
    const std::uint64_t tag = tag_of(lattice.side, post_u, post_v, w);
    if (std::exchange(lattice.tags[at].post, tag) == tag) continue;
    hash_post(octave, post_u, post_v, w, lattice.posts[at]);
    for (const std::size_t back : corners) {
      if (back <= at) lattice.tags[at - back].cube = 0;
    }
  }
  lattice.tags[slot].cube = tag_of(lattice.side, u, v, w);
}

HWY_INLINE std::size_t step_of(std::uint64_t coordinate) {
  return coordinate >> (kFractionBits - kStepBits) & (kSteps - 1);
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> mix(Tag tag, hn::Vec<Tag> low, hn::Vec<Tag> high, std::size_t step) {
  return hn::Floor(hn::MulAdd(low, hn::Set(tag, kCornerWeights[kSteps - step]),
                              high * hn::Set(tag, kCornerWeights[step])));
}

// The lanes are a cube's values, and not separate points, so nothing has to be gathered.
template <bool kAlong>
void add_octave(const Octave& octave, Lattice lattice, const Cell* cells, std::int64_t quarter,
                std::span<Layers> sums) {
  const hn::CappedTag<double, kPostSize> wide;
  const hn::CappedTag<double, kLayers> narrow;
  struct Line {
    std::uint64_t start, per_column, per_row, per_quarter;
  };
  const auto line_of = [&](const Axis& axis) {
    const auto tiles = static_cast<std::uint64_t>(cells->tiles);
    return Line{(axis.per_half_tile_east + axis.per_half_tile_south) * tiles +
                    axis.per_quarter * static_cast<std::uint64_t>(quarter) + axis.offset,
                2 * tiles * axis.per_half_tile_east, 2 * tiles * axis.per_half_tile_south,
                axis.per_quarter};
  };
  const auto at = [](const Line& line, const Cell& cell) {
    return line.start + line.per_column * static_cast<std::uint64_t>(cell.column) +
           line.per_row * static_cast<std::uint64_t>(cell.row);
  };
  const Line along_u = line_of(octave.axes[0]);
  const Line along_v = line_of(octave.axes[1]);
  const Line along_w = line_of(octave.axes[2]);
  const auto amplitude = hn::Set(narrow, octave.amplitude);
  const std::size_t side = lattice.side;
  std::uint64_t u = at(along_u, *cells);
  std::uint64_t v = at(along_v, *cells);
  std::uint64_t w = along_w.start;
  for (Layers& sum : sums) {
    if constexpr (!kAlong) {
      u = at(along_u, *cells);
      v = at(along_v, *cells++);
    }
    const std::uint64_t tag = tag_of(side, u >> kFractionBits, v >> kFractionBits, w >> kFractionBits);
    const auto slot = static_cast<std::size_t>(tag & (side * side - 1));
    if (HWY_UNLIKELY(lattice.tags[slot].cube != tag))
      fetch_cube(octave, lattice, slot, u >> kFractionBits, v >> kFractionBits, w >> kFractionBits);
    const double* north = lattice.posts[slot].front().data();
    const double* south = lattice.posts[slot + side].front().data();
    std::array<double, kPostSize> post;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t i = 0; i < kPostSize; i += hn::Lanes(wide)) {
      const auto edge = [&](const double* first) HWY_ATTR {
        return mix(wide, hn::LoadU(wide, first + i), hn::LoadU(wide, first + kPostSize + i),
                   step_of(u));
      };
      hn::StoreU(mix(wide, edge(north), edge(south), step_of(v)), wide, &post[i]);
    }
    for (std::size_t i = 0; i < kLayers; i += hn::Lanes(narrow)) {
      const auto value = mix(narrow, hn::LoadU(narrow, &post[i]),
                             hn::LoadU(narrow, &post[kLayers + i]), step_of(w));
      hn::StoreU(hn::MulAdd(value, amplitude, hn::LoadU(narrow, &sum[i])), narrow, &sum[i]);
    }
    if constexpr (kAlong) {
      u += along_u.per_quarter;
      v += along_v.per_quarter;
      w += along_w.per_quarter;
    }
  }
}

template <class Tag>
HWY_INLINE void index_cells(Tag tag, const double* coordinates, int tiles, std::int32_t* indexes) {
  const hn::Rebind<std::int32_t, Tag> integers;
  const auto given = hn::LoadU(tag, coordinates);
  const auto near = hn::Clamp(given, hn::Set(tag, -kMaxCoordinate), hn::Set(tag, kMaxCoordinate));
  hn::StoreU(hn::DemoteTo(integers, hn::Floor(near / hn::Set(tag, tiles))), integers, indexes);
}

void cell_indexes(std::span<const double> coordinates, int tiles, std::int32_t* indexes) {
  const hn::CappedTag<double, 4> wide;
  std::size_t i = 0;
  for (; i + hn::Lanes(wide) <= coordinates.size(); i += hn::Lanes(wide))
    index_cells(wide, &coordinates[i], tiles, indexes + i);
  for (; i < coordinates.size(); ++i)
    index_cells(hn::CappedTag<double, 1>(), &coordinates[i], tiles, indexes + i);
}

void gather(const float* table, std::span<const std::uint32_t> indexes, float* out) {
  const hn::ScalableTag<float> floats;
  const hn::Rebind<std::uint32_t, decltype(floats)> given;
  const hn::RebindToSigned<decltype(given)> wanted;
  std::size_t i = 0;
  for (; i + hn::Lanes(floats) <= indexes.size(); i += hn::Lanes(floats)) {
    hn::StoreU(hn::GatherIndex(floats, table, hn::BitCast(wanted, hn::LoadU(given, &indexes[i]))),
               floats, out + i);
  }
  for (; i < indexes.size(); ++i) out[i] = table[indexes[i]];
}

}  // namespace

Kernels table();
Kernels table() {
  return {hwy::TargetName(HWY_TARGET), add_octave<false>, add_octave<true>, cell_indexes, gather};
}

}  // namespace almanac::sky::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace almanac::sky::simd {
namespace {

std::atomic<const Kernels*> chosen_kernels = nullptr;

}  // namespace

// The compiler's test of the processor stands in for Highway's, so that only Highway's headers are
// needed. Loading libhwy 1.0.3 spends 4 ms measuring a timer, in every run of every program.
std::span<const Kernels> available() {
  static const auto kAll = [] {
    std::vector<Kernels> all;
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2"))
      all.push_back(N_AVX2::table());
#endif
#if HWY_TARGETS & HWY_SSE4
    if (__builtin_cpu_supports("sse4.2")) all.push_back(N_SSE4::table());
#endif
    all.push_back(HWY_STATIC_DISPATCH(table)());
    return all;
  }();
  return kAll;
}

const Kernels& kernels() {
  const Kernels* chosen = chosen_kernels.load(std::memory_order_relaxed);
  return chosen != nullptr ? *chosen : available().front();
}

void choose_for_test(const Kernels& chosen) { chosen_kernels = &chosen; }

}  // namespace almanac::sky::simd
#endif
