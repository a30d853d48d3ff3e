// Highway includes this file once for each instruction set. The noise is part of a stored format
// (docs/roll.md).
#include "shared/sky/simd/kernels.hpp"

#include <atomic>
#include <bit>
#include <utility>
#include <vector>

#include "shared/sky/simd/corner_weights.hpp"

// Nothing here is wider than four doubles, and SSSE3 cannot round. The bits below AVX2's are those
// of AVX-512, of which each release of Highway has more kinds.
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3 | HWY_SVE | HWY_SVE2)
#ifndef __x86_64__
#define HWY_COMPILE_ONLY_STATIC  // every ARM64 has NEON, and WebAssembly cannot choose as it runs
#endif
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

// Calls visit(tag, index) for each whole vector in `count` numbers, and then for each of the rest.
template <class Number, class Visit>
HWY_INLINE void for_each_vector(std::size_t count, Visit visit) {
  const hn::ScalableTag<Number> whole;
  std::size_t i = 0;
  for (; i + hn::Lanes(whole) <= count; i += hn::Lanes(whole)) visit(whole, i);
  for (; i < count; ++i) visit(hn::CappedTag<Number, 1>(), i);
}

// The state of SipHash-2-4 for one word in each lane. KeyedHash::draw() is the same for one word.
using Words = hn::CappedTag<std::uint64_t, kPostSize>;
struct Sip {
  hn::Vec<Words> v0, v1, v2, v3;
};

// A turn by whole bytes is one shuffle, where Highway's RotateRight takes three instructions.
template <int kBits>
HWY_INLINE hn::Vec<Words> rotate_left(hn::Vec<Words> words) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (kBits % 8 == 0) {
    const hn::Repartition<std::uint8_t, Words> bytes;
    alignas(16) static constexpr auto kFrom = [] {
      std::array<std::uint8_t, 16> from{};
      for (std::uint8_t i = 0; i < 16; ++i) from[i] = (i & 8) | ((i - kBits / 8) & 7);
      return from;
    }();
    return hn::BitCast(Words(), hn::TableLookupBytes(words, hn::LoadDup128(bytes, kFrom.data())));
  }
#endif
  return hn::RotateRight<64 - kBits>(words);
}

#include "shared/sky/math/sip_round.inc"

// Replaces each word with its hash. One hash is a long chain, so two run side by side.
HWY_INLINE void siphash(const std::array<std::uint64_t, 2>& key, hn::Vec<Words>& one,
                        hn::Vec<Words>& other) {
  const Words tag;
  const Sip start{hn::Set(tag, key[0] ^ kSipStart[0]), hn::Set(tag, key[1] ^ kSipStart[1]),
                  hn::Set(tag, key[0] ^ kSipStart[2]), hn::Set(tag, key[1] ^ kSipStart[3])};
  Sip first = start;
  Sip second = start;
  const auto rounds = [&](int count) HWY_ATTR {
    for (int i = 0; i < count; ++i) {
      sip_round(first);
      sip_round(second);
    }
  };
  const auto absorb = [&](hn::Vec<Words> into_first, hn::Vec<Words> into_second) HWY_ATTR {
    first.v3 ^= into_first;
    second.v3 ^= into_second;
    rounds(2);
    first.v0 ^= into_first;
    second.v0 ^= into_second;
  };
  const auto length = hn::Set(tag, std::uint64_t{sizeof(std::uint64_t)} << 56U);
  absorb(one, other);
  absorb(length, length);
  first.v2 ^= hn::Set(tag, 0xFFU);
  second.v2 ^= hn::Set(tag, 0xFFU);
  rounds(4);
  one = first.v0 ^ first.v1 ^ first.v2 ^ first.v3;
  other = second.v0 ^ second.v1 ^ second.v2 ^ second.v3;
}

