#include "server/sim/sky/moves.hpp"

#include <algorithm>

#include "server/sim/sky/calendar_events.hpp"

namespace almanac::world {
namespace {

MovePlan plan_forward(const View& view, Move move) {
  MovePlan plan{.move = move, .from = view.now()};
  for (const auto& event : calendar_events(view, view.now(), move.target)) {
    if (event.kind == sky::EventKind::kScheduledWarning) continue;
    const std::int64_t once = survives_skip(view.settings(), event) ? 1 : 0;
    const auto moon = view.calendar().moons().size() > 1 ? event.moon_id : "";
    plan.crossed.push_back({.kind = event.kind,
                            .name = event.kind == sky::EventKind::kScheduled ? event.name : moon,
                            .count = event.count,
                            .fired = move.kind == MoveKind::kAdvance ? event.count : once});
  }
  for (const auto& record : view.timeline->overrides.live(view.now())) {
    if (record.real_start && record.span.start > view.now()) continue;  // it keeps its instant
    if (record.span.end <= move.target) {
      plan.ended.push_back(record);
    } else if (record.span.start > view.now() && record.span.start <= move.target) {
      plan.begun.push_back(record);
    }
  }
  for (const Announcement& each : *view.announcements) {
    const auto* due = std::get_if<GameTime>(&each.due);
    if (due != nullptr && *due <= move.target) plan.announcements.push_back(each);
  }
  if (move.kind == MoveKind::kSkip) plan.omitted = gap_of_skip(view, move.target).length();
  return plan;
}

MovePlan plan_rewind(const View& view, GameTime target) {
  Rewound rewound = rewind_overrides(view, target);
  const auto& revisions = view.timeline->revisions;
  // The latest revision is not discarded: it applies from the target onward.
  const auto discarded = std::count_if(revisions.begin(), revisions.end() - 1,
                                       [&](const auto& old) { return old.start >= target; });
  return {.move = {MoveKind::kRewind, target},
          .from = view.now(),
          .redated = std::move(rewound.redated),
          .cut_overrides = rewound.erased.size() + rewound.shortened.size(),
          .discarded_revisions = static_cast<std::size_t>(discarded)};
}

}  // namespace

Result<MovePlan> plan_advance(const View& view, GameDuration length) {
  if (view.is_anchored()) return refuse_while_anchored("advanced");
  const auto year = view.calendar().longest_year();
  if (length > year) {
    return refuse(Reason::kOverLimit,
                  "one advance is limited to a game year ({}); to go further at once, set the "
                  "clock to +{}",
                  sky::format_duration(year), sky::format_duration(length));
  }
  const auto target = sky::check_moment(view.now() + length, view.calendar());
  if (!target) return pass_on(target);
  return plan_forward(view, {MoveKind::kAdvance, *target});
}

Result<MovePlan> plan_set(const View& view, GameTime target, bool may_rewind) {
  if (view.is_anchored()) return refuse_while_anchored("set");
  // Setting the current time is planned as an empty advance, so it raises no epoch and sends no
  // event.
  if (target == view.now()) return plan_forward(view, {MoveKind::kAdvance, target});
  if (target > view.now()) return plan_forward(view, {MoveKind::kSkip, target});
  if (may_rewind) return plan_rewind(view, target);
  return refuse(Reason::kNeedsRewind,
                "{} is {} in the past; going back discards the history since then, so it has to be "
                "asked for as a rewind",
                sky::format_date(view.calendar().date(target)),
                sky::format_rough_duration(view.now() - target));
}

Interval gap_of_skip(const View& view, GameTime target) {
  return {view.now(), std::max(view.now(), target - view.calendar().longest_year())};
}

sky::Event jump_notice(const View& view, GameTime target) {
  sky::Event event{.kind = target > view.now() ? sky::EventKind::kSkip : sky::EventKind::kRewind,
                   .time = target,
                   .from = view.now()};
  event.text = local_text(event, view.calendar(), view.rules().weather().latitude);
  return event;
}

Rewound rewind_overrides(const View& view, GameTime target) {
  Rewound rewound;
  const sky::Overrides& overrides = view.timeline->overrides;
  for (std::size_t i = 0; i < overrides.size(); ++i) {
    sky::Override record = overrides[i];
    Interval& span = record.span;
    if (span.contains(view.now())) {
      span = {std::min(span.start, target),
              span.end == kNever ? kNever : target + (span.end - view.now())};
      rewound.redated.push_back(record);
    } else if (span.empty() || (!record.event_id.empty() && record.real_start > view.utc())) {
      // One that never held has no weather to cut. One for a coming event stays in any case, or
      // the event would schedule it again.
    } else if (!record.is_live(view.now()) && span.start >= target) {
      rewound.erased.push_back(record.id);
      continue;
    } else if (!record.is_live(view.now()) && span.end > target) {
      span.end = target;
      rewound.shortened.push_back(record);
    }
    rewound.kept.push_back(std::move(record));
  }
  return rewound;
}

}  // namespace almanac::world
