// The sky that a settlement lives under: that of its glade's middle, at one instant.
#pragma once

#include "shared/sky/timeline.hpp"

namespace almanac::colony {

struct Conditions {
  sky::Date date;
  sky::Calendar calendar;
  sky::Season season = sky::Season::kSpring;  // the zone's own
  sky::Look look = sky::Look::kClear;
  sky::Band band = sky::Band::kMild;
  sky::Micro hunger_mult{1};
  sky::Micro movement_mult{1};

  sky::State state() const { return state_of(look); }
};

Conditions conditions_at(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time);

}  // namespace almanac::colony
