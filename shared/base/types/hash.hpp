// Hashes for caches. No stored result depends on them.
#pragma once

#include <cstdint>

namespace almanac::sky {

// Folds one more number into a hash. Two different numbers never give the same result.
constexpr std::uint64_t hash_in(std::uint64_t hash, std::uint64_t number) {
  hash = (hash ^ number) * 0x9E3779B97F4A7C15U;
  hash = (hash ^ hash >> 32U) * 0xBF58476D1CE4E5B9U;
  return hash ^ hash >> 29U;
}

template <class... Integers>
constexpr std::uint64_t hash_of(Integers... numbers) {
  std::uint64_t hash = 1;
  ((hash = hash_in(hash, static_cast<std::uint64_t>(numbers))), ...);
  return hash;
}

// For a ConcurrentCache. A place holds one value at a time, so a new version takes the old one's
// room.
struct CacheKey {
  std::uint64_t place = 0;    // a well-mixed hash
  std::uint64_t version = 0;  // only its low 48 bits count
};

}  // namespace almanac::sky
