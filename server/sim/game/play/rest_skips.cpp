#include "server/sim/game/play/rest_skips.hpp"

#include "server/sim/game/play/prospects.hpp"
#include "server/sim/game/play/warning_text.hpp"
#include "server/sim/game/state/survival.hpp"
#include "server/sim/sky/real_starts.hpp"
#include "shared/base/text/integer.hpp"

namespace almanac::play {
namespace {

constexpr std::chrono::hours kAllowancePeriod{1};

// How long a player who has left still has a stake in the calendar.
constexpr std::chrono::days kRecent{14};

constexpr std::size_t kMostNamed = 3;

}  // namespace

int count_awake(const Sessions& sessions, const world::View& view, Steady::time_point now) {
  const std::chrono::seconds idle_after(game_of(view.settings()).play.idle_seconds);
  return static_cast<int>(std::ranges::count_if(sessions, [&](const auto& each) {
    return !each.second.rest && now - each.second.active_at < idle_after;
  }));
}

Result<ActionResult> RestSkips::begin_rest(Session& session, const Actor& actor,
                                           Steady::time_point now) {
  const auto rest = plan_rest(actor);
  if (!rest) return pass_on(rest);
  const world::View& view = game_.view();
  const bool awaits_warning =
      text::trim(actor.input.text) == "warning" && rest->kind == Rest::kWaiting;
  if (const auto clear = awaits_warning ? check_no_warning_is_due(session) : Result<void>(); !clear)
    return pass_on(clear);
  const auto earlier = std::exchange(session.rest, *rest);
  const bool is_held_up = count_awake(sessions_, view, now) > 0;
  if (!is_held_up && leaves_anyone_out()) {
    if (const auto allowed =
            check_allowance(short_of_warnings(earliest_end()).time - view.now(), now);
        !allowed) {
      session.rest = earlier;
      return pass_on(allowed);
    }
  }
  session.player->deeds[Deed::kRested] = true;
  const auto* verb = rest->kind == Rest::kAsleep ? "sleep" : "wait";
  if (is_held_up && !earlier && notices_.spend(1, now)) {
    const auto wish =
        fmt::format("{} wants to {}. Time skips when everyone rests.", session.player->name, verb);
    for (auto& [connection, other] : sessions_) {
      if (!other.rest) other.tell({.text = wish});
    }
  }
  const auto* held_up = is_held_up ? " Time skips when the others rest too." : "";
  if (awaits_warning)
    return ActionResult{fmt::format("You wait for the next warning, or for a day.{}", held_up)};
  if (rest->under) return ActionResult{fmt::format("You wait for the weather to turn.{}", held_up)};
  return ActionResult{fmt::format("You {} until {}.{}", verb,
                                  sky::format_time_of_day(into(rest->until, kDay)), held_up)};
}

// Waiting passes a warning that is upon the player only once they have been stopped for it.
Result<void> RestSkips::check_no_warning_is_due(Session& session) const {
  const GameTime now = game_.view().now();
  const GameTime last_stop = std::exchange(session.stopped_at, now);
  const game::Player& player = *session.player;
  for (const Threat& warning :
       prospects_of(game_, player, session.settlement_feed.homes(game_, player)).warnings) {
    if (const GameTime due = warning.time - kTimeToAct; due <= now && due > last_stop)
      return refuse(Reason::kNotNeeded, "{} Wait again to let that happen.", warning.text);
  }
  return {};
}

GameTime RestSkips::earliest_end() const {
  GameTime earliest = kNever;
  for (const auto& [connection, session] : sessions_) {
    if (session.rest)
      earliest = std::min(earliest, end_of(*session.rest, game_.view(), session.player->position));
  }
  return earliest;
}

// A player who rests has seen their own warnings, and may sleep through one that is upon them. An
// idle one has not, and no skip goes beyond what they could have been warned of.
RestSkips::Stop RestSkips::short_of_warnings(GameTime end) const {
  Stop stop{end};
  if (!has_stakes(game_.settings())) return stop;
  const GameTime now = game_.view().now();
  for (auto& [connection, session] : sessions_) {
    const game::Player& player = *session.player;
    const auto homes = session.settlement_feed.homes(game_, player);
    Prospects ahead = prospects_of(game_, player, homes);
    for (const terrain::PlotId home : homes)
      std::ranges::copy_if(game_.settlement_sims().foresight_on(home).harms,
                           std::back_inserter(ahead.warnings),
                           [](const Threat& harm) { return harm.count == 0; });
    const GameTime unforeseen = now + std::max(ahead.forecast_hours * kHour - kTimeToAct, kHour);
    if (unforeseen < stop.time)
      stop = {unforeseen, "Time skips no further than the forecast goes."};
    for (const Threat& warning : ahead.warnings) {
      const GameTime last = warning.time - kTimeToAct;
      if (last >= stop.time || (session.rest && last <= now)) continue;
      stop = {std::max(last, now),
              session.rest && sessions_.size() == 1
                  ? fmt::format("You are roused by a warning of {} {}.", name_of_threat(warning),
                                when(warning.time, std::max(last, now)))
                  : fmt::format("Time skips no further, because {} has a warning {}.", player.name,
                                when(warning.time, std::max(last, now)))};
    }
  }
  return stop;
}

void RestSkips::skip_if_all_rest(Steady::time_point now) {
  const world::View& view = game_.view();
  if (!game_.lets_players_skip() || count_awake(sessions_, view, now) > 0) return;
  const GameTime wanted = earliest_end();
  if (wanted == kNever || wanted <= view.now()) return;
  const auto [earliest, why] = short_of_warnings(wanted);
  const GameDuration length = earliest - view.now();
  const auto rouse = [&](const std::string& news) {
    for (auto& [connection, session] : sessions_) {
      if (std::exchange(session.rest, {})) session.tell({.text = news});
    }
  };
  if (length <= GameDuration(0)) return rouse(why);
  cut_short_by_ = why;
  if (leaves_anyone_out()) {
    if (const auto allowed = check_allowance(length, now); !allowed)
      return rouse(allowed.error().message);
    unshared_.emplace_back(now, length);
  }
  tell_of_skip(length);
  for (auto& [connection, session] : sessions_) {
    if (!session.rest || game_of(view.settings()).play.rest_drain == sky::Micro()) continue;
    rest_through(view, *session.player, game_.land(), game_.moment(), {view.now(), earliest});
    game_.save(*session.player);
  }
  postpone_real_starts(game_.world(), earliest);
  game_.world().accept({world::MoveKind::kSkip, earliest});
  is_skipping_ = true;
}

// Whether a skip would pass over someone who is idle, or has played lately and is away from a
// settlement that does not rest.
bool RestSkips::leaves_anyone_out() const {
  if (std::ranges::any_of(sessions_, [](const auto& each) { return !each.second.rest; }))
    return true;
  if (game_.settings().settlement.rests_after_hours > 0) return false;
  const game::Roster& roster = game_.roster();
  return std::ranges::any_of(roster.all(), [&](const auto& each) {
    return !each.second.banned && game_.view().utc() - each.second.last_seen < kRecent &&
           !roster.present().contains(each.first);
  });
}

Result<void> RestSkips::check_allowance(GameDuration length, Steady::time_point now) {
  while (!unshared_.empty() && now - unshared_.front().first >= kAllowancePeriod)
    unshared_.pop_front();
  const int days = game_.settings().play.skip_days_per_hour;
  GameDuration excess = length - days * kDay;
  for (const auto& skip : unshared_) excess += skip.second;
  if (days == 0 || excess <= GameDuration(0)) return {};
  std::string remedy = "Wait for less.";
  for (const auto& [began, skipped] : unshared_) {
    excess -= skipped;
    if (excess > GameDuration(0)) continue;
    const auto minutes =
        std::chrono::ceil<std::chrono::minutes>(began + kAllowancePeriod - now).count();
    remedy = fmt::format("This rest can skip in {}.", text::count_of(minutes, "minute"));
    break;
  }
  return refuse(Reason::kTooFast,
                "While other players are away or idle, time skips at most {} in a real hour. {}",
                text::count_of(days, "day"), remedy);
}

void RestSkips::tell_of_skip(GameDuration length) {
  std::vector<std::string> names;
  for (const auto& [connection, session] : sessions_) {
    if (session.rest) names.push_back(session.player->name);
  }
  std::ranges::sort(names);
  const std::size_t count = names.size();
  if (count > kMostNamed + 1) {
    names.resize(kMostNamed);
    names.push_back(fmt::format("{} others", count - kMostNamed));
  }
  const auto news = fmt::format("{} rested, so time skips {}.", text::list(names),
                                sky::format_rough_duration(length));
  for (auto& [connection, session] : sessions_) {
    if (count > 1 || !session.rest) session.tell({.text = news});
  }
}

// A rest skip wakes everyone, even players whose rest had longer to run, so it never leads to a
// second skip.
void RestSkips::wake_the_rested() {
  const bool has_skipped = std::exchange(is_skipping_, false);
  for (auto& [connection, session] : sessions_) {
    if (!session.rest) continue;
    const bool is_over =
        end_of(*session.rest, game_.view(), session.player->position) <= game_.view().now();
    if (!has_skipped && !is_over) continue;
    if (session.rest->kind == Rest::kAsleep && is_over) {
      session.player->stamina = game::Need();
      session.tell({.text = "You wake, rested."});
    } else if (!is_over) {
      session.stopped_at = game_.view().now();
      session.tell({.text = cut_short_by_.empty()
                                ? "You are up early: another player's rest has ended."
                                : cut_short_by_});
    } else if (session.rest->under &&
               is_unchanged(*session.rest, game_.view(), session.player->position)) {
      session.tell({.text = "You give up waiting: in three days the weather has not turned."});
    }
    session.rest.reset();
  }
}

}  // namespace almanac::play
