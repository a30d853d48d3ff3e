// Remembers where zones' Markov chains stood at some periods, so that a chain of many kinds need
// not be replayed from its season's start for every query. It has a fixed size and no lock, and any
// thread may call it.
#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "shared/sky/kinds/weights.hpp"
#include "shared/sky/zones/zone_list.hpp"

namespace almanac::sky {

class ChainCache {
 public:
  // Only the periods that are multiples of this are kept.
  static constexpr std::int64_t kSpacing = 8;

  // A chain of no more kinds than this is quicker to search backward.
  static constexpr std::size_t kFewKinds = 8;

  std::optional<KindNumber> find(ZoneNumber zone, std::int64_t period) const {
    const std::uint64_t key = key_of(zone, period);
    const std::uint64_t entry = slot_of(key).load(std::memory_order_relaxed);
    return entry >> 8U == key ? std::optional(KindNumber(static_cast<std::size_t>(entry & 255U)))
                              : std::nullopt;
  }

  void put(ZoneNumber zone, std::int64_t period, KindNumber kind) const {
    const std::uint64_t key = key_of(zone, period);
    slot_of(key).store(key << 8U | kind.index(), std::memory_order_relaxed);
  }

 private:
  static constexpr unsigned kSlotBits = 12;

  // Never 0, and under 2^56.
  static std::uint64_t key_of(ZoneNumber zone, std::int64_t period) {
    return static_cast<std::uint64_t>(period / kSpacing + 1) << 16U | raw(zone);
  }
  std::atomic<std::uint64_t>& slot_of(std::uint64_t key) const {
    return slots_[key * 0x9E3779B97F4A7C15U >> (64 - kSlotBits)];
  }

  mutable std::array<std::atomic<std::uint64_t>, std::size_t{1} << kSlotBits> slots_{};
};

}  // namespace almanac::sky
