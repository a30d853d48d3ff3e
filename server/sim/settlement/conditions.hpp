// A settlement's date and weather at one instant, sampled at the middle of its glade.
#pragma once

#include "shared/weather/timeline.hpp"

namespace almanac::settlement {

struct Conditions {
  sky::Date date;
  sky::Calendar calendar;
  sky::Season season = sky::Season::kSpring;  // the zone's local season
  sky::Look look = sky::Look::kClear;
  sky::Band band = sky::Band::kMild;
  sky::Micro hunger_mult{1};
  sky::Micro movement_mult{1};

  int days_in_season() const { return calendar.season_span(date.time).days(); }
  sky::State state() const { return state_of(look); }
};

Conditions conditions_at(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time);

}  // namespace almanac::settlement
