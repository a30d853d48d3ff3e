#include "shared/sky/replica/timeline_writer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shared/base/types/hash.hpp"
#include "shared/sky/config/compile_stored.hpp"

namespace almanac::sky {
namespace {

// A world has one timeline at each sequence of an epoch.
Edition edition_at(const ServerClock& clock) {
  return Edition{hash_of(raw(clock.epoch), raw(clock.sequence))};
}

TimelineDocument::Rules rules_of(const Revision& revision, std::string_view previous) {
  const StoredRules& stored = *revision.stored;
  std::string_view text = stored.text;
  const auto head = static_cast<std::size_t>(
      std::mismatch(text.begin(), text.end(), previous.begin(), previous.end()).first -
      text.begin());
  text.remove_prefix(head);
  previous.remove_prefix(head);
  const auto tail = static_cast<std::size_t>(
      std::mismatch(text.rbegin(), text.rend(), previous.rbegin(), previous.rend()).first -
      text.rbegin());
  text.remove_suffix(tail);
  const auto& zones = stored.zones;
  Table<Layer, std::optional<PictureHash>> hashes;
  for (const Layer layer : kAll<Layer>) {
    if (const auto& picture = stored.pictures[layer]) hashes[layer] = picture->hash();
  }
  return {revision.id,
          revision.start,
          stored.method,
          head,
          text,
          tail,
          zones ? zones->list : RevisionId(),
          zones ? zones->patch : ZonePatch(),
          hashes};
}

void add_revisions(const std::vector<Revision>& before, const std::vector<Revision>& after,
                   TimelineDocument& document) {
  const auto first_new = std::ranges::mismatch(before, after, {}, &Revision::id, &Revision::id).in2;
  document.kept_revisions = static_cast<std::size_t>(first_new - after.begin());
  std::map<RevisionId, std::string_view> lists;
  std::set<PictureHash> seen;
  for (auto each = first_new; each != after.end(); ++each) {
    document.revisions.push_back(
        rules_of(*each, each == after.begin() ? std::string_view() : each[-1].stored->text));
    const auto& zones = each->stored->zones;
    if (zones && config::user_of_list(before, zones->list) == nullptr)
      lists[zones->list] = *zones->text;
    for (const auto& picture : each->stored->pictures.values) {
      if (picture && seen.insert(picture->hash()).second &&
          !config::find_picture(before, picture->hash()))
        document.pictures.push_back(picture->packed());
    }
  }
  for (const auto& [id, text] : lists) document.zone_lists.push_back({id, text});
}

TimelineDocument::Forced forced_of(const Override& record) {
  const auto end = record.span.end == kNever ? std::nullopt : std::optional(record.span.end);
  return {record.id,
          record.zone.key(),
          name(record.state),
          record.own_kind,
          record.intensity,
          record.priority,
          record.span.start,
          end,
          record.path,
          record.given,
          record.cyclone ? write_cyclone(*record.cyclone) : ""};
}

void add_overrides(const Overrides& before, const Overrides& after, TimelineDocument& document) {
  std::size_t old = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    const Override& record = after[i];
    // Copies of a timeline share their records, so most need not be read.
    if (old < before.size() && &before[old] == &record) {
      ++old;
      continue;
    }
    while (old < before.size() && before[old].id < record.id)
      document.erased_overrides.push_back(before[old++].id);
    const bool is_known = old < before.size() && before[old].id == record.id;
    if (!is_known || forced_of(before[old++]) != forced_of(record))
      document.overrides.push_back(forced_of(record));
  }
  while (old < before.size()) document.erased_overrides.push_back(before[old++].id);
}

}  // namespace

TimelineWriter::TimelineWriter(std::string world_id, Seed seed,
                               std::shared_ptr<const Timeline> timeline, const ServerClock& clock)
    : world_id_(std::move(world_id)),
      seed_(seed),
      timeline_(std::move(timeline)),
      clock_(clock),
      edition_(edition_at(clock)) {}

std::string TimelineWriter::whole() const {
  TimelineDocument document = since({.cache = nullptr});
  document.seed = seed_;
  document.roll_version = kRollVersion;
  return write_timeline(std::move(document));
}

std::string TimelineWriter::change_to(std::shared_ptr<const Timeline> timeline,
                                      const ServerClock& clock) {
  const auto before = std::exchange(timeline_, std::move(timeline));
  clock_ = clock;
  TimelineDocument document = since(*before);
  document.follows = edition_;
  if (document.changes_weather()) document.edition = edition_ = edition_at(clock);
  return write_timeline(std::move(document));
}

TimelineDocument TimelineWriter::since(const Timeline& before) const {
  TimelineDocument document{.world_id = world_id_, .clock = clock_, .edition = edition_};
  add_revisions(before.revisions, timeline_->revisions, document);
  if (!has_pictures_) document.pictures.clear();
  if (&before != timeline_.get()) add_overrides(before.overrides, timeline_->overrides, document);
  return document;
}

}  // namespace almanac::sky
