#include "shared/sky/queries/storm_tracks.hpp"

#include "shared/sky/time/time_text.hpp"
#include "shared/sky/timeline/storms.hpp"

namespace almanac::sky {
namespace {

bool has_storm(const Timeline& timeline, std::size_t revision, const Storm& storm) {
  const CompiledSky& rules = *timeline.revisions[revision].compiled_sky;
  const auto around = natural_storms_around(rules, *timeline.cache, storm.span().start);
  return std::ranges::any_of(*around, [&](const auto& other) {
    return other->span() == storm.span() && other->cyclone() == storm.cyclone();
  });
}

// A natural storm is lived only while the rules give it.
Interval lived(const Timeline& timeline, std::size_t revision, const Storm& storm) {
  Interval span = storm.span();
  if (storm.origin().sent_as) return span;
  const auto& revisions = timeline.revisions;
  std::size_t first = revision;
  while (revisions[first].start > span.start && has_storm(timeline, first - 1, storm)) --first;
  std::size_t next = revision + 1;
  while (next < revisions.size() && revisions[next].start < span.end &&
         has_storm(timeline, next, storm))
    ++next;
  return {std::max(span.start, revisions[first].start),
          next < revisions.size() ? std::min(span.end, revisions[next].start) : span.end};
}

StormTrack track_of(const Timeline& timeline, const Storm& storm, Interval life, GameTime horizon) {
  const Cyclone& cyclone = storm.cyclone();
  const Storm::Origin& origin = storm.origin();
  const auto fix_at = [&](GameTime time) {
    const auto [centre, wind_mps, strength] = storm.at(time);
    return StormFix{
        time, {Micro(centre.x).value(), Micro(centre.y).value()}, Micro(wind_mps).value()};
  };
  const Kinds& kinds = timeline.rules_at(life.start).kinds();
  StormTrack track{.id = origin.id,
                   .name = cyclone.name,
                   .kind = forced_kind(kinds, origin.state, origin.own_kind, origin.intensity),
                   .sent_as = origin.sent_as,
                   .radius = cyclone.radius.value(),
                   .eye = cyclone.eye.value(),
                   .is_southern = cyclone.is_southern,
                   .ends_in_sight = life.end <= horizon,
                   .fixes = {fix_at(life.start)}};
  const GameTime last = std::min(life.end, horizon);
  for (std::int64_t point = 1; point < std::ssize(cyclone.track); ++point) {
    const GameTime time = storm.span().start + cyclone.age_at(point);
    if (time > track.fixes.back().time && time < last) track.fixes.push_back(fix_at(time));
  }
  if (last > life.start) track.fixes.push_back(fix_at(last));
  if (!cyclone.landfall) return track;
  if (const GameTime time = storm.span().start + *cyclone.landfall;
      time >= life.start && time <= last) {
    const StormFix& fix = track.landfall.emplace(fix_at(time));
    track.landfall_zone_id = timeline.rules_at(time).zone_at(fix.position).written_id();
  }
  return track;
}

}  // namespace

std::optional<StormFix> StormTrack::at(GameTime time) const {
  const auto next = std::ranges::lower_bound(fixes, time, {}, &StormFix::time);
  if (next == fixes.end() || time < fixes.front().time) return std::nullopt;
  if (next->time == time) return *next;
  const StormFix& before = next[-1];
  const double share = Interval{before.time, next->time}.share_at(time);
  const auto along = [&](double from, double to) {
    return Micro(from + (to - from) * share).value();
  };
  return StormFix{
      time,
      {along(before.position.x, next->position.x), along(before.position.y, next->position.y)},
      along(before.wind_mps, next->wind_mps)};
}

Result<std::vector<StormTrack>> storm_tracks(const Timeline& timeline, Interval span,
                                             GameTime horizon) {
  if (span.length() > kMaxStormSpan)
    return refuse(Reason::kOverLimit, "storms are listed for at most {} at a time",
                  format_duration(kMaxStormSpan));
  span.end = std::max(span.end, span.start + kInstant);
  std::map<std::pair<GameTime, std::string>, StormTrack> found;
  for (GameTime time = span.start; time < span.end;) {
    const std::size_t index = timeline.revision_index(time);
    GameTime until = std::min(span.end, next_whole(time, kStormStretch));
    if (index + 1 < timeline.revisions.size())
      until = std::min(until, timeline.revisions[index + 1].start);
    for (const auto& storm : storms_during(timeline.rules_at(time), timeline.overrides,
                                           *timeline.cache, {time, until})) {
      // One that was born earlier has been seen, unless new rules have brought it.
      if (time != span.start && storm->span().start < time &&
          time != timeline.revisions[index].start)
        continue;
      const Interval life = lived(timeline, index, *storm);
      found.try_emplace({life.start, storm->origin().id},
                        track_of(timeline, *storm, life, horizon));
    }
    if (found.size() > kMaxStormsListed)
      return refuse(Reason::kOverLimit, "that span has over {} storms; ask for a shorter one",
                    kMaxStormsListed);
    time = until;
  }
  std::vector<StormTrack> tracks;
  tracks.reserve(found.size());
  for (auto& [key, track] : found) tracks.push_back(std::move(track));
  return tracks;
}

}  // namespace almanac::sky
