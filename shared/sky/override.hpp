// Forced weather, as a dated record. Clearing one sets its end; nothing removes what it held.
#pragma once

#include <string>

#include "shared/sky/ids.hpp"
#include "shared/sky/micro.hpp"
#include "shared/sky/time.hpp"
#include "shared/sky/zone_id.hpp"

namespace almanac::sky {

struct Override {
  OverrideId id{};
  ZoneId zone = ZoneId::all();
  State state = State::kClear;
  Micro intensity;
  int priority = 0;
  Interval span;  // ends at kNever until cleared; empty if it was cleared before it held
  bool survives_restart = false;
  std::string author;
  std::string reason;

  bool covers(const ZoneId& id_of_zone) const {
    return zone == id_of_zone || zone == ZoneId::all();
  }

  // In force or scheduled.
  bool is_live(GameTime now) const { return !span.empty() && span.end > now; }

  bool operator==(const Override&) const = default;
};

}  // namespace almanac::sky
