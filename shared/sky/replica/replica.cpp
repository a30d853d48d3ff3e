#include "shared/sky/replica/replica.hpp"

#include <algorithm>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/config/compile_stored.hpp"
#include "shared/sky/config/fixed_settings.hpp"
#include "shared/sky/replica/envelope.hpp"
#include "shared/sky/replica/override_changes.hpp"

namespace almanac::sky {

struct Replica::Contents {
  struct Latest {
    config::Settings settings;
    std::shared_ptr<const Nights> nights = config::nights_of(settings);
  };

  config::WorldReader reader;
  std::size_t cache_bytes = kDefaultCacheBytes;
  std::string world_id;
  Seed seed{};
  std::optional<Edition> edition;
  Timeline timeline{.cache = make_cache(cache_bytes)};
  std::shared_ptr<const Latest> latest;
  GameTime overrides_since = kFirstMoment;  // as last given to change_overrides()

  Result<void> change_revisions(const TimelineDocument& document, const FetchPicture& fetch);
  Result<void> add_revision(const TimelineDocument::Rules& rules, StoredRules stored,
                            config::Age age, std::span<const Revision> others);
};

namespace {

constexpr std::size_t kMaxWorldIdBytes = 64;

Result<StoredRules> stored_rules_of(const TimelineDocument::Rules& rules,
                                    std::string_view previous) {
  if (rules.method > kLatestMethod) return newer_timeline("the weather method", raw(rules.method));
  if (rules.method < kFirstMethod) return damaged_timeline("a revision has no method");
  if (rules.kept_head + rules.kept_tail > previous.size())
    return damaged_timeline("a revision keeps more text than the one before it has");
  StoredRules stored{std::string(previous.substr(0, rules.kept_head)), {}, rules.method};
  stored.text.append(rules.text).append(previous.substr(previous.size() - rules.kept_tail));
  if (rules.zone_list != RevisionId()) stored.zones = {rules.zone_list, rules.patch};
  return stored;
}

// The revisions with which `zones` can share its list. It is given that list's text, from one of
// them or else from the document.
Result<std::span<const Revision>> find_list(StoredZones& zones, const TimelineDocument& document,
                                            std::span<const Revision> present,
                                            std::span<const Revision> former) {
  for (const auto revisions : {present, former}) {
    const Revision* user = config::user_of_list(revisions, zones.list);
    if (user == nullptr) continue;
    zones.text = user->stored->zones.value_or(StoredZones()).text;
    return revisions;
  }
  const auto list =
      std::ranges::find(document.zone_lists, zones.list, &TimelineDocument::Zones::id);
  if (list == document.zone_lists.end()) return damaged_timeline("it lacks a list of zones");
  zones.text = std::make_shared<const std::string>(list->text);
  return {};
}

using PicturesByHash = std::map<PictureHash, std::shared_ptr<const Picture>>;

Result<void> add_picture(PicturesByHash& known, std::string packed) {
  const auto picture = Picture::unpack(std::move(packed));
  if (!picture) return damaged_timeline(picture.error().message);
  known[(*picture)->hash()] = *picture;
  return {};
}

Result<Pictures> pictures_of(const TimelineDocument::Rules& rules, PicturesByHash& known,
                             std::span<const Revision> former, const FetchPicture& fetch) {
  Pictures found;
  for (const Layer layer : kAll<Layer>) {
    const auto& hash = rules.pictures[layer];
    if (!hash) continue;
    auto& picture = known[*hash];
    if (!picture) picture = config::find_picture(former, *hash);
    if (!picture && fetch) {
      const auto added = fetch(*hash).and_then(std::bind_front(add_picture, std::ref(known)));
      if (!added) return pass_on(added);
    }
    if (!picture) return damaged_timeline("it lacks a picture");
    found[layer] = picture;
  }
  return found;
}

}  // namespace

Result<void> Replica::Contents::change_revisions(const TimelineDocument& document,
                                                 const FetchPicture& fetch) {
  std::vector<Revision>& revisions = timeline.revisions;
  if (document.revisions.empty() && document.kept_revisions == revisions.size() && latest)
    return {};
  if (document.revisions.empty() || document.kept_revisions > revisions.size())
    return damaged_timeline("it lacks a revision of the rules");
  const std::vector<Revision> before = revisions;
  revisions.resize(document.kept_revisions);
  PicturesByHash known;
  for (const std::string_view packed : document.pictures) {
    if (auto added = add_picture(known, std::string(packed)); !added) return added;
  }
  std::size_t text_bytes = 0;
  for (const auto& rules : document.revisions) {
    auto stored = stored_rules_of(
        rules, revisions.empty() ? std::string_view() : revisions.back().stored->text);
    if (!stored) return pass_on(stored);
    const auto pictures = pictures_of(rules, known, before, fetch);
    if (!pictures) return pass_on(pictures);
    stored->pictures = *pictures;
    text_bytes += stored->text.size();
    if (text_bytes > kMaxTimelineBytes)
      return refuse(Reason::kOverLimit, "a timeline's rules can come to at most {} MiB",
                    kMaxTimelineBytes >> 20);
    Result<std::span<const Revision>> sharers;
    if (auto& zones = stored->zones) sharers = find_list(*zones, document, revisions, before);
    if (!sharers) return pass_on(sharers);
    const bool is_last = &rules == &document.revisions.back();
    const auto added = add_revision(rules, std::move(*stored),
                                    is_last ? config::Age::kLatest : config::Age::kPast, *sharers);
    if (!added) return pass_on(added);
  }
  return {};
}

Result<void> Replica::Contents::add_revision(const TimelineDocument::Rules& rules,
                                             StoredRules stored, config::Age age,
                                             std::span<const Revision> others) {
  std::vector<Revision>& revisions = timeline.revisions;
  if (revisions.empty() ? rules.start != kFirstMoment : rules.start <= revisions.back().start)
    return damaged_timeline("its revisions are out of order");
  auto compiled = config::compile_stored(reader, seed, stored, age, others);
  if (!compiled)
    return refuse(Reason::kBadTimeline, "this timeline is damaged, or needs a newer Almanac: {}",
                  compiled.error().message);
  if (!revisions.empty() &&
      !config::check_calendar(timeline.calendar(), compiled->settings.clock.calendar))
    return damaged_timeline("a revision changes the lengths of the calendar");
  revisions.push_back({rules.id, rules.start, compiled->compiled_sky,
                       std::make_shared<const StoredRules>(std::move(stored))});
  if (age == config::Age::kLatest)
    latest = std::make_shared<const Latest>(Latest{std::move(compiled->settings)});
  return {};
}

Replica Replica::natural(config::Settings settings, Seed seed) {
  const ServerClock clock{.now = settings.clock.start, .pace = {.paused = true}};
  Timeline timeline = Timeline::natural(seed, settings.clock.calendar, settings.sky);
  auto latest = std::make_shared<const Contents::Latest>(Contents::Latest{std::move(settings)});
  return {std::make_shared<const Contents>(
              Contents{.seed = seed, .timeline = std::move(timeline), .latest = std::move(latest)}),
          clock};
}

Result<Replica> Replica::load(std::string_view bytes, const config::WorldReader& reader,
                              const FetchPicture& fetch) {
  return Replica(std::make_shared<const Contents>(Contents{reader}), {}).updated(bytes, fetch);
}

Result<Replica> Replica::updated(std::string_view bytes, const FetchPicture& fetch) const {
  const auto document = read_timeline(bytes);
  if (!document) return pass_on(document);
  const bool is_whole = !document->follows;
  if (!is_whole && (document->follows != contents_->edition || document->world_id != world_id()))
    return refuse(
        Reason::kStale,
        "this is a change to a timeline that the replica does not have; load a whole one, "
        "and then every change in order");
  if (is_whole && document->roll_version > kRollVersion)
    return newer_timeline("the roll version", document->roll_version);
  if (is_whole &&
      (document->roll_version != kRollVersion || document->world_id.size() > kMaxWorldIdBytes ||
       text::printable(document->world_id) != document->world_id))
    return damaged_timeline("it does not say which world it is of");

  std::shared_ptr<const Contents> contents = contents_;
  if (is_whole || document->changes_weather() || document->edition != contents->edition) {
    Contents next = is_whole ? Contents{contents->reader, contents->cache_bytes,
                                        std::string(document->world_id), document->seed}
                             : *contents;
    next.edition = document->edition;
    if (const auto revised = next.change_revisions(*document, fetch); !revised)
      return pass_on(revised);
    // The server made these changes after it wrote what this replica has.
    if (!is_whole) next.overrides_since = std::max(next.overrides_since, clock_.now);
    const auto past = change_overrides(next.timeline.overrides, *document, next.overrides_since);
    if (!past) return pass_on(past);
    if (*past == Past::kRewritten) {
      next.overrides_since = kFirstMoment;
      next.timeline.cache = make_cache(next.cache_bytes);
    }
    contents = std::make_shared<const Contents>(std::move(next));
  }
  const Timeline& timeline = contents->timeline;
  if (document->clock.now < timeline.revisions.back().start ||
      document->clock.now > timeline.calendar().last_moment())
    return damaged_timeline("its clock and its rules do not fit");
  return Replica(std::move(contents), document->clock);
}

Replica Replica::with_cache_bytes(std::size_t max_bytes) const {
  Contents contents = *contents_;
  contents.cache_bytes = max_bytes;
  contents.timeline.cache = make_cache(max_bytes);
  return {std::make_shared<const Contents>(std::move(contents)), clock_};
}

const Timeline& Replica::timeline() const { return contents_->timeline; }
const config::Settings& Replica::settings() const { return contents_->latest->settings; }
const std::string& Replica::world_id() const { return contents_->world_id; }
Seed Replica::seed() const { return contents_->seed; }

TimeContext Replica::time_context(GameTime now) const {
  return {.calendar = timeline().calendar(),
          .now = now,
          .game_ms_per_second = clock_.pace.scale * game_ms_per_second(settings().clock),
          .nights = contents_->latest->nights};
}

}  // namespace almanac::sky
