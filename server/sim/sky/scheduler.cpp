#include "server/sim/sky/scheduler.hpp"

#include <algorithm>
#include <iterator>

#include "server/sim/sky/calendar_events.hpp"

namespace almanac::world {
namespace {

// Looking far ahead for every zone at once would stall the world, so that is spread out.
GameDuration staggered_reach(sky::ZoneNumber number) {
  return kMinute + raw(number) * kMinute % kHour;
}

}  // namespace

Scheduler::Scheduler(const View& view) {
  Events none;
  review(view, none);
}

GameTime Scheduler::run(const View& view, GameTime target, int effort, Events& events) {
  for (;;) {
    const GameTime time = std::min(next_calendar_event_, next_readings_.begin()->first);
    if (time > target) return target;
    if (time == next_calendar_event_) {
      std::ranges::move(calendar_events(view, time - kInstant, time), std::back_inserter(events));
      next_calendar_event_ = next_calendar_event(view.settings(), time);
      --effort;
    }
    for (; next_readings_.begin()->first == time; --effort) {
      check(view, next_readings_.begin()->second, time, kDay, events);
    }
    if (effort <= 0) return time;
  }
}

void Scheduler::review(const View& view, Events& events) {
  const std::vector<bool> still_holds = follow_zones(view);
  next_readings_.clear();
  for (sky::ZoneNumber number{}; raw(number) < last_readings_.size(); number = successor(number)) {
    if (const auto& told = last_readings_[raw(number)]; told && still_holds[raw(number)]) {
      next_readings_.emplace(told->holds_until, number);
    } else {
      check(view, number, view.now(), staggered_reach(number), events);
    }
  }
  next_calendar_event_ = next_calendar_event(view.settings(), view.now());
}

void Scheduler::review(const View& view, const sky::ZoneId& changed, Events& events) {
  if (changed == sky::ZoneId::all()) {
    review(view, events);
  } else if (const auto zone = view.rules().find(changed)) {
    check(view, zone->number, view.now(), kMinute, events);
  }
}

void Scheduler::review(const View& view, const std::vector<Journey>& changed, Events& events) {
  for (const sky::Zone& zone : view.rules().zones()) {
    const sky::Position point = zone.cell().centre();
    const bool is_crossed = std::ranges::any_of(changed, [&](const Journey& each) {
      return each.is_cyclone || !time_covered(each.route, each.span, point).empty();
    });
    if (is_crossed) check(view, zone.number, view.now(), staggered_reach(zone.number), events);
  }
}

void Scheduler::check(const View& view, sky::ZoneNumber number, GameTime time, GameDuration reach,
                      Events& events) {
  const sky::Zone zone = view.rules().zone(number);
  Reading reading = read_zone(*view.timeline, zone, time, reach);
  std::optional<Reading>& told = last_readings_[raw(number)];
  if (told) {
    report_changes(zone, *told, reading, time, events);
    next_readings_.erase({told->holds_until, number});
  }
  next_readings_.emplace(reading.holds_until, number);
  told = std::move(reading);
}

// New rules may number the zones differently, or give one a latitude of its own.
std::vector<bool> Scheduler::follow_zones(const View& view) {
  const auto old_rules = std::exchange(rules_, view.world_revision->compiled_sky);
  std::vector<bool> still_holds(rules_->zone_count());
  if (old_rules == rules_) return still_holds;
  auto old =
      std::exchange(last_readings_, std::vector<std::optional<Reading>>(rules_->zone_count()));
  if (!old_rules) return still_holds;

  const auto worlds_phase = old.front().value_or(Reading()).day_phase;
  const bool has_same_climates = rules_->has_climates_of(*old_rules);
  for (const sky::Zone& zone : rules_->zones()) {
    const auto was = old_rules->find(zone.id);
    if (!was) continue;
    auto& told = last_readings_[raw(zone.number)] = std::move(old[raw(was->number)]);
    if (!told) continue;
    // A reload is sampled at its own instant, so a reading that is about to change is taken again.
    still_holds[raw(zone.number)] = has_same_climates && *was->rules == *zone.rules &&
                                    told->holds_until > next_whole(view.now(), kMinute);
    if (!told->day_phase && zone.rules->latitude) told->day_phase = worlds_phase;
  }
  return still_holds;
}

}  // namespace almanac::world
