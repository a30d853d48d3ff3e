#include "shared/sky/overrides/override_tracks.hpp"

#include <algorithm>
#include <queue>

namespace almanac::sky {
namespace {

OverrideSegment segment_of(const Override& record, Interval span) {
  OverrideSegment segment{span, record.id, record.intensity, record.priority, record.state};
  if (!record.own_kind.empty()) segment.own_kind = SharedValue(record.own_kind);
  segment.given = record.given.shared();
  segment.storm = storm_of(record);
  return segment;
}

// An id always has the same weather and path, but a rewind can give it another start.
std::uint64_t content_of(const OverrideSegment& segment) {
  return hash_of(raw(segment.id), ms(segment.span.start), segment.state,
                 segment.intensity.millionths());
}

std::uint64_t content_of(const TravelSegment& segment) {
  std::uint64_t hash = hash_of(ms(segment.span.start));
  for (const Traveller& each : *segment.travellers) hash = hash_in(hash, content_of(each.segment));
  return hash;
}

std::size_t count_carried_over(const TravelSegment& before, const TravelSegment& after) {
  auto next = after.travellers->begin();
  for (const auto& [segment, route] : *before.travellers) {
    if (segment.span.end <= after.span.start) continue;
    if (next == after.travellers->end() || next->segment.id != segment.id ||
        next->segment.span != segment.span)
      return 0;
    ++next;
  }
  return static_cast<std::size_t>(next - after.travellers->begin());
}

// Sweeps forward from `time`, appending a segment for each stretch in which one override wins.
void flatten(const std::vector<const Override*>& records, GameTime time,
             std::vector<OverrideSegment>& segments) {
  const auto is_under = [](const Override* one, const Override* other) {
    return rank(*one) < rank(*other);
  };
  std::priority_queue<const Override*, std::vector<const Override*>, decltype(is_under)> begun;
  auto next = records.begin();
  while (time != kNever) {
    while (next != records.end() && (*next)->span.start <= time) begun.push(*next++);
    while (!begun.empty() && begun.top()->span.end <= time) begun.pop();
    GameTime until = next == records.end() ? kNever : (*next)->span.start;
    if (!begun.empty()) {
      const Override& top = *begun.top();
      until = std::min(until, top.span.end);
      if (!segments.empty() && segments.back().id == top.id) {
        segments.back().span.end = until;
      } else {
        segments.push_back(segment_of(top, {time, until}));
      }
    }
    time = until;
  }
}

// Any of the overrides that travel may win somewhere, so a segment lists them all.
void flatten(const std::vector<const Override*>& records, GameTime time,
             std::vector<TravelSegment>& segments) {
  const auto id_of = [](const Traveller& each) { return each.segment.id; };
  std::vector<Traveller> begun;
  auto next = records.begin();
  while (time != kNever) {
    for (; next != records.end() && (*next)->span.start <= time; ++next)
      begun.push_back({segment_of(**next, (*next)->span), (*next)->path.value_or(Path())});
    std::erase_if(begun, [&](const Traveller& each) { return each.segment.span.end <= time; });
    GameTime until = next == records.end() ? kNever : (*next)->span.start;
    for (const Traveller& each : begun) until = std::min(until, each.segment.span.end);
    // A segment that was cut for a change goes on if its travellers do, so that a track does not
    // depend on when its overrides were given.
    GameTime start = time;
    if (!segments.empty() && segments.back().span.end == time &&
        std::ranges::equal(*segments.back().travellers, begun, {}, id_of, id_of)) {
      start = segments.back().span.start;
      segments.pop_back();
    }
    if (!begun.empty())
      segments.push_back({{start, until}, std::make_shared<const std::vector<Traveller>>(begun)});
    time = until;
  }
}

template <class Segment>
void rebuild_from(SharedSeries<Segment>& track, std::vector<const Override*>& records,
                  GameTime from) {
  const auto kept = track.count_while([&](const Segment& each) { return each.span.end <= from; });
  std::vector<Segment> tail;
  if (kept < track.size() && track[kept].span.start < from) {
    tail.push_back(track[kept]);
    tail.back().span.end = from;
  }
  std::ranges::stable_sort(records, {}, [](const Override* record) { return record->span.start; });
  flatten(records, from, tail);
  std::uint64_t history =
      history_before(track, kept == 0 ? kFirstMoment : track[kept - 1].span.end);
  [[maybe_unused]] const Segment* before = kept == 0 ? nullptr : &track[kept - 1];
  for (Segment& segment : tail) {
    if constexpr (std::is_same_v<Segment, TravelSegment>) {
      if (before != nullptr) segment.carried_over = count_carried_over(*before, segment);
      before = &segment;
    }
    segment.history = hash_in(history, content_of(segment));
    history = hash_of(segment.history, ms(segment.span.end));
  }
  track.replace_tail(kept, tail);
}

}  // namespace

void rebuild(OverrideTrack& track, std::vector<const Override*> records, GameTime from) {
  rebuild_from(track, records, from);
}

void rebuild(TravelTrack& track, std::vector<const Override*> records, GameTime from) {
  rebuild_from(track, records, from);
}

}  // namespace almanac::sky
