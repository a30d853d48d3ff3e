#include "server/sim/sky/world.hpp"

#include <set>
#include <utility>

#include "server/sim/sky/calendar_events.hpp"
#include "server/sim/sky/moves.hpp"
#include "shared/sky/timeline/storms.hpp"

namespace almanac::world {
namespace {

bool has_quick_storm(const View& view) {
  return std::ranges::any_of(storms_during(*view.timeline, {view.now(), view.now() + kInstant}),
                             [](const auto& storm) { return storm->step() == kMinute; });
}

}  // namespace
namespace {

// The number of zone readings in one slice of work, which takes a few milliseconds.
constexpr int kSliceEffort = 2'000;

}  // namespace

World::World(View view, RevisionHistory history, const SavedWorld& saved)
    : view_(std::move(view)),
      extensions_(std::move(history.extensions)),
      scheduler_(view_),
      alerts_(saved.alerts),
      next_override_edge_(view_.timeline->overrides.next_edge(view_.now())) {
  for (const sky::Override& record : saved.overrides) {
    if (record.event_id.empty() || !record.real_start) continue;
    UtcTime& through = event_weather_through_[record.event_id];
    through = std::max(through, *record.real_start);
  }
  set_announcements(saved.announcements);
  changes_.records.emplace_back(CalendarRecord{view_.calendar()});
  std::ranges::move(history.repacked, std::back_inserter(changes_.records));
  publish(alerts_.review(view_));
}

Changes World::take_changes() {
  changes_.clock = view_.clock;
  changes_.calendar = view_.calendar();
  // Save a pending jump's epoch before clients see it, so that a crash cannot cause its reuse.
  const auto& move = view_.clock.move;
  if (move && move->kind != MoveKind::kAdvance && !view_.is_catching_up())
    changes_.clock.epoch = successor(view_.clock.epoch);
  return std::exchange(changes_, {});
}

void World::observe(const ClockReading& reading) {
  view_.clock.saved_at = wall_clock_.believe(view_.utc(), reading);
  view_.system_clock_behind = view_.utc() - reading.system;
}

GameTime World::due_after(std::chrono::nanoseconds real) {
  if (view_.clock.paused || view_.clock.move) return view_.now();
  const auto& nights = view_.world_revision->nights;
  const GameDuration by_day = clock_scaler_.to_game_time(
      real, view_.effective_scale(), view_.settings().clock.day_length_minutes,
      nights ? GameDuration::max() : view_.calendar().last_moment() - view_.now());
  return nights ? nights->after(view_.now(), by_day, night_remainder_) : view_.now() + by_day;
}

bool World::simulate_toward(GameTime target) {
  if (!module_->catch_up()) return false;
  if (view_.now() == target) return true;
  const GameTime limit = std::min(
      {module_->limit_slice(target), next_announcement_, alerts_.limit_slice(view_.now())});
  Scheduler::Events events;
  const GameTime reached = scheduler_.run(view_, limit, kSliceEffort, events);
  Alerts::News news = alerts_.run(view_, reached);
  const auto others = news.events.insert(news.events.end(), std::move_iterator(events.begin()),
                                         std::move_iterator(events.end()));
  std::ranges::inplace_merge(news.events, others, {}, &sky::Event::time);
  module_->live_through({view_.now(), reached});
  set_now(reached);
  publish(std::move(news));
  send_due_announcements();
  return module_->catch_up() && view_.now() == target;
}

void World::set_paused(bool paused) {
  view_.clock.paused = paused;
  sky_version_ = successor(sky_version_);
}

void World::set_scale(sky::Micro scale) {
  view_.clock.scale = scale;
  publish(alerts_.follow_pace(view_));
  sky_version_ = successor(sky_version_);
}

void World::set_players(int count) {
  view_.players = count;
  publish(alerts_.follow_pace(view_));
  sky_version_ = successor(sky_version_);
}

void World::accept(Move move) {
  view_.clock.move = move;
  ++view_.moves_accepted;
  view_.clock.move_request_id.clear();
  view_.move_progress = 0;
  move_from_ = view_.now();
}

// A skip moves the clock before the module catches up, and a rewind moves it afterwards, so the
// module is never ahead of the clock.
bool World::continue_move() {
  if (!view_.clock.move) return true;
  const auto [kind, target] = *view_.clock.move;
  if (kind == MoveKind::kSkip && view_.now() != target) skip_to(target);
  if (!simulate_toward(kind == MoveKind::kAdvance ? target : view_.now())) {
    view_.move_progress =
        kind == MoveKind::kAdvance && target != move_from_
            ? std::chrono::duration<double>(view_.now() - move_from_) / (target - move_from_)
            : module_->share_caught_up();
    return false;
  }
  if (kind == MoveKind::kRewind) rewind_to(target);
  module_->save_after_move();
  view_.clock.move.reset();
  view_.move_progress = 0;
  sky_version_ = successor(sky_version_);
  return true;
}

GameDuration World::stop_move() {
  auto& move = view_.clock.move;
  if (!view_.is_catching_up()) {
    // Only the module may still be a little behind, and a jump that has not happened never
    // does.
    move = Move{MoveKind::kAdvance, view_.now()};
    return {};
  }
  sky::Timeline timeline = *view_.timeline;
  Interval gap{module_->stop_catching_up(), view_.now()};
  if (!timeline.gaps.empty()) gap.start = std::max(gap.start, timeline.gaps.back().end);
  if (gap.empty()) return {};
  timeline.gaps.push_back(gap);
  changes_.records.emplace_back(Gaps{timeline.gaps});
  set_timeline(std::move(timeline));
  return gap.length();
}

void World::begin_epoch() { view_.clock.epoch = successor(view_.clock.epoch); }

void World::put(const std::vector<sky::Override>& overrides) {
  std::set<sky::ZoneId> changed;
  std::vector<Scheduler::Journey> journeys;  // as they were, and as they are now
  for (const auto& record : overrides) {
    if (record.path) {
      journeys.push_back({*record.path, record.span, static_cast<bool>(record.cyclone)});
      if (const auto* old = view_.timeline->overrides.find(record.id))
        journeys.push_back({*record.path, old->span});
    } else {
      changed.insert(record.zone);
    }
    changes_.records.emplace_back(record);
    view_.clock.last_override = std::max(view_.clock.last_override, record.id);
  }
  sky::Timeline timeline = *view_.timeline;
  timeline.overrides.put(overrides, view_.now());
  set_timeline(std::move(timeline));
  Scheduler::Events events;
  if (!journeys.empty()) scheduler_.review(view_, journeys, events);
  for (const auto& zone : changed) scheduler_.review(view_, zone, events);
  emit_all(std::move(events));
  publish(journeys.empty() ? alerts_.review(view_, changed) : alerts_.review(view_));
}

void World::schedule(const Announcement& announcement) {
  auto all = *view_.announcements;
  all.push_back(announcement);
  set_announcements(std::move(all));
  view_.clock.last_announcement = announcement.id;
  changes_.records.emplace_back(announcement);
}

void World::unschedule(AnnouncementId id) {
  auto all = *view_.announcements;
  std::erase_if(all, [&](const Announcement& each) { return each.id == id; });
  set_announcements(std::move(all));
  changes_.records.emplace_back(ErasedAnnouncement{id});
}

void World::send(const Announcement& announcement) {
  emit({.kind = sky::EventKind::kAnnouncement, .time = view_.now(), .text = announcement.text});
  unschedule(announcement.id);
}

void World::set_announcements(std::vector<Announcement> announcements) {
  next_announcement_ = kNever;
  for (const Announcement& each : announcements) {
    if (const auto* due = std::get_if<GameTime>(&each.due))
      next_announcement_ = std::min(next_announcement_, std::max(*due, view_.now()));
  }
  view_.announcements = std::make_shared<const std::vector<Announcement>>(std::move(announcements));
}

void World::send_due_announcements() {
  if (view_.now() < next_announcement_) return;
  const auto all = view_.announcements;  // sending replaces the view's list
  for (const Announcement& each : *all) {
    const auto* due = std::get_if<GameTime>(&each.due);
    if (due != nullptr && *due <= view_.now()) send(each);
  }
}

void World::revise(std::shared_ptr<const WorldRevision> world_revision) {
  const sky::Calendar& calendar = world_revision->settings.clock.calendar;
  if (calendar != view_.calendar()) changes_.records.emplace_back(CalendarRecord{calendar});
  night_remainder_ = 0;
  view_.world_revision = std::move(world_revision);
  sky::Timeline timeline = *view_.timeline;
  add_revision(timeline, view_.now());
  set_timeline(std::move(timeline));
  Scheduler::Events events{{.kind = sky::EventKind::kReload,
                            .time = view_.now(),
                            .name = std::to_string(raw(view_.revision())),
                            .text = "The world's rules have changed."}};
  scheduler_.review(view_, events);
  emit_all(std::move(events));
  publish(alerts_.review(view_));
}

sky::Event World::emit(sky::Event event) {
  event.sequence = view_.clock.last_event = successor(view_.clock.last_event);
  changes_.events.push_back(event);
  return event;
}

void World::audit(const Author& author, std::string action, std::string detail) {
  changes_.records.emplace_back(AuditEntry{.utc = view_.clock.saved_at,
                                           .time = view_.now(),
                                           .author = author.name,
                                           .action = std::move(action),
                                           .detail = std::move(detail)});
}

void World::skip_to(GameTime target) {
  Scheduler::Events news{jump_notice(view_, target)};
  for (auto& event : calendar_events(view_, view_.now(), target)) {
    if (survives_skip(view_.settings(), event)) news.push_back(std::move(event));
  }
  sky::Timeline timeline = *view_.timeline;
  if (const Interval gap = gap_of_skip(view_, target); !gap.empty()) {
    timeline.gaps.push_back(gap);
    changes_.records.emplace_back(Gaps{timeline.gaps});
  }
  arrive(std::move(timeline), target, std::move(news));
}

void World::rewind_to(GameTime target) {
  module_->rewind(target);
  publish(alerts_.forget());
  Rewound rewound = rewind_overrides(view_, target);
  for (const OverrideId id : rewound.erased) changes_.records.emplace_back(ErasedOverride{id});
  for (const auto& record : rewound.shortened) changes_.records.emplace_back(record);
  for (const auto& record : rewound.redated) changes_.records.emplace_back(record);

  sky::Timeline timeline = *view_.timeline;
  timeline.overrides = sky::Overrides(rewound.kept);
  if (timeline.revisions.back().start > target) add_revision(timeline, target);
  for (Interval& gap : timeline.gaps) gap.end = std::min(gap.end, target);
  std::erase_if(timeline.gaps, [](const Interval& gap) { return gap.empty(); });
  changes_.records.emplace_back(Gaps{timeline.gaps});
  arrive(std::move(timeline), target, {jump_notice(view_, target)});
}

void World::arrive(sky::Timeline timeline, GameTime target, Scheduler::Events news) {
  begin_epoch();
  set_now(target);
  set_timeline(std::move(timeline));
  scheduler_.review(view_, news);
  emit_all(std::move(news));
  publish(alerts_.review(view_));
  send_due_announcements();
}

void World::add_revision(sky::Timeline& timeline, GameTime start) {
  const RevisionId id = view_.clock.last_revision = successor(view_.clock.last_revision);
  timeline.revise({id, start, view_.world_revision->compiled_sky, view_.world_revision->stored});
  extensions_.add(id, *view_.settings().extension);
  changes_.records.emplace_back(RevisionRecord{id, start, *view_.world_revision->stored});
}

void World::set_timeline(sky::Timeline timeline) {
  timeline.overrides.put({}, view_.now());  // so that lookups skip the finished overrides
  view_.timeline = std::make_shared<const sky::Timeline>(std::move(timeline));
  next_override_edge_ = view_.timeline->overrides.next_edge(view_.now());
  sky_version_ = successor(sky_version_);
}

void World::emit_all(Scheduler::Events events) {
  for (auto& event : events) emit(std::move(event));
}

void World::publish(Alerts::News news) {
  std::ranges::move(news.records, std::back_inserter(changes_.records));
  emit_all(std::move(news.events));
}

// The sky's discrete parts change only on the minute, or where an override begins or ends. A
// tornado may come and go between two minutes.
void World::set_now(GameTime now) {
  const bool passes_edge = now >= next_override_edge_;
  if (passes_edge || whole(now, kMinute) != whole(view_.now(), kMinute) || has_quick_storm(view_))
    sky_version_ = successor(sky_version_);
  view_.clock.now = now;
  if (passes_edge) next_override_edge_ = view_.timeline->overrides.next_edge(now);
  if (now == view_.calendar().last_moment()) view_.clock.paused = true;
}

}  // namespace almanac::world
