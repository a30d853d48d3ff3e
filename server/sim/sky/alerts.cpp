#include "server/sim/sky/alerts.hpp"

#include <algorithm>
#include <ranges>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/queries/search.hpp"

namespace almanac::world {
namespace {

// A site is read this far past the horizon at a time, and checked at least this often.
constexpr GameDuration kAlertReach = 2 * kDay;
constexpr std::int64_t kSiteDaysPerSlice = 100;

// A clock that stands still for want of players has its warnings as if they were there.
double warning_pace(const View& view) {
  const sky::Micro scale = view.effective_scale();
  return (scale > sky::Micro() ? scale : view.clock.scale).value() *
         game_ms_per_second(view.settings().clock);
}

// The stretches of that weather. The first is cut to `from`.
std::vector<Interval> runs_of(const sky::Kind& kind, const std::deque<sky::Spell>& spells,
                              GameTime from) {
  std::vector<Interval> runs;
  for (const sky::Spell& spell : spells) {
    if (!is_kind_of(kind, spell.weather.kind)) continue;
    if (runs.empty() || runs.back().end != spell.span.start)
      runs.push_back({std::max(spell.span.start, from), {}});
    runs.back().end = spell.span.end;
  }
  return runs;
}

}  // namespace

// One alert of one place, at one moment.
struct Alerts::Check {
  const View& view;
  const Site& site;
  const sky::NamedPlace& place;
  const sky::Kind& kind;
  sky::Length warning;
  GameTime time;
  std::vector<sky::Event>& events;
  GameDuration horizon = view.settings().sky.weather.forecast_horizon_hours * kHour;

  // When the alert is due for a spell that starts then.
  GameTime due_for(GameTime start) const {
    if (!warning.is_real) return start - warning.duration;
    const GameDuration by_day = sky::at_pace(warning.duration, warning_pace(view));
    const auto& nights = view.world_revision->nights;
    if (!nights) return start - std::min(by_day, horizon);
    const auto moments = std::views::iota(ms(std::max(start - horizon, time)), ms(start));
    return game_time(*std::ranges::partition_point(moments, [&](std::int64_t moment) {
      return nights->after(game_time(moment), by_day) < start;
    }));
  }

  std::string time_until(GameTime start) const {
    const GameDuration left = start - time;
    if (!warning.is_real) return sky::format_rough_duration(left);
    const auto& nights = view.world_revision->nights;
    const double pace = warning_pace(view);
    const auto seconds = std::views::iota(0L, warning.duration / std::chrono::seconds(1));
    const std::chrono::seconds real(*std::ranges::partition_point(seconds, [&](long count) {
      const GameDuration by_day = sky::at_pace(std::chrono::seconds(count), pace);
      return (nights ? nights->after(time, by_day) : time + by_day) < start;
    }));
    return sky::format_rough_duration(real) + " of real time";
  }

  void report(sky::EventKind what, const SentAlert& alert, std::string text) const {
    events.push_back({.kind = what,
                      .time = time,
                      .zone_id = site.zone_id,
                      .name = alert.kind,
                      .text = std::move(text),
                      .due_in = std::max(alert.span.start - time, GameDuration()),
                      .place_id = place.id,
                      .start = alert.span.start,
                      .end = alert.names_end ? alert.span.end : GameTime()});
  }

  std::string subject() const { return fmt::format("{} at {}", kind.label(), place.label()); }
  static std::string hour_of(GameTime moment) {
    return sky::format_time_of_day(into(moment, kDay));
  }

  // "Hurricane Ada: ", or nothing.
  std::string storm_in(Interval run) const {
    const auto named = std::ranges::find_if(site.ahead, [&](const sky::Spell& spell) {
      return spell.weather.storm && spell.span.end > run.start &&
             spell.span.start < std::min(run.end, time + horizon + kInstant);
    });
    return named == site.ahead.end() ? "" : *named->weather.storm + ": ";
  }

  SentAlert send(Interval run) const {
    SentAlert alert{std::string(kind.name()), run, run.end <= time + horizon};
    const auto when = run.start > time
                          ? fmt::format("in {}, from {}", time_until(run.start), hour_of(run.start))
                          : "now";
    report(sky::EventKind::kAlert, alert,
           fmt::format("{}{} {}{}.", storm_in(run), subject(), when,
                       alert.names_end ? ", for " + sky::format_rough_duration(run.length()) : ""));
    return alert;
  }

  // Whether a spell whose end was not known has lasted through a skip.
  bool has_lasted(const SentAlert& alert) const {
    bool lasts = !alert.names_end;
    if (lasts)
      for_each_piece(
          *view.timeline, site.where, {alert.span.end, time + kInstant},
          [&](const sky::Spell& spell) { return lasts = is_kind_of(kind, spell.weather.kind); });
    return lasts;
  }

  // Takes the alert's spell out of `runs`, or else cancels it unless it is over.
  bool still_holds(SentAlert& alert, std::vector<Interval>& runs) const {
    if (alert.span.end <= time && !has_lasted(alert)) return false;
    const auto run = std::ranges::find(runs, std::max(alert.span.start, time), &Interval::start);
    if (run != runs.end() && (!alert.names_end || run->end == alert.span.end)) {
      alert.span.end = run->end;
      runs.erase(run);
      return true;
    }
    const bool still_comes = std::ranges::any_of(runs, [&](Interval other) {
      return other.start < alert.span.end && alert.span.start < other.end;
    });
    report(sky::EventKind::kAlertCancelled, alert,
           fmt::format("{}: {}, from {}.", still_comes ? "Changed" : "Called off", subject(),
                       hour_of(alert.span.start)));
    return false;
  }

