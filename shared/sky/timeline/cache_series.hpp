// How the timeline's caches name what they hold.
#pragma once

#include <array>
#include <bit>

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

  CacheKey at(Cell cell) const {
    return {hash_in(name, std::bit_cast<std::uint64_t>(std::array{cell.column, cell.row})), version};
  }

  std::uint64_t name = 0;
  std::uint64_t version = 0;
};

}  // namespace almanac::sky
