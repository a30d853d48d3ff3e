#include "shared/sky/overrides/overrides.hpp"

#include <algorithm>
#include <utility>

namespace almanac::sky {

template <class Segment>
Overrides::Cursor::Lane<Segment>::Lane(const SharedSeries<Segment>* walked, GameTime start)
    : track(walked), next(track == nullptr ? 0 : track->count_while([&](const Segment& each) {
        return each.span.end <= start;
      })) {}

template <class Segment>
const Segment* Overrides::Cursor::Lane<Segment>::at(GameTime time, GameTime& until) {
  if (track == nullptr) return nullptr;
  while (next < track->size() && (*track)[next].span.end <= time) ++next;
  if (next == track->size()) return nullptr;
  const Segment& segment = (*track)[next];
  const bool has_begun = segment.span.start <= time;
  until = std::min(until, has_begun ? segment.span.end : segment.span.start);
  return has_begun ? &segment : nullptr;
}

Overrides::Cursor::Cursor(const Overrides& overrides, const ZoneId& zone,
                          std::optional<Position> point, GameTime start)
    : lanes_{{{overrides.track_of(zone), start}, {overrides.track_of(ZoneId::all()), start}}},
      travel_(point ? &overrides.travel_ : nullptr, start),
      point_(point.value_or(Position())) {}

Overrides::Cursor::Reading Overrides::Cursor::at(GameTime time) {
  Reading reading{.winner = nullptr, .until = kNever};
  const auto offer = [&](const OverrideSegment* segment) {
    if (segment != nullptr && (reading.winner == nullptr || rank(*reading.winner) < rank(*segment)))
      reading.winner = segment;
  };
  for (auto& lane : lanes_) offer(lane.at(time, reading.until));
  const TravelSegment* travel = travel_.at(time, reading.until);
  if (travel == nullptr) return reading;
  if (entered_ != travel_.next) enter(*travel, time);
  for (auto& [covered, segment, latest] : passages_) {
    if (covered.end <= time) continue;
    reading.until = std::min(reading.until, covered.start <= time ? covered.end : covered.start);
    if (covered.start > time) continue;
    if (segment->storm) {
      if (time >= latest.until) latest = segment->storm->cover_at(point_, time);
      reading.until = std::min(reading.until, latest.until);
      if (latest.cover == StormPart::kOutside) continue;
    }
    offer(segment);
    if (reading.winner == segment) reading.cover = latest.cover;
  }
  return reading;
}

void Overrides::Cursor::enter(const TravelSegment& travel, GameTime time) {
  const std::size_t known = entered_ && *entered_ + 1 == travel_.next ? travel.carried_over : 0;
  entered_ = travel_.next;
  std::erase_if(passages_,
                [&](const Passage& each) { return known == 0 || each.span.end <= time; });
  for (const auto& [segment, route] : std::span(*travel.travellers).subspan(known)) {
    const Interval covered =
        segment.storm ? segment.span : time_covered(route, segment.span, point_);
    if (covered.end > time) passages_.push_back({covered, &segment});
  }
}

Overrides::Overrides(const std::vector<Override>& records) { put(records, kFirstMoment); }

void Overrides::put(const std::vector<Override>& records, GameTime now) {
  std::map<ZoneId, std::vector<const Override*>> touched;
  std::vector<Record> added;
  for (const Override& changed : records) {
    const auto record = std::make_shared<const Override>(changed);
    touched.try_emplace(changed.zone);
    if (changed.cyclone) has_storms_ = true;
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
    if (target != touched.end()) target->second.push_back(record.get());
  }
  for (auto& [target, live_records] : touched) {
    if (target == ZoneId::none()) {
      rebuild(travel_, std::move(live_records), now);
      continue;
    }
    auto& slot = tracks_[target];
    OverrideTrack track = slot ? *slot : OverrideTrack();
    rebuild(track, std::move(live_records), now);
    slot = std::make_shared<const OverrideTrack>(std::move(track));
  }
}

const OverrideTrack* Overrides::track_of(const ZoneId& target) const {
  const auto found = tracks_.find(target);
  return found == tracks_.end() ? nullptr : found->second.get();
}

bool Overrides::travels_during(Interval span) const { return holds_any(travel_, span); }

std::vector<ZoneId> Overrides::zones_forced_during(Interval span) const {
  std::vector<ZoneId> found;
  for (const auto& [zone, track] : tracks_) {
    if (holds_any(*track, span)) found.push_back(zone);
  }
  return found;
}

std::vector<const Traveller*> Overrides::travellers_during(Interval span) const {
  std::map<OverrideId, const Traveller*> found;
  auto i =
      travel_.count_while([&](const TravelSegment& each) { return each.span.end <= span.start; });
  for (; i < travel_.size() && travel_[i].span.start < span.end; ++i) {
    for (const Traveller& each : *travel_[i].travellers) found.try_emplace(each.segment.id, &each);
  }
  std::vector<const Traveller*> all(found.size());
  std::ranges::transform(found, all.begin(), [](const auto& entry) { return entry.second; });
  return all;
}

StormList Overrides::storms_during(Interval span) const {
  StormList found;
  if (!has_storms_) return found;
  auto i =
      travel_.count_while([&](const TravelSegment& each) { return each.span.start < span.end; });
  for (; i > 0 && travel_[i - 1].span.end > span.start; --i) {
    const TravelSegment& stretch = travel_[i - 1];
    for (const auto& [segment, route] : *stretch.travellers) {
      const auto is_known = [id = segment.id](const auto& storm) {
        return storm->origin().sent_as == id;
      };
      if (!segment.storm || std::ranges::any_of(found, is_known)) continue;
      // It may have been cleared since that segment was laid out.
      const Override& record = *find(segment.id);
      found.push_back(record.span == segment.span ? segment.storm : storm_of(record));
    }
  }
  return found;
}

std::uint64_t Overrides::fingerprint(const ZoneId& zone, GameTime time) const {
  if (size() == 0) return 0;
  const auto history_of = [&](const ZoneId& target) {
    const OverrideTrack* track = track_of(target);
    return track == nullptr ? 0 : history_before(*track, time);
  };
  return history_of(zone) + 3 * history_of(ZoneId::all()) + 5 * history_before(travel_, time);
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

std::vector<Override> Overrides::stack(const ZoneId& zone, Position point, GameTime time) const {
  std::vector<Override> found;
  for (std::size_t i = 0; i < size(); ++i) {
    const Override& record = (*this)[i];
    if (!record.span.contains(time)) continue;
    const auto storm = storm_of(record);
    if (storm         ? storm->cover_at(point, time).cover != StormPart::kOutside
        : record.path ? covers_at(*record.path, record.span.start, time, point)
                      : record.covers(zone))
      found.push_back(record);
  }
  std::ranges::sort(found, std::greater(), rank<Override>);
  return found;
}

}  // namespace almanac::sky
