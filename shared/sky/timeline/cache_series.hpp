// How the timeline's caches name what they hold.
#pragma once

#include "shared/base/types/hash.hpp"
#include "shared/sky/zones/cell.hpp"

namespace almanac::sky {

// The keys of one value in every cell. Values of one series take each other's room, so a series
// leaves out the time, or has only the last few bits of it.
struct CacheSeries {
  // As a cell, this stands for a whole zone.
  static constexpr Cell kNoCell{.tiles = 0};

  CacheSeries() = default;
  CacheSeries(std::uint64_t series, std::uint64_t source)
      : name(series), version(hash_in(series, source)) {}

  // One of many series that are quick to make.
  CacheSeries variant(std::uint64_t number) const {
    CacheSeries other = *this;
    other.name += number * 0x9E3779B97F4A7C15U;
    other.version += number;
    return other;
  }

  CacheKey at(Cell cell) const {
    return {hash_in(name, std::uint64_t{static_cast<std::uint32_t>(cell.row)} << 32U |
                              static_cast<std::uint32_t>(cell.column)),
            version};
  }

  std::uint64_t name = 0;
  std::uint64_t version = 0;
};

}  // namespace almanac::sky
