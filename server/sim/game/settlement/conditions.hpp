// A settlement's date and weather at one instant, sampled at the middle of its glade.
#pragma once

#include "shared/sky/timeline/timeline.hpp"

namespace almanac::settlement {

struct Conditions {
  sky::Date date;
  sky::SeasonIndex season{};  // the zone's local one
  sky::Kind kind;
  sky::Band band = sky::Band::kMild;
  sky::Micro hunger_mult{1};
  sky::Micro movement_mult{1};
  double latitude_deg = 0;
  sky::Micro celsius;
  sky::SharedValue<std::string> event;  // the id of the event that brings the weather, if one does

  const sky::Calendar& calendar() const { return date.calendar; }
  int days_in_season() const { return calendar().season_span(date.time).days(); }
  const sky::SeasonRules& named_season() const { return calendar()[season]; }

  // A settlement's moods, festivals and habits follow these.
  sky::Season season_like() const { return named_season().like; }
  sky::State state() const { return kind.state(); }

  // Whether it is like that state, and is water: snow, but not ash.
  bool falls_as(sky::State like) const { return state() == like && kind.traits().precipitates; }
};

}  // namespace almanac::settlement
