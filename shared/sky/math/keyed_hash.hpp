// Every random number in a world: SipHash-2-4 of a purpose and an index, keyed by the seed and a
// name. A keyed hash keeps players from working the seed out of the weather that they see.
// This is a stored format (docs/roll.md): a change here would rewrite every world's history.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/base/types/ids.hpp"
#include "shared/base/types/micro.hpp"

namespace almanac::sky {

inline constexpr int kRollVersion = 1;

enum class Purpose : std::uint8_t {
  kMomentum = 1,
  kState = 2,
  kIntensity = 3,
  kJitter = 4,
  kWindSpeed = 5,
  kWindDirection = 6,
  kLightning = 7,
  kLightningSpot = 8,
  kGlade = 9,
  kPatchSite = 10,
  kPatchTerrain = 11,
  kWall = 12,
  kRing = 13,
  kStream = 14,
  kFeature = 15,
  kSettler = 16,
  kSettlerChoice = 17,
  kEventDay = 18,
  kFrontWetness = 19,
  kFrontChoice = 20,
  kFrontWarmth = 21,
  kFindSpot = 22,
  kGoal = 23,
  kWare = 24,
  kYearSwing = 25,
  kBirthTime = 26,
  kBirthZone = 27,
  kBirthX = 28,
  kBirthY = 29,
  kCourse = 30,
};

class KeyedHash {
 public:
  KeyedHash(Seed seed, std::string_view name);

  // The index is taken modulo 2^56.
  std::uint64_t draw(Purpose purpose, std::int64_t index) const;

  // SipHash's two words.
  std::array<std::uint64_t, 2> key() const { return key_; }

  // Tells one name's hashes from another's, for caches.
  std::uint64_t name_hash() const { return key()[1]; }

  // From 0 up to, but not including, 1.
  Micro fraction(Purpose purpose, std::int64_t index) const;

  // From -1 to 1.
  Micro offset(Purpose purpose, std::int64_t index) const;

  // offset() at each multiple of `spacing`, joined by straight lines.
  Micro noise(Purpose purpose, std::int64_t at, std::int64_t spacing) const;

 private:
  std::array<std::uint64_t, 2> key_;
};

}  // namespace almanac::sky
