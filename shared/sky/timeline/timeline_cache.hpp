// What a timeline and all of its copies have worked out lately. A key holds all that its value
// depends on, so no entry is ever out of date, whichever copy reads it. Any thread may call it.
#pragma once

#include <array>
#include <memory>

#include "shared/base/types/bounded_cache.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/base/types/micro.hpp"
#include "shared/sky/zones/cell.hpp"

namespace almanac::sky {

class CellDay;

// The jump in temperature at the start of a revision. Reloads that follow each other closely form
// a chain of fades, which every reading would otherwise work through again.
struct ReloadJump {
  RevisionId revision{};  // never reused, even after a rewind
  Micro celsius;
};

struct SnowAtMidnight {
  Micro depth_cm;
  std::int64_t proven_from = 0;  // the day from which it was worked out
  bool is_sure = false;  // whether any depth on that day would give the same, and not just none
};

struct TimelineCache {
  struct Key {
    std::uint64_t zone = 0;  // KeyedHash::name_hash()
    Cell cell{.tiles = 0};   // as it is here for a whole zone
    std::int64_t day = 0;
    std::uint64_t source = 0;  // a fingerprint of the rules or the history that the value is from

    std::uint64_t hash() const {
      return hash_of(zone + source, std::int64_t{cell.column} * 1'000'003 + cell.row, day);
    }
    bool operator==(const Key&) const = default;
  };

  // In hundredths of a centimetre, at the start of each quarter of an hour.
  using SnowOfDay = std::array<std::uint16_t, kQuartersPerDay>;

  static constexpr std::size_t kGeneration = 16'384;
  template <class Value>
  using Of = BoundedCache<Key, Value, kGeneration>;

  Of<ReloadJump> jumps;
  Of<std::shared_ptr<const CellDay>> cell_days;
  Of<SnowAtMidnight> snow_at_midnight;
  Of<SnowOfDay> snow_of_days;
};

}  // namespace almanac::sky
