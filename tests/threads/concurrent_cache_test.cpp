#include "shared/base/types/concurrent_cache.hpp"

#include <gtest/gtest.h>

#include <future>

namespace almanac::test {
namespace {

using Triple = std::array<std::uint64_t, 3>;
using Triples = sky::ConcurrentCache<Triple>;

sky::CacheKey numbered_key(std::uint64_t place, std::uint64_t version) {
  return {sky::hash_of(place), version};
}

std::uint64_t count_known(const Triples& cache, std::uint64_t places, std::uint64_t version) {
  std::uint64_t known = 0;
  for (std::uint64_t place = 0; place < places; ++place)
    known += cache.find(numbered_key(place, version)) == Triple{place, version, place} ? 1U : 0U;
  return known;
}

void put_all(Triples& cache, std::uint64_t places, std::uint64_t version) {
  for (std::uint64_t place = 0; place < places; ++place)
    cache.put(numbered_key(place, version), {place, version, place});
}

TEST(ConcurrentCache, KeepsWhatFitsAndReplacesOldVersionsInPlace) {
  Triples cache(64 << 20);
  put_all(cache, 100'000, 1);
  EXPECT_GE(count_known(cache, 100'000, 1), 99'950U);
  const std::size_t bytes = cache.bytes();
  EXPECT_LT(bytes, (sizeof(Triple) + 16) * 100'000 * 4);
  put_all(cache, 100'000, 2);
  EXPECT_EQ(count_known(cache, 100'000, 1), 0U);
  EXPECT_GE(count_known(cache, 100'000, 2), 99'950U);
  EXPECT_EQ(cache.bytes(), bytes);
}

// A cache that drops the oldest entry would have no hit at all here.
TEST(ConcurrentCache, StillHitsWhenALoopIsLargerThanItsBudget) {
  constexpr std::size_t kBudget = 1'000'000;
  constexpr std::uint64_t kPlaces = 30'000;  // a quarter more than fit
  Triples cache(kBudget);
  std::uint64_t hits = 0;
  for (int turn = 0; turn < 4; ++turn) {
    hits = 0;
    for (std::uint64_t place = 0; place < kPlaces; ++place) {
      const sky::CacheKey key = numbered_key(place, 1);
      cache.find(key) ? void(++hits) : cache.put(key, {});
    }
  }
  EXPECT_LE(cache.bytes(), kBudget);
  EXPECT_GT(hits, kPlaces / 2);
}

TEST(ConcurrentCache, NeverGivesAThreadHalfOfAnothersValue) {
  Triples cache(200'000);
  const auto wrong_values = [&](std::uint64_t version) {
    int wrong = 0;
    for (std::uint64_t turn = 0; turn < 400'000; ++turn) {
      const std::uint64_t place = turn % 2 == 0 ? 0 : turn % 9'001;
      const Triple right{place, version, place + version};
      cache.put(numbered_key(place, version), right);
      wrong += cache.find(numbered_key(place, version)).value_or(right) == right ? 0 : 1;
    }
    return wrong;
  };
  auto other = std::async(std::launch::async, wrong_values, 1);
  EXPECT_EQ(wrong_values(2), 0);
  EXPECT_EQ(other.get(), 0);
}

}  // namespace
}  // namespace almanac::test
