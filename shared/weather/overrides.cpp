#include "shared/weather/overrides.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace almanac::sky {
namespace {

// The highest priority wins, then the newest.
template <class Ranked>
std::pair<int, OverrideId> rank(const Ranked& one) {
  return {one.priority, one.id};
}

// Sweeps forward from `time`, appending a segment for each stretch in which one override wins.
void flatten(std::vector<const Override*> records, GameTime time,
             std::vector<OverrideSegment>& segments) {
  std::ranges::sort(records, {}, [](const Override* record) { return record->span.start; });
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
        segments.push_back({{time, until}, top.id, top.intensity, top.priority, top.state});
        if (!top.own_kind.empty()) segments.back().own_kind = SharedValue(top.own_kind);
      }
    }
    time = until;
  }
}

}  // namespace

Overrides::Cursor::Cursor(const Overrides& overrides, const ZoneId& zone, GameTime start) {
  const auto lane_of = [&](const ZoneId& target) -> Lane {
    const auto found = overrides.tracks_.find(target);
    if (found == overrides.tracks_.end()) return {};
    const Track& track = *found->second;
    return {&track, track.count_while(
                        [&](const OverrideSegment& segment) { return segment.span.end <= start; })};
  };
  lanes_ = {lane_of(zone), lane_of(ZoneId::all())};
}

Overrides::Cursor::Reading Overrides::Cursor::at(GameTime time) {
  Reading reading{.winner = nullptr, .until = kNever};
  for (auto& [track, next] : lanes_) {
    if (track == nullptr) continue;
    while (next < track->size() && (*track)[next].span.end <= time) ++next;
    if (next == track->size()) continue;
    const OverrideSegment& segment = (*track)[next];
    const bool has_begun = segment.span.start <= time;
    reading.until = std::min(reading.until, has_begun ? segment.span.end : segment.span.start);
    if (has_begun && (reading.winner == nullptr || rank(*reading.winner) < rank(segment))) {
      reading.winner = &segment;
    }
  }
  return reading;
}

Overrides::Overrides(const std::vector<Override>& records) { put(records, kFirstMoment); }

void Overrides::put(const std::vector<Override>& records, GameTime now) {
  std::map<ZoneId, std::vector<Record>> touched;
  std::vector<Record> added;
  for (const Override& changed : records) {
    const auto record = std::make_shared<const Override>(changed);
    touched.try_emplace(changed.zone);
    if (find(changed.id) == nullptr) {
      added.push_back(record);
      continue;
    }
    records_.replace(count_through(changed.id) - 1, record);
    const auto old =
        std::ranges::lower_bound(unfinished_, changed.id, {}, [](auto& one) { return one->id; });
    if (old != unfinished_.end() && (*old)->id == changed.id) *old = record;
  }
  records_.replace_tail(records_.size(), added);
  unfinished_.insert(unfinished_.end(), added.begin(), added.end());
  std::erase_if(unfinished_, [&](const Record& record) { return !record->is_live(now); });

  for (const Record& record : unfinished_) {
    const auto target = touched.find(record->zone);
    if (target != touched.end()) target->second.push_back(record);
  }
  for (const auto& [target, live_records] : touched) rebuild_track(target, live_records, now);
}

void Overrides::rebuild_track(const ZoneId& target, const std::vector<Record>& records,
                              GameTime from) {
  auto& slot = tracks_[target];
  Track track = slot ? *slot : Track();
  const auto kept =
      track.count_while([&](const OverrideSegment& segment) { return segment.span.end <= from; });
  std::vector<OverrideSegment> tail;
  if (kept < track.size() && track[kept].span.start < from) {
    tail.push_back(track[kept]);
    tail.back().span.end = from;
  }
  std::vector<const Override*> plain;
  plain.reserve(records.size());
  for (const Record& record : records) plain.push_back(record.get());
  flatten(std::move(plain), from, tail);
  track.replace_tail(kept, tail);
  slot = std::make_shared<const Track>(std::move(track));
}

std::size_t Overrides::count_through(OverrideId id) const {
  return records_.count_while([&](const Record& record) { return record->id <= id; });
}

const Override* Overrides::find(OverrideId id) const {
  const auto count = count_through(id);
  return count > 0 && records_[count - 1]->id == id ? records_[count - 1].get() : nullptr;
}

std::vector<Override> Overrides::live(GameTime now) const {
  std::vector<Override> found;
  for (const Record& record : unfinished_) {
    if (record->is_live(now)) found.push_back(*record);
  }
  return found;
}

std::size_t Overrides::count_live(GameTime now) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      unfinished_, [&](const Record& record) { return record->is_live(now); }));
}

std::vector<const Override*> Overrides::awaiting_real_start(GameTime now) const {
  std::vector<const Override*> found;
  for (const Record& record : unfinished_) {
    if (record->real_start && record->span.start > now) found.push_back(record.get());
  }
  return found;
}

GameTime Overrides::next_edge(GameTime now) const {
  GameTime edge = kNever;
  for (const Record& record : unfinished_) {
    if (!record->is_live(now)) continue;
    edge = std::min(edge, record->span.start > now ? record->span.start : record->span.end);
  }
  return edge;
}

std::vector<Override> Overrides::stack(const ZoneId& zone, GameTime time) const {
  std::vector<Override> found;
  for (std::size_t i = 0; i < size(); ++i) {
    const Override& record = (*this)[i];
    if (record.span.contains(time) && record.covers(zone)) found.push_back(record);
  }
  std::ranges::sort(found, std::greater(), rank<Override>);
  return found;
}

}  // namespace almanac::sky
