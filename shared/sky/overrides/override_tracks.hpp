// Overrides laid out along time, as segments that are in order and never overlap.
#pragma once

#include <memory>
#include <vector>

#include "shared/base/types/hash.hpp"
#include "shared/base/types/shared_series.hpp"
#include "shared/base/types/shared_value.hpp"
#include "shared/sky/overrides/override.hpp"

namespace almanac::sky {

// A stretch of time in which one override outranks all others for the same zone (or for "all").
struct OverrideSegment {
  Interval span;
  OverrideId id{};
  Micro intensity;
  int priority = 0;
  State state = State::kClear;
  SharedValue<std::string> own_kind;
  std::uint64_t history = 0;  // a hash of the track so far, apart from this segment's end
  SharedValue<GivenFigures> given;
  std::shared_ptr<const Storm> storm;
};

// An override that travels. Its segment spans its whole life.
struct Traveller {
  OverrideSegment segment;
  Route route;
};

// A stretch of time in which the same overrides are travelling.
struct TravelSegment {
  Interval span;
  std::shared_ptr<const std::vector<Traveller>> travellers;  // in order of their starts
  std::uint64_t history = 0;

  // So many of the first travellers are all that the segment before had still going. It is 0 if one
  // of those was cleared or changed.
  std::size_t carried_over = 0;
};

using OverrideTrack = SharedSeries<OverrideSegment>;
using TravelTrack = SharedSeries<TravelSegment>;

// The highest priority wins, then the newest.
template <class Ranked>
std::pair<int, OverrideId> rank(const Ranked& one) {
  return {one.priority, one.id};
}

// Each keeps the track as it is before `from`, and lays out the records after that.
void rebuild(OverrideTrack& track, std::vector<const Override*> records, GameTime from);
void rebuild(TravelTrack& track, std::vector<const Override*> records, GameTime from);

template <class Segment>
bool holds_any(const SharedSeries<Segment>& track, Interval span) {
  const auto over =
      track.count_while([&](const Segment& each) { return each.span.end <= span.start; });
  return over < track.size() && track[over].span.start < span.end;
}

// A hash of all that the track holds before `time`.
template <class Segment>
std::uint64_t history_before(const SharedSeries<Segment>& track, GameTime time) {
  const auto begun = track.count_while([&](const Segment& each) { return each.span.start < time; });
  if (begun == 0) return 0;
  return hash_of(track[begun - 1].history, ms(std::min(track[begun - 1].span.end, time)));
}

}  // namespace almanac::sky
