#include "shared/sky/math/keyed_hash.hpp"

#include <bit>

namespace almanac::sky {
namespace {

template <int kBits>
std::uint64_t rotate_left(std::uint64_t word) {
  return std::rotl(word, kBits);
}

#include "shared/sky/math/sip_round.inc"

// SipHash-2-4 of a message that is given eight bytes at a time.
class SipHash {
 public:
  explicit SipHash(const std::array<std::uint64_t, 2>& key)
      : state_{key[0] ^ kSipStart[0], key[1] ^ kSipStart[1], key[0] ^ kSipStart[2],
               key[1] ^ kSipStart[3]} {}

  [[gnu::always_inline]] void absorb(std::uint64_t word) {
    state_[3] ^= word;
    sip_round(state_);
    sip_round(state_);
    state_[0] ^= word;
  }

  // `rest` has the bytes that fill no word, and `size` counts the whole message.
  [[gnu::always_inline]] std::uint64_t finish(std::uint64_t rest, std::uint64_t size) {
    absorb(rest | size << 56U);
    state_[2] ^= 0xFFU;
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) sip_round(state_);
    return state_[0] ^ state_[1] ^ state_[2] ^ state_[3];
  }

 private:
  std::array<std::uint64_t, 4> state_;
};

std::uint64_t word_of(std::string_view bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::array<char, sizeof(std::uint64_t)> first{};
  bytes.copy(first.data(), first.size());
  return std::bit_cast<std::uint64_t>(first);
}

}  // namespace

KeyedHash::KeyedHash(Seed seed, std::string_view name) : key_{raw(seed), 0} {
  SipHash hash(key_);
  std::string_view rest = name;
  for (; rest.size() >= sizeof(std::uint64_t); rest.remove_prefix(sizeof(std::uint64_t)))
    hash.absorb(word_of(rest));
  key_[1] = hash.finish(word_of(rest), name.size());
}

std::uint64_t KeyedHash::draw(Purpose purpose, std::int64_t index) const {
  SipHash hash(key_);
  hash.absorb(static_cast<std::uint64_t>(index) << 8U | raw(purpose));
  return hash.finish(0, sizeof(std::uint64_t));
}

Micro KeyedHash::fraction(Purpose purpose, std::int64_t index) const {
  return Micro::from_millionths(static_cast<std::int64_t>(draw(purpose, index) % Micro::kPerUnit));
}

Micro KeyedHash::offset(Purpose purpose, std::int64_t index) const {
  const auto above_least = draw(purpose, index) % (2 * Micro::kPerUnit + 1);
  return Micro::from_millionths(static_cast<std::int64_t>(above_least) - Micro::kPerUnit);
}

Micro KeyedHash::noise(Purpose purpose, std::int64_t at, std::int64_t spacing) const {
  const auto knot = at / spacing;
  return between(offset(purpose, knot), offset(purpose, knot + 1), at % spacing, spacing);
}

}  // namespace almanac::sky
