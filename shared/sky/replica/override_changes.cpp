#include "shared/sky/replica/override_changes.hpp"

#include <algorithm>
#include <queue>

#include "shared/sky/replica/envelope.hpp"

namespace almanac::sky {
namespace {

// Twice what a server allows. Indexing them takes the square of this.
constexpr std::size_t kMostTravellersAtOnce = 200;

Result<Override> override_of(const TimelineDocument::Forced& forced) {
  const auto state = parse<State>(forced.state);
  if (!state) return damaged_timeline(state.error().message);
  Override record{.id = forced.id,
                  .zone = ZoneId(forced.zone),
                  .state = *state,
                  .intensity = forced.intensity,
                  .priority = forced.priority,
                  .span = {forced.start, forced.end.value_or(kNever)},
                  .own_kind = std::string(forced.own_kind),
                  .path = forced.path,
                  .given = forced.given};
  if (!forced.cyclone.empty()) {
    auto cyclone =
        record.path ? read_cyclone(forced.cyclone) : damaged_timeline("a cyclone has no path");
    if (!cyclone) return pass_on(cyclone);
    record.cyclone = SharedValue(std::move(*cyclone));
  }
  if (record.path.has_value() != (record.zone == ZoneId::none()))
    return damaged_timeline("an override needs either a zone or a path");
  if (record.path && !forced.end) return damaged_timeline("an override travels for ever");
  return record;
}

bool keeps_the_past(const Overrides& overrides, const Override& record, GameTime since) {
  const auto past_of = [&](const Override& each) {
    const Interval past{each.span.start, std::min(each.span.end, since)};
    return past.empty() ? Interval() : past;
  };
  const Override* old = overrides.find(record.id);
  if (old == nullptr)
    return overrides.count_through(record.id) == overrides.size() && past_of(record).empty();
  Override redated = *old;
  redated.span = record.span;
  return redated == record && old->is_live(since) && past_of(*old) == past_of(record);
}

bool is_crowded(const std::vector<Override>& records) {
  std::vector<Interval> spans;
  for (const Override& record : records) {
    if (record.path && !record.span.empty()) spans.push_back(record.span);
  }
  std::ranges::sort(spans, {}, &Interval::start);
  std::priority_queue<GameTime, std::vector<GameTime>, std::greater<>> ends;
  return std::ranges::any_of(spans, [&](Interval span) {
    while (!ends.empty() && ends.top() <= span.start) ends.pop();
    ends.push(span.end);
    return ends.size() > kMostTravellersAtOnce;
  });
}

// `records`, after those of `others` that they do not replace, in order of id.
std::vector<Override> merged(std::vector<Override> records, const std::vector<Override>& others) {
  if (others.empty()) return records;
  std::vector<Override> all;
  std::ranges::set_union(records, others, std::back_inserter(all), {}, &Override::id,
                         &Override::id);
  return all;
}

}  // namespace

Result<Past> change_overrides(Overrides& overrides, const TimelineDocument& document,
                              GameTime since) {
  std::vector<Override> records;
  records.reserve(document.overrides.size());
  bool is_kept = document.erased_overrides.empty();
  for (const auto& forced : document.overrides) {
    auto record = override_of(forced);
    if (!record) return pass_on(record);
    is_kept = is_kept && keeps_the_past(overrides, *record, since);
    records.push_back(std::move(*record));
  }
  const auto crowded = [] { return damaged_timeline("too many overrides travel at once"); };
  if (is_kept) {
    const auto travels = [](const Override& record) { return record.path.has_value(); };
    if (std::ranges::any_of(records, travels) && is_crowded(merged(records, overrides.live(since))))
      return crowded();
    overrides.put(records, since);
    return Past::kKept;
  }
  std::vector<OverrideId> erased = document.erased_overrides;
  std::ranges::sort(erased);
  std::vector<Override> kept;
  for (std::size_t i = 0; i < overrides.size(); ++i) {
    if (!std::ranges::binary_search(erased, overrides[i].id)) kept.push_back(overrides[i]);
  }
  records = merged(std::move(records), kept);
  if (is_crowded(records)) return crowded();
  overrides = Overrides(records);
  return Past::kRewritten;
}

}  // namespace almanac::sky