  // Returns when the next alert is due, if that is in sight.
  GameTime run(std::vector<SentAlert>& sent) const {
    auto runs = runs_of(kind, site.ahead, time);
    for (auto alert = sent.begin(); alert != sent.end();)
      alert =
          alert->kind != kind.name() || still_holds(*alert, runs) ? alert + 1 : sent.erase(alert);
    for (const Interval run : runs) {
      if (const GameTime due = run.start > time ? due_for(run.start) : time; due > time) return due;
      sent.push_back(send(run));
    }
    return kNever;
  }
};

void Alerts::check(const View& view, std::size_t number, GameTime time, News& news) {
  Site& site = sites_[number];
  next_checks_.erase({site.next_check, number});
  while (!site.ahead.empty() && site.ahead.front().span.end <= time) site.ahead.pop_front();
  const GameTime in_sight = view.timeline->in_sight_at(time).end;
  const GameTime last = view.calendar().last_moment();
  GameTime read_until = site.ahead.empty() ? time : site.ahead.back().span.end;
  if (read_until <= in_sight) {
    // Sites are read on different hours, so that no slice has them all.
    const GameTime until = in_sight + kAlertReach + static_cast<int>(number % 48) * kHour;
    for_each_spell(*view.timeline, site.where, {read_until, std::min(until, last)},
                   [&](const sky::Spell& spell) {
                     site.ahead.push_back(spell);
                     return true;
                   });
    read_until = until;
  }
  site.next_check = time + (read_until - in_sight);
  for (const auto& [place, kinds, sent] : site.watches) {
    const std::size_t earlier = news.events.size();
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      const Check alert{view, site, *place, kinds[i], place->alerts[i].warning, time, news.events};
      site.next_check = std::min(site.next_check, alert.run(*sent));
    }
    if (news.events.size() > earlier) news.records.emplace_back(PlaceAlerts{place->id, *sent});
  }
  next_checks_.emplace(site.next_check, number);
}

GameTime Alerts::limit_slice(GameTime now) const {
  if (sites_.empty()) return kNever;
  return now + kSiteDaysPerSlice * kDay / std::ssize(sent_);
}

Alerts::News Alerts::run(const View& view, GameTime reached) {
  News news;
  while (!next_checks_.empty() && next_checks_.begin()->first <= reached) {
    const auto [time, number] = *next_checks_.begin();
    check(view, number, time, news);
  }
  return news;
}

Alerts::News Alerts::review(const View& view) {
  rules_ = view.world_revision;
  game_ms_per_second_ = warning_pace(view);
  sites_.clear();
  next_checks_.clear();
  AlertsByPlace earlier = std::exchange(sent_, {});
  const sky::Kinds& kinds = view.rules().kinds();
  const Interval future{view.now(), view.calendar().last_moment()};
  std::map<std::pair<sky::ZoneCell, sky::PlaceDetails>, std::size_t> numbers;
  for (const sky::NamedPlace& place : rules_->settings.sky.places) {
    if (place.alerts.empty()) continue;
    const sky::Zone zone = view.timeline->locate(place.location(), view.now()).value();
    const auto [number, is_new] = numbers.try_emplace(
        {view.timeline->zone_cell_at(place.pos, future), zone.details}, sites_.size());
    if (is_new)
      sites_.push_back({view.timeline->place_of(zone, future), zone.id, zone.written_id()});
    Watch watch{&place, {}, &sent_[place.id]};
    for (const sky::AlertRule& rule : place.alerts)
      watch.kinds.push_back(kinds.of(kinds.find_typed(rule.kind).value()));
    if (auto kept = earlier.extract(place.id)) *watch.sent = std::move(kept.mapped());
    std::erase_if(*watch.sent, [&](const SentAlert& alert) {
      return std::ranges::count(watch.kinds, alert.kind, &sky::Kind::name) == 0;
    });
    sites_[number->second].watches.push_back(std::move(watch));
  }
  News news;
  for (const auto& [id, sent] : earlier) news.records.emplace_back(PlaceAlerts{id, {}});
  for (std::size_t number = 0; number < sites_.size(); ++number)
    check(view, number, view.now(), news);
  return news;
}

Alerts::News Alerts::review(const View& view, const std::set<sky::ZoneId>& zones) {
  News news;
  for (std::size_t number = 0; number < sites_.size(); ++number) {
    if (!zones.contains(sites_[number].zone) && !zones.contains(sky::ZoneId::all())) continue;
    sites_[number].ahead.clear();
    check(view, number, view.now(), news);
  }
  return news;
}

Alerts::News Alerts::follow_pace(const View& view) {
  News news;
  if (std::exchange(game_ms_per_second_, warning_pace(view)) == warning_pace(view)) return news;
  for (std::size_t number = 0; number < sites_.size(); ++number)
    check(view, number, view.now(), news);
  return news;
}

Alerts::News Alerts::forget() {
  News news;
  for (auto& [id, sent] : sent_) {
    sent.clear();
    news.records.emplace_back(PlaceAlerts{id, {}});
  }
  return news;
}

}  // namespace almanac::world