// A lattice point's value is the sum of its hash's four parts, which is bell-shaped.
HWY_INLINE void store_bell(hn::Vec<Words> hash, double* out) {
  const Words words;
  const hn::Rebind<double, Words> doubles;
  const auto parts = hn::Set(words, 0x0000'FFFF'0000'FFFFU);
  const auto pairs = (hash & parts) + (hn::ShiftRight<16>(hash) & parts);
  const auto sum = (pairs & hn::Set(words, 0xFFFF'FFFFU)) + hn::ShiftRight<32>(pairs);
  // The low bits of 2^52 count whole numbers.
  const auto above = hn::BitCast(doubles, sum | hn::BitCast(words, hn::Set(doubles, 0x1p52)));
  hn::StoreU(above - hn::Set(doubles, 0x1p52 + 131'070), doubles, out);
}

struct MissingPost {
  std::uint64_t place;  // its lattice points' index, apart from the time
  Lattice::Post* post;
};

[[gnu::flatten]] void hash_posts(const Octave& octave, MissingPost one, MissingPost other,
                                 std::uint64_t w) {
  const Words words;
  static constexpr std::array<std::uint64_t, kPostSize> kLater{0, 0, 1, 1};
  for (std::size_t i = 0; i < kPostSize; i += hn::Lanes(words)) {
    const auto time =
        (hn::Set(words, w) + hn::LoadU(words, &kLater[i])) & hn::Set(words, kWholeMask);
    const auto low = hn::ShiftLeft<8>(time) | hn::LoadU(words, &octave.purposes[i]);
    auto first = hn::Set(words, one.place << 8U) | low;
    auto second = hn::Set(words, other.place << 8U) | low;
    siphash(octave.key, first, second);
    store_bell(first, one.post->data() + i);
    store_bell(second, other.post->data() + i);
  }
}

// It is never 0. Its low bits are the slot, so neighbours in the lattice are neighbours in memory.
HWY_INLINE std::uint64_t tag_of(std::size_t side, std::uint64_t u, std::uint64_t v,
                                std::uint64_t w) {
  return u + v * (kWholeMask + 1 + side) + ((w + 1) << 40U);
}

HWY_NOINLINE void fetch_cube(const Octave& octave, const Lattice& lattice, std::uint64_t cube) {
  const std::size_t side = lattice.side;
  const auto slot = static_cast<std::size_t>(cube & (side * side - 1));
  const std::uint64_t w = (cube >> 40U) - 1;
  const std::uint64_t v = (cube & ((std::uint64_t{1} << 40U) - 1)) / (kWholeMask + 1 + side);
  const std::uint64_t u = cube - tag_of(side, 0, v, w);
  const std::array<std::size_t, 4> corners{0, 1, side, side + 1};
  std::array<MissingPost, corners.size()> missing;
  std::size_t count = 0;
#pragma GCC unroll 4
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const std::size_t at = slot + corners[corner];
    const std::uint64_t post_u = (u + corner % 2) & kWholeMask;
    const std::uint64_t post_v = (v + corner / 2) & kWholeMask;
    const std::uint64_t tag = tag_of(side, post_u, post_v, w);
    const std::uint64_t old = std::exchange(lattice.tags[at].post, tag);
    if (old == tag) continue;
    missing[count++] = {((octave.number << kWholeBits | post_u) << kWholeBits | post_v)
                            << kWholeBits,
                        &lattice.posts[at]};
    for (const std::size_t back : corners) {
      if (old != 0 && back <= at) lattice.tags[at - back].cube = 0;
    }
  }
  for (std::size_t i = 0; i < count; i += 2)
    hash_posts(octave, missing[i], missing[std::min(i + 1, count - 1)], w);
  lattice.tags[slot].cube = cube;
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> mix(Tag tag, hn::Vec<Tag> low, hn::Vec<Tag> high, const double* weights) {
  return hn::Floor(hn::MulAdd(low, hn::Set(tag, weights[0]), high * hn::Set(tag, weights[1])));
}

// The low 64 bits of a product, for numbers under 2^32.
template <class Tag>
HWY_INLINE hn::Vec<Tag> times(Tag tag, hn::Vec<Tag> numbers, std::uint64_t factor) {
#if HWY_TARGET == HWY_SCALAR
  return numbers * hn::Set(tag, factor);
#else
  const hn::Repartition<std::uint32_t, Tag> halves;
  const auto part = [&](std::uint64_t half) HWY_ATTR {
    return hn::MulEven(hn::BitCast(halves, numbers), hn::BitCast(halves, hn::Set(tag, half)));
  };
  return part(factor) + hn::ShiftLeft<32>(part(factor >> 32U));
#endif
}

// The lanes of the mixing are a cube's values, and not separate points, so nothing has to be
// gathered. The work is in three short loops, of which a processor overlaps many more turns than of
// one long one.
void add_octave(const Octave& octave, Lattice lattice, const Track& track, std::span<Layers> sums) {
  const hn::CappedTag<double, kPostSize> wide;
  const hn::CappedTag<double, kLayers> narrow;
  const auto tiles = static_cast<std::uint64_t>(track.origin.tiles);
  std::array<std::array<std::uint64_t, 3>, 3>
      lines;  // of each axis: at the origin, per a and per b
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto [east, south, per_quarter, offset] = octave.axes[i];
    const auto half_tiles = [&](std::int64_t index) {
      return static_cast<std::uint64_t>(2 * index + 1) * tiles;
    };
    lines[i] = {east * half_tiles(track.origin.column) + south * half_tiles(track.origin.row) +
                    per_quarter * static_cast<std::uint64_t>(track.quarter) + offset,
                track.is_along ? per_quarter : 2 * tiles * east,
                track.is_along ? 0 : 2 * tiles * south};
  }
  const auto amplitude = hn::Set(narrow, octave.amplitude);
  const std::size_t side = lattice.side;
  const int side_bits = std::countr_zero(side);
  const Lattice::Tags* const tags = lattice.tags;
  const Lattice::Post* const posts = lattice.posts;
  const double* const weights = corner_weights().data();

  constexpr std::size_t kAtOnce = 64;
  std::array<std::uint64_t, kAtOnce> cubes;
  std::array<std::uint64_t, kAtOnce> steps_u;  // places in `weights`
  std::array<std::uint64_t, kAtOnce> steps_v;
  std::array<std::uint64_t, kAtOnce> steps_w;
  std::array<Lattice::Post, kAtOnce> mixed;
  for (std::size_t first = 0; first < sums.size(); first += kAtOnce) {
    const std::size_t count = std::min(kAtOnce, sums.size() - first);
    for_each_vector<std::uint64_t>(
        count, [&, offsets = track.offsets + first](auto tag, std::size_t i) HWY_ATTR {
          const auto both = hn::LoadU(tag, offsets + i);
          const auto a = both & hn::Set(tag, 0xFFFF'FFFFU);
          const auto b = hn::ShiftRight<32>(both);
          const auto u =
              hn::Set(tag, lines[0][0]) + times(tag, a, lines[0][1]) + times(tag, b, lines[0][2]);
          const auto v =
              hn::Set(tag, lines[1][0]) + times(tag, a, lines[1][1]) + times(tag, b, lines[1][2]);
          const auto w = hn::Set(tag, lines[2][0]) + times(tag, a, lines[2][1]);
          const auto whole_v = hn::ShiftRight<kFractionBits>(v);
          hn::StoreU(hn::ShiftRight<kFractionBits>(u) + hn::ShiftLeft<kWholeBits>(whole_v) +
                         hn::ShiftLeftSame(whole_v, side_bits) +
                         hn::ShiftLeft<40>(hn::ShiftRight<kFractionBits>(w) + hn::Set(tag, 1)),
                     tag, &cubes[i]);
          const auto step_of = [&](auto coordinate) HWY_ATTR {
            return hn::ShiftRight<kFractionBits - kStepBits - 1>(coordinate) &
                   hn::Set(tag, 2 * (kSteps - 1));
          };
          hn::StoreU(step_of(u), tag, &steps_u[i]);
          hn::StoreU(step_of(v), tag, &steps_v[i]);
          hn::StoreU(step_of(w), tag, &steps_w[i]);
        });
    for (std::size_t i = 0; i < count; ++i) {
      const auto slot = static_cast<std::size_t>(cubes[i] & (side * side - 1));
      if (HWY_UNLIKELY(tags[slot].cube != cubes[i])) fetch_cube(octave, lattice, cubes[i]);
      for (std::size_t lane = 0; lane < kPostSize; lane += hn::Lanes(wide)) {
        const auto edge = [&](const Lattice::Post* west) HWY_ATTR {
          return mix(wide, hn::LoadU(wide, &west[0][lane]), hn::LoadU(wide, &west[1][lane]),
                     weights + steps_u[i]);
        };
        hn::StoreU(mix(wide, edge(posts + slot), edge(posts + slot + side), weights + steps_v[i]),
                   wide, &mixed[i][lane]);
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      Layers& sum = sums[first + i];
      for (std::size_t lane = 0; lane < kLayers; lane += hn::Lanes(narrow)) {
        const auto value = mix(narrow, hn::LoadU(narrow, &mixed[i][lane]),
                               hn::LoadU(narrow, &mixed[i][kLayers + lane]), weights + steps_w[i]);
        hn::StoreU(hn::MulAdd(value, amplitude, hn::LoadU(narrow, &sum[lane])), narrow, &sum[lane]);
      }
    }
  }
}

void cell_indexes(std::span<const double> coordinates, int tiles, std::int32_t* indexes) {
  for_each_vector<double>(coordinates.size(), [=](auto tag, std::size_t i) HWY_ATTR {
    const hn::Rebind<std::int32_t, decltype(tag)> integers;
    const auto near = hn::Clamp(hn::LoadU(tag, &coordinates[i]), hn::Set(tag, -kMaxCoordinate),
                                hn::Set(tag, kMaxCoordinate));
    hn::StoreU(hn::DemoteTo(integers, hn::Floor(near / hn::Set(tag, tiles))), integers,
               indexes + i);
  });
}

bool are_finite(std::span<const double> numbers) {
  bool all = true;
  for_each_vector<double>(numbers.size(), [&](auto tag, std::size_t i) HWY_ATTR {
    all &= hn::AllTrue(tag, hn::IsFinite(hn::LoadU(tag, &numbers[i])));
  });
  return all;
}

void to_floats(std::span<const Micro> numbers, float* out) {
  const auto* millionths = reinterpret_cast<const std::int64_t*>(numbers.data());
  for_each_vector<double>(numbers.size(), [=](auto tag, std::size_t i) HWY_ATTR {
    const hn::Rebind<std::int64_t, decltype(tag)> integers;
    const hn::Rebind<float, decltype(tag)> floats;
    // The low bits of this double count whole numbers, upward and downward.
    const auto bias = hn::Set(tag, 0x1.8p52);
    const auto whole =
        hn::BitCast(tag, hn::LoadU(integers, millionths + i) + hn::BitCast(integers, bias)) - bias;
    hn::StoreU(hn::DemoteTo(floats, whole / hn::Set(tag, Micro::kPerUnit)), floats, out + i);
  });
}

void gather(const float* table, std::span<const std::uint32_t> indexes, float* out) {
  for_each_vector<float>(indexes.size(), [=](auto tag, std::size_t i) HWY_ATTR {
    const hn::Rebind<std::uint32_t, decltype(tag)> given;
    const hn::Rebind<std::int32_t, decltype(tag)> wanted;
    hn::StoreU(hn::GatherIndex(tag, table, hn::BitCast(wanted, hn::LoadU(given, &indexes[i]))), tag,
               out + i);
  });
}

}  // namespace

Kernels table();
Kernels table() {
  return {hwy::TargetName(HWY_TARGET), add_octave, cell_indexes, are_finite, to_floats, gather};
}

}  // namespace almanac::sky::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace almanac::sky::simd {
namespace {

std::atomic<const Kernels*> chosen_kernels = nullptr;

// These stand in for Highway's tests of the processor, so that only its headers are needed: loading
// libhwy 1.0.3 spends 4 ms measuring a timer. zig cannot link __builtin_cpu_supports().
#ifdef __x86_64__
struct Cpuid {
  explicit Cpuid(unsigned leaf) { __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx); }
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
};

bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

[[maybe_unused]] bool has_sse4() { return has_all(Cpuid(1).ecx, bit_SSE4_2); }

[[maybe_unused]] bool has_avx2() {
  if (!has_all(Cpuid(1).ecx, bit_FMA | bit_OSXSAVE) || !has_all(Cpuid(7).ebx, bit_AVX2 | bit_BMI2))
    return false;
  // The system must also save the wide registers when it switches threads.
  constexpr unsigned kSseAndAvxRegisters = 0b110;
  unsigned saved = 0;
  __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  return has_all(saved, kSseAndAvxRegisters);
}
#endif

}  // namespace

std::span<const Kernels> available() {
  static const auto kAll = [] {
    std::vector<Kernels> all;
#if HWY_TARGETS & HWY_AVX2
    if (has_avx2()) all.push_back(N_AVX2::table());
#endif
#if HWY_TARGETS & HWY_SSE4
    if (has_sse4()) all.push_back(N_SSE4::table());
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
