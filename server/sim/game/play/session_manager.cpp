#include "server/sim/game/play/session_manager.hpp"

#include <cmath>

#include "server/sim/game/play/actions.hpp"
#include "server/sim/game/play/prospects.hpp"
#include "server/sim/game/play/starter_goods.hpp"

namespace almanac::play {
namespace {

using namespace std::chrono_literals;

// An input that arrives late may be backdated by this much, so that network lag does not slow a
// walk.
constexpr auto kLagAllowance = 100ms;

// A client is also disconnected if a rejection leaves it with more unsent outcomes than this.
constexpr int kMostUnsentOutcomes = 2 * kMaxFlood;

// An input that takes this much processor time or more delays the player's next, so that nobody
// gets over a twentieth of the world's thread.
constexpr auto kCostlyInput = 1ms;
constexpr int kThreadShares = 20;

// For the inputs of one tick. The players who are left over come first in the next.
constexpr auto kInputBudget = 15ms;

// After an override or a skip, every player's sky and warnings are worked out afresh. Updates are
// built in slices of this length, so that commands and inputs are served between them.
constexpr auto kReportSlice = 3ms;

// Players are told of a move of the clock once it has taken this long, and then at intervals.
constexpr auto kLongMove = 1s;
constexpr auto kMoveNoticeInterval = 15s;

using Action = Result<ActionResult> (*)(const Actor&);

constexpr auto kDurableActions = std::to_array<std::pair<Verb, Action>>({
    {Verb::kDrink, drink},
    {Verb::kEat, eat},
    {Verb::kForage, forage},
    {Verb::kGather, gather},
    {Verb::kPlant, plant},
    {Verb::kHarvest, harvest},
    {Verb::kCover, cover},
    {Verb::kWater, water},
    {Verb::kBrace, brace},
    {Verb::kLightFire, light_fire},
    {Verb::kFound, found},
    {Verb::kBuild, build},
    {Verb::kClear, clear},
    {Verb::kStore, store},
    {Verb::kInvite, invite},
    {Verb::kJoin, join_settlement},
    {Verb::kLeave, leave_settlement},
    {Verb::kExpel, expel},
    {Verb::kHandOver, hand_over},
    {Verb::kGive, give},
});

// Returns the action for a verb that changes stored state, and null for any other verb.
Action durable_action(Verb verb) {
  for (const auto& [each, action] : kDurableActions) {
    if (each == verb) return action;
  }
  return is_order(verb) ? steer : nullptr;
}

bool is_talk(Verb verb) { return verb == Verb::kSay || verb == Verb::kShout || verb == Verb::kWho; }

// These wait for a tick, which alone starts a skip, so that one update has the result and the
// waking.
bool is_rest(Verb verb) {
  return verb == Verb::kSleep || verb == Verb::kWait || verb == Verb::kWaitForWeather;
}

Refusal cannot_save(const std::string& error) {
  return {Reason::kStoreFailing, fmt::format("The world cannot be saved just now ({}).", error)};
}

Outcome refused(InputNumber number, const Refusal& refusal) {
  const bool is_sentence = refusal.message.ends_with('.');
  return {number, refusal.reason,
          is_sentence ? refusal.message : text::capitalize(refusal.message) + "."};
}

}  // namespace

const Refusal& play_is_off() {
  static const Refusal kRefusal{Reason::kPlayIsOff,
                                "this world is only for watching: its rules turn play off"};
  return kRefusal;
}

void SessionManager::join(const std::shared_ptr<PlayerConnection>& connection,
                          const Credentials& credentials, const StoreError& error,
                          Steady::time_point now) {
  const game::Player* known = game_.roster().find(credentials.name);
  const bool claims = known == nullptr || known->token_hash.empty();
  if (claims && error) return connection->close(cannot_save(*error));
  const world::View& view = game_.view();
  const Absence absence =
      known != nullptr && known->last_played
          ? Absence{view.utc() - known->last_seen, view.now() - *known->last_played}
          : Absence();
  const auto player = sign_in(game_, credentials);
  if (!player) return connection->close(player.error());

  dismiss(**player, {Reason::kReplaced, "you have joined from somewhere else"});
  game_.enter(**player);
  Session& session = sessions_[connection.get()];
  session.connection = connection;
  session.player = *player;
  session.settlement_feed.set_absence(absence);
  if (absence.game > GameDuration(0)) {
    for (auto& loss : crops_lost_since(game_, **player, view.now() - absence.game))
      session.tell({.text = std::move(loss)});
  }
  by_player_[session.player->id] = &session;
  session.free_at = session.active_at = now;
  claims ? await_commit(session) : begin_reports();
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
  prompt_.push_back(&connection);
  if (input) return session.queue.push_back(std::move(*input));

  session.outcomes.push_back(refused(number, input.error()));
  if (!session.rejections.spend(1, now) || std::ssize(session.outcomes) > kMostUnsentOutcomes) {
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
  game_.leave(*found->second.player);
  by_player_.erase(found->second.player->id);
  builder_.reset();
  sessions_.erase(found);
}

bool SessionManager::dismiss(const game::Player& player, const Refusal& why) {
  const auto found = by_player_.find(player.id);
  if (found == by_player_.end()) return false;
  close(*found->second->connection, why);
  return true;
}

void SessionManager::dismiss_all(const Refusal& why) {
  while (!sessions_.empty()) close(*sessions_.begin()->second.connection, why);
}

void SessionManager::play(const StoreError& error, Steady::time_point now) {
  if (!game_.settings().play.enabled) dismiss_all(play_is_off());
  for (const game::PlayerId id : game_.take_struck()) {
    if (const auto struck = by_player_.find(id); struck != by_player_.end())
      struck->second->tell({.text = "Lightning strikes you! All your strength is gone."});
  }
  tell_of_move(now);
  const bool is_moving = game_.view().clock.move.has_value();
  if (!is_moving) rests_.wake_the_rested();
  std::chrono::nanoseconds spent{0};
  auto next = sessions_.upper_bound(served_last_);
  for (std::size_t left = sessions_.size(); left > 0 && spent < kInputBudget; --left, ++next) {
    if (next == sessions_.end()) next = sessions_.begin();
    served_last_ = next->first;
    spent += apply_due(next->second, error, true, now);
  }
  if (!error && !is_moving) rests_.skip_if_all_rest(now);
}

// Returns the processor time that they took.
std::chrono::nanoseconds SessionManager::apply_due(Session& session, const StoreError& error,
                                                   bool is_tick, Steady::time_point now) {
  std::chrono::nanoseconds spent{0};
  while (!session.queue.empty() && session.awaited_commits == 0 && session.free_at <= now &&
         std::ssize(session.outcomes) < kMaxFlood) {
    const Verb verb = session.queue.front().verb;
    if ((game_.view().clock.move && !is_talk(verb)) || (!is_tick && is_rest(verb))) break;
    const auto start = cpu_clock_();
    apply_next(session, error, now);
    const auto cost = cpu_clock_() - start;
    spent += cost;
    session.connection->charge(cost);
    if (cost >= kCostlyInput)
      session.free_at = std::max(session.free_at, now + kThreadShares * cost);
  }
  return spent;
}

void SessionManager::begin_reports() {
  builder_.reset();
  unreported_ = sessions_.size();
}

void SessionManager::report(const sky::Pace& pace, Steady::time_point now) {
  begin_reports();
  report_a_slice(pace, now);
  if (unreported_ == 0) prompt_.clear();
}

void SessionManager::report_a_slice(const sky::Pace& pace, Steady::time_point now) {
  // Send nothing during a short rest skip, so that players get its result and their waking in one
  // update.
  if (rests_.is_skipping() && !has_told_of_move_) unreported_ = 0;
  unreported_ = std::min(unreported_, sessions_.size());
  if (unreported_ == 0) return;
  const auto start = cpu_clock_();
  std::vector<PlayerConnection*> finished;
  auto next = sessions_.upper_bound(reported_last_);
  for (bool has_time = true; has_time && unreported_ > 0; --unreported_, ++next) {
    if (next == sessions_.end()) next = sessions_.begin();
    reported_last_ = next->first;
    Session& session = next->second;
    if (!session.can_be_sent_to()) continue;
    if (builder(now).report(session, pace, now)) has_time = cpu_clock_() - start < kReportSlice;
    if (session.is_leaving && session.queue.empty()) finished.push_back(session.connection.get());
  }
  for (PlayerConnection* connection : finished) close(*connection, std::nullopt);
}

UpdateBuilder& SessionManager::builder(Steady::time_point now) {
  return builder_ ? *builder_ : builder_.emplace(game_, skies_, sessions_, now);
}

void SessionManager::serve_promptly(const StoreError& error, const sky::Pace& pace,
                                    Steady::time_point now) {
  answer_inputs(error, pace, now);
  report_a_slice(pace, now);
}

void SessionManager::answer_inputs(const StoreError& error, const sky::Pace& pace,
                                   Steady::time_point now) {
  const auto due = std::exchange(prompt_, {});
  if (game_.view().clock.move || rests_.is_skipping()) return;
  std::chrono::nanoseconds spent{0};
  for (auto each = due.begin(); each != due.end() && spent < kInputBudget; ++each) {
    const auto found = sessions_.find(*each);
    if (found == sessions_.end()) continue;
    Session& session = found->second;
    spent += apply_due(session, error, false, now);
    if (session.outcomes.empty() || !session.can_be_sent_to()) continue;
    builder(now).report(session, pace, now);
  }
}

std::function<void(const StoreError&)> SessionManager::take_waiter() {
  if (awaiting_.empty()) return {};
  return [this, connections = std::exchange(awaiting_, {})](const StoreError& error) {
    for (const auto& connection : connections) {
      const auto found = sessions_.find(connection.get());
      if (found == sessions_.end()) continue;
      Session& session = found->second;
      --session.awaited_commits;
      session.last_sky ? prompt_.push_back(connection.get()) : begin_reports();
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

void SessionManager::apply_next(Session& session, const StoreError& error, Steady::time_point now) {
  const Input input = std::move(session.queue.front());
  session.queue.pop_front();
  session.applied = input.number;
  if (input.verb != Verb::kWho) session.active_at = now;
  if (input.verb == Verb::kIdle)
    session.active_at -= std::chrono::seconds(game_of(game_.view().settings()).play.idle_seconds);
  const bool is_durable = durable_action(input.verb) != nullptr;
  const auto done =
      is_durable && error ? tl::unexpected(cannot_save(*error)) : perform(session, input, now);
  if (!done) return session.outcomes.push_back(refused(input.number, done.error()));

  session.free_at = std::max(session.free_at, now - kLagAllowance) + done->takes;
  Outcome outcome{input.number, std::nullopt, done->text, done->unfinished};
  if (is_durable || input.verb == Verb::kStep) session.rest.reset();
  if (!is_durable) return session.outcomes.push_back(std::move(outcome));
  game_.save(*session.player);
  session.unsaved = std::move(outcome);
  await_commit(session);
  for (const auto& [to, news] : done->notices) {
    const auto hearer = by_player_.find(to);
    if (hearer == by_player_.end()) continue;
    hearer->second->tell({.text = news});
    await_commit(*hearer->second);
  }
}

Result<ActionResult> SessionManager::perform(Session& session, const Input& input,
                                             Steady::time_point now) {
  if (input.verb == Verb::kWho) return chat_.who(session, input);
  if (is_talk(input.verb)) return chat_.speak(session, input, now);
  // An invitation interrupts someone anywhere in the world, as a shout does.
  if (input.verb == Verb::kInvite && !session.lines.spend(1, now))
    return refuse(Reason::kTooFast, "You are inviting too fast. Take a breath.");
  const Actor actor{game_,
                    *session.player,
                    skies_.at(session.player->position),
                    input,
                    session.settlement_feed.order_target(game_, *session.player),
                    session.prospects.forecast_hours};
  if (const Action action = durable_action(input.verb)) {
    const terrain::Goods pack_before = actor.player.pack;
    auto done = action(actor);
    const bool hands_over = input.verb == Verb::kGive || input.verb == Verb::kStore;
    if (!hands_over) use_starter_goods(actor.player, pack_before);
    return done;
  }
  if (input.verb == Verb::kStep) return step(actor);
  if (is_rest(input.verb)) return rests_.begin_rest(session, actor, now);
  if (input.verb == Verb::kWake) session.rest.reset();
  session.wants_sky = true;
  if (input.verb == Verb::kLook) {
    const TilePos at = input.target.value_or(actor.player.position);
    const bool is_known =
        is_on(game_.map(), at) && (plot_of(at) == actor.order_target ||
                                   is_within(at, actor.player.position, session.last.self.sight));
    session.wants_sowings = is_known ? at : actor.player.position;
  }
  return ActionResult{.takes = 0ms};
}

void SessionManager::await_commit(Session& session) {
  ++session.awaited_commits;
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
  if (!game_.view().clock.move) {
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
        std::floor(100 * game_.view().move_progress)));
  }
}

}  // namespace almanac::play
