#include "server/sim/play/session_manager.hpp"

#include <cmath>
#include "server/sim/play/actions.hpp"
#include "server/sim/play/senses.hpp"
#include "server/sim/world/real_starts.hpp"

namespace almanac::play {
namespace {

using namespace std::chrono_literals;

// An input that arrives late may be backdated by this much, so that network lag does not slow a
// walk.
constexpr auto kLagAllowance = 100ms;

// The chat rate limit: a burst of five messages, then one every two seconds.
constexpr auto kLineTime = 2s;
constexpr auto kLineBurst = 5 * kLineTime;

// The flood limit: a burst of 100 rejected inputs, then ten a second. A client is disconnected if
// it exceeds that, or if a rejection leaves it with more than 200 unsent outcomes.
constexpr auto kFloodCost = 100ms;
constexpr std::size_t kMaxFlood = 100;

// An input that takes this much processor time or more delays the player's next, so that nobody
// gets over a twentieth of the world's thread.
constexpr auto kCostlyInput = 1ms;
constexpr int kThreadShares = 20;

// For the inputs of one tick. The players who are left over come first in the next.
constexpr auto kInputBudget = 15ms;

// Players are told of a move of the clock once it has taken this long, and then at intervals.
constexpr auto kLongMove = 1s;
constexpr auto kMoveNoticeInterval = 15s;

using Action = Result<ActionResult> (*)(const Actor&);

// Returns the action for a verb that changes stored state, and null for any other verb.
Action durable_action(Verb verb) {
  switch (verb) {
    case Verb::kDrink:
      return drink;
    case Verb::kEat:
      return eat;
    case Verb::kForage:
      return forage;
    case Verb::kGather:
      return gather;
    case Verb::kPlant:
      return plant;
    case Verb::kHarvest:
      return harvest;
    case Verb::kLightFire:
      return light_fire;
    case Verb::kFound:
      return found;
    case Verb::kBuild:
      return build;
    case Verb::kClear:
      return clear;
    case Verb::kStore:
      return store;
    default:
      return is_order(verb) ? steer : nullptr;
  }
}

Refusal cannot_save(const std::string& error) {
  return {Reason::kStoreFailing, fmt::format("The world cannot be saved just now ({}).", error)};
}

Outcome refused(InputNumber number, const Refusal& refusal) {
  const bool is_sentence = refusal.message.ends_with('.');
  return {number, refusal.reason,
          is_sentence ? refusal.message : text::capitalize(refusal.message) + "."};
}

const Refusal& play_is_off() {
  static const Refusal kRefusal{Reason::kPlayIsOff,
                                "this world is only for watching: its rules turn play off"};
  return kRefusal;
}

}  // namespace

void SessionManager::join(const std::shared_ptr<PlayerConnection>& connection,
                          const Credentials& credentials, const StoreError& error,
                          Steady::time_point now) {
  if (!world_.view().settings().play.enabled) return connection->close(play_is_off());
  const world::Player* known = world_.roster().find(credentials.name);
  const bool claims = known == nullptr || known->token_hash.empty();
  if (claims && error) return connection->close(cannot_save(*error));
  const auto player = sign_in(world_, credentials);
  if (!player) return connection->close(player.error());

  dismiss(**player, {Reason::kReplaced, "you have joined from somewhere else"});
  world_.enter(**player);
  Session& session = sessions_[connection.get()];
  session.connection = connection;
  session.player = *player;
  session.free_at = session.active_at = now;
  if (claims) await_commit(session);
}

void SessionManager::receive(PlayerConnection& connection, InputNumber number, Result<Input> input,
                             Steady::time_point now) {
  const auto found = sessions_.find(&connection);
  if (found == sessions_.end()) return;
  Session& session = found->second;
  if (number <= session.last_received) {
    input = refuse(Reason::kBadArgument, "Each input needs a higher number than the one before.");
  } else if (input && session.queue.size() >= kMaxQueuedInputs) {
    input = refuse(Reason::kTooFast, "Too fast: at most {} inputs can wait.", kMaxQueuedInputs);
  }
  session.last_received = std::max(session.last_received, number);
  if (input) return session.queue.push_back(std::move(*input));

  session.outcomes.push_back(refused(number, input.error()));
  session.flood_allowance_full_at = std::max(session.flood_allowance_full_at, now) + kFloodCost;
  if (session.flood_allowance_full_at - now > kMaxFlood * kFloodCost ||
      session.outcomes.size() > 2 * kMaxFlood) {
    close(connection,
          Refusal{Reason::kTooFast,
                  "too many inputs were refused; send each when the last has been applied"});
  }
}

void SessionManager::end_of_inputs(PlayerConnection& connection) {
  if (const auto found = sessions_.find(&connection); found != sessions_.end())
    found->second.is_leaving = true;
}

void SessionManager::leave(PlayerConnection& connection) {
  const auto found = sessions_.find(&connection);
  if (found == sessions_.end()) return;
  world_.leave(*found->second.player);
  sessions_.erase(found);
}

bool SessionManager::dismiss(const world::Player& player, const Refusal& why) {
  const auto found =
      std::ranges::find(sessions_, &player, [](const auto& each) { return each.second.player; });
  if (found == sessions_.end()) return false;
  close(*found->second.connection, why);
  return true;
}

void SessionManager::dismiss_all(const Refusal& why) {
  while (!sessions_.empty()) close(*sessions_.begin()->second.connection, why);
}

void SessionManager::play(const StoreError& error, Steady::time_point now) {
  if (!world_.view().settings().play.enabled) dismiss_all(play_is_off());
  const auto struck = world_.take_struck();
  for (auto& [connection, session] : sessions_) {
    if (std::ranges::find(struck, session.player->id) != struck.end()) {
      session.tell({.text = "Lightning strikes you! All your strength is gone."});
    }
  }
  tell_of_move(now);
  const bool is_moving = world_.view().clock.move.has_value();
  if (!is_moving) wake_the_rested();
  SkyCache skies(world_.view());
  std::chrono::nanoseconds spent{0};
  auto next = sessions_.upper_bound(served_last_);
  for (std::size_t left = sessions_.size(); left > 0 && spent < kInputBudget; --left, ++next) {
    if (next == sessions_.end()) next = sessions_.begin();
    Session& session = next->second;
    served_last_ = next->first;
    while (!session.queue.empty() && !session.awaits_commit && session.free_at <= now &&
           session.outcomes.size() < kMaxFlood &&
           (!is_moving || session.queue.front().verb == Verb::kSay)) {
      const auto start = cpu_clock_();
      apply_next(session, skies, error, now);
      const auto cost = cpu_clock_() - start;
      spent += cost;
      session.connection->charge(cost);
      if (cost >= kCostlyInput)
        session.free_at = std::max(session.free_at, now + kThreadShares * cost);
    }
  }
  if (!error && !is_moving) skip_if_all_rest(now);
}

void SessionManager::report(const sky::Pace& pace, Steady::time_point now) {
  // Send nothing during a short rest skip, so that players get its result and their waking in one
  // update.
  if (is_skipping_ && !has_told_of_move_) return;
  std::vector<const Session*> everyone;
  everyone.reserve(sessions_.size());
  for (const auto& [connection, session] : sessions_) everyone.push_back(&session);
  SkyCache skies(world_.view());
  UpdateBuilder builder(world_, skies, pace, std::move(everyone), count_awake(now));
  std::vector<PlayerConnection*> finished;
  for (auto& [connection, session] : sessions_) {
    if (session.awaits_commit || !connection->is_ready()) continue;
    builder.report(session, now);
    if (session.is_leaving && session.queue.empty()) finished.push_back(session.connection.get());
  }
  for (PlayerConnection* connection : finished) close(*connection, std::nullopt);
}

std::function<void(const StoreError&)> SessionManager::take_waiter() {
  if (awaiting_.empty()) return {};
  return [this, connections = std::exchange(awaiting_, {})](const StoreError& error) {
    for (const auto& connection : connections) {
      const auto found = sessions_.find(connection.get());
      if (found == sessions_.end()) continue;
      Session& session = found->second;
      session.awaits_commit = false;
      auto outcome = std::exchange(session.unsaved, {});
      if (outcome && error)
        outcome =
            refused(outcome->number,
                    {Reason::kOutcomeUnknown,
                     "It is done, but the world cannot be saved just now, so it may not last."});
      if (outcome) session.outcomes.push_back(std::move(*outcome));
    }
  };
}

void SessionManager::apply_next(Session& session, SkyCache& skies, const StoreError& error,
                                Steady::time_point now) {
  const Input input = std::move(session.queue.front());
  session.queue.pop_front();
  session.applied = input.number;
  session.active_at = now;
  const bool is_durable = durable_action(input.verb) != nullptr;
  const auto done = is_durable && error ? tl::unexpected(cannot_save(*error))
                                        : perform(session, input, skies, now);
  if (!done) return session.outcomes.push_back(refused(input.number, done.error()));

  session.free_at = std::max(session.free_at, now - kLagAllowance) + done->takes;
  Outcome outcome{input.number, std::nullopt, done->text, done->unfinished};
  if (is_durable || input.verb == Verb::kStep) session.rest.reset();
  if (!is_durable) return session.outcomes.push_back(std::move(outcome));
  world_.save(*session.player);
  session.unsaved = std::move(outcome);
  await_commit(session);
}

Result<ActionResult> SessionManager::perform(Session& session, const Input& input, SkyCache& skies,
                                             Steady::time_point now) {
  const Actor actor{world_, *session.player, skies.at(session.player->position), input,
                    session.settlement_feed.order_target(world_.view(), *session.player)};
  if (const Action action = durable_action(input.verb)) return action(actor);
  if (input.verb == Verb::kStep) return step(actor);
  if (input.verb == Verb::kSay) return say(session, input, skies, now);
  if (input.verb == Verb::kWake) session.rest.reset();
  if (input.verb == Verb::kWake || input.verb == Verb::kLook) {
    session.wants_sky = true;
    return ActionResult{.takes = 0ms};
  }
  const auto rest = plan_rest(actor);
  if (!rest) return pass_on(rest);
  session.rest = *rest;
  session.player->deeds[Deed::kRested] = true;
  const auto* held_up = count_awake(now) > 0 ? " Time skips when the others rest too." : "";
  if (rest->under) return ActionResult{fmt::format("You wait for the weather to turn.{}", held_up)};
  return ActionResult{fmt::format("You {} until {}.{}",
                                  rest->kind == Rest::kAsleep ? "sleep" : "wait",
                                  sky::format_time_of_day(into(rest->until, kDay)), held_up)};
}

Result<ActionResult> SessionManager::say(Session& speaker, const Input& input, SkyCache& skies,
                                         Steady::time_point now) {
  const auto words = text::clean_line("a line of chat", input.text, text::kMaxLineLength);
  if (!words) return pass_on(words);
  const auto quiet_until = std::max(speaker.quiet_until, now) + kLineTime;
  if (quiet_until - now > kLineBurst)
    return refuse(Reason::kTooFast, "You are talking too fast. Take a breath.");
  speaker.quiet_until = quiet_until;

  const auto earshot = [&](Session& session) {
    const std::tuple wanted{session.player->position, world_.sky_version()};
    if (std::exchange(session.earshot_for, wanted) != wanted)
      session.earshot =
          earshot_of(skies.at(session.player->position), world_.view().settings().play);
    return session.earshot;
  };
  const TilePos from = speaker.player->position;
  const int reach = earshot(speaker);
  int listeners = 0;
  for (auto& [connection, listener] : sessions_) {
    const TilePos to = listener.player->position;
    if (!is_within(from, to, reach) || !is_within(from, to, earshot(listener))) continue;
    listener.tell({speaker.player->name, *words});
    ++listeners;
  }
  return ActionResult{listeners > 1 ? "" : "Nobody is within earshot.", 0ms};
}

void SessionManager::await_commit(Session& session) {
  session.awaits_commit = true;
  awaiting_.push_back(session.connection);
}

void SessionManager::close(PlayerConnection& connection, const std::optional<Refusal>& why) {
  connection.close(why);
  leave(connection);
}

void SessionManager::tell_of_move(Steady::time_point now) {
  const auto tell_all = [&](const std::string& news) {
    for (auto& [connection, session] : sessions_) session.tell({.text = news});
  };
  if (!world_.view().clock.move) {
    next_move_notice_.reset();
    if (std::exchange(has_told_of_move_, false))
      tell_all("The clock has arrived, and you can act again.");
  } else if (!next_move_notice_) {
    next_move_notice_ = now + kLongMove;
  } else if (now >= *next_move_notice_) {
    next_move_notice_ = now + kMoveNoticeInterval;
    has_told_of_move_ = true;
    tell_all(fmt::format(
        "The world's clock is being moved ({:.0f}% done). You can only talk until it arrives.",
        std::floor(100 * world_.view().move_progress)));
  }
}

// Ends the rests that are over. A rest skip wakes everyone, even players whose rest had longer to
// run, so it never leads to a second skip.
void SessionManager::wake_the_rested() {
  const bool has_skipped = std::exchange(is_skipping_, false);
  for (auto& [connection, session] : sessions_) {
    if (!session.rest) continue;
    const bool is_over =
        end_of(*session.rest, world_.view(), session.player->position) <= world_.view().now();
    if (!has_skipped && !is_over) continue;
    if (session.rest->kind == Rest::kAsleep && is_over) {
      session.player->stamina = world::Need();
      session.tell({.text = "You wake, rested."});
    } else if (!is_over) {
      session.tell({.text = "You are up early: another player's rest has ended."});
    } else if (session.rest->under &&
               is_unchanged(*session.rest, world_.view(), session.player->position)) {
      session.tell({.text = "You give up waiting: in three days the weather has not turned."});
    }
    session.rest.reset();
  }
}

void SessionManager::skip_if_all_rest(Steady::time_point now) {
  const world::View& view = world_.view();
  if (!view.lets_players_skip() || count_awake(now) > 0) return;
  GameTime earliest = kNever;
  for (const auto& [connection, session] : sessions_) {
    if (session.rest)
      earliest = std::min(earliest, end_of(*session.rest, view, session.player->position));
  }
  if (earliest == kNever || earliest <= view.now()) return;
  postpone_real_starts(world_, earliest);
  world_.accept({world::MoveKind::kSkip, earliest});
  is_skipping_ = true;
}

int SessionManager::count_awake(Steady::time_point now) const {
  const std::chrono::seconds idle_after(world_.view().settings().play.idle_seconds);
  return static_cast<int>(std::ranges::count_if(sessions_, [&](const auto& each) {
    return !each.second.rest && now - each.second.active_at < idle_after;
  }));
}

}  // namespace almanac::play
