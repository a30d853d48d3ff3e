// The natural cyclones of the stretches of days that have lately been asked about. Any thread may
// call it.
#pragma once

#include <array>
#include <mutex>

#include "shared/base/types/hash.hpp"
#include "shared/sky/storms/cyclone.hpp"

namespace almanac::sky {

class StormCache {
 public:
  struct Key {
    std::uint64_t rules_serial = 0;
    std::int64_t stretch = 0;

    bool operator==(const Key&) const = default;
  };

  // Null if it is not known.
  std::shared_ptr<const StormList> find(Key key) {
    Slot& slot = slot_of(key);
    const std::scoped_lock lock(slot.mutex);
    return slot.key == key ? slot.storms : nullptr;
  }

  void put(Key key, std::shared_ptr<const StormList> storms) {
    Slot& slot = slot_of(key);
    const std::scoped_lock lock(slot.mutex);
    slot.key = key;
    slot.storms.swap(storms);
  }

 private:
  struct Slot {
    std::mutex mutex;
    Key key;
    std::shared_ptr<const StormList> storms;
  };

  Slot& slot_of(Key key) {
    return slots_[(hash_of(key.rules_serial) + static_cast<std::uint64_t>(key.stretch)) %
                  slots_.size()];
  }

  std::array<Slot, 128> slots_;  // more stretches than lying snow looks back over
};

}  // namespace almanac::sky
