// Remembers each zone's jump in temperature at the start of one revision. Reloads that follow each
// other closely form a chain of fades, which every reading would otherwise work through again. Any
// thread may call it.
#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "shared/types/ids.hpp"
#include "shared/types/micro.hpp"
#include "shared/weather/zone_id.hpp"

namespace almanac::sky {

class FadeCache {
 public:
  struct Jump {
    RevisionId revision{};  // never reused, even after a rewind
    Micro celsius;
  };

  std::optional<Jump> find(const ZoneId& zone) const {
    const std::scoped_lock lock(mutex_);
    const auto found = jumps_.find(zone);
    return found == jumps_.end() ? std::nullopt : std::optional(found->second);
  }

  void put(const ZoneId& zone, Jump jump) {
    const std::scoped_lock lock(mutex_);
    jumps_[zone] = jump;
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<ZoneId, Jump> jumps_;
};

}  // namespace almanac::sky
