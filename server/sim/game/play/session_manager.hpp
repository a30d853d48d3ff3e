// Manages the connected players: applies their inputs at the rate that the rules allow, and sends
// their updates. It does no I/O, and the caller supplies the time. Owned by the world's thread.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "server/sim/game/play/accounts.hpp"
#include "server/sim/game/play/chat.hpp"
#include "server/sim/game/play/rest_skips.hpp"

namespace almanac::play {

// Why the world cannot be saved, if it cannot.
using StoreError = std::optional<std::string>;

// What a player is told by a world whose rules turn play off.
const Refusal& play_is_off();

class SessionManager {
 public:
  // Reads a running total of this thread's processor time.
  using CpuClock = std::function<std::chrono::nanoseconds()>;

  explicit SessionManager(
      game::Game& game, CpuClock cpu_clock = [] { return std::chrono::nanoseconds(0); })
      : game_(game), cpu_clock_(std::move(cpu_clock)) {}
  SessionManager(const SessionManager&) = delete;
  SessionManager& operator=(const SessionManager&) = delete;

  // A refusal closes the connection. A player's new session replaces their existing one.
  void join(const std::shared_ptr<PlayerConnection>& connection, const Credentials& credentials,
            const StoreError& error, Steady::time_point now);
  void receive(PlayerConnection& connection, InputNumber number, Result<Input> input,
               Steady::time_point now);
  void end_of_inputs(PlayerConnection& connection);
  void leave(PlayerConnection& connection);

  // Disconnects the player. Returns false if they are not connected.
  bool dismiss(const game::Player& player, const Refusal& why);
  void dismiss_all(const Refusal& why);

  // Each tick: applies the inputs that are due, and starts a skip if every active player is
  // resting.
  void play(const StoreError& error, Steady::time_point now);

  // Each tick: sends every player's update. What does not fit in one slice becomes prompt work.
  void report(const sky::Pace& pace, Steady::time_point now);

  // Between ticks: does both for those who have just sent an input, or had one saved, and sends
  // another slice of the updates that a tick or a join has made due.
  bool has_prompt_work() const { return !prompt_.empty() || unreported_ > 0; }
  void serve_promptly(const StoreError& error, const sky::Pace& pace, Steady::time_point now);

  // Returns a callback to run when the commit of the changes so far succeeds or fails. It is empty
  // if no session is waiting for that commit.
  std::function<void(const StoreError&)> take_waiter();

 private:
  Result<ActionResult> perform(Session& session, const Input& input, Steady::time_point now);
  std::chrono::nanoseconds apply_due(Session& session, const StoreError& error, bool is_tick,
                                     Steady::time_point now);
  void apply_next(Session& session, const StoreError& error, Steady::time_point now);
  void answer_inputs(const StoreError& error, const sky::Pace& pace, Steady::time_point now);
  void begin_reports();
  void report_a_slice(const sky::Pace& pace, Steady::time_point now);
  UpdateBuilder& builder(Steady::time_point now);
  void await_commit(Session& session);
  void close(PlayerConnection& connection, const std::optional<Refusal>& why);
  void tell_of_move(Steady::time_point now);

  game::Game& game_;
  const CpuClock cpu_clock_;
  Sessions sessions_;
  std::map<game::PlayerId, Session*> by_player_;
  SkyCache skies_{game_};
  Chat chat_{game_, sessions_, skies_};
  RestSkips rests_{game_, sessions_};
  std::optional<UpdateBuilder> builder_;  // from the last tick, unless someone has left since
  std::vector<std::shared_ptr<PlayerConnection>> awaiting_;
  std::vector<const PlayerConnection*> prompt_;      // only keys; they may have left
  const PlayerConnection* served_last_ = nullptr;    // the same
  const PlayerConnection* reported_last_ = nullptr;  // the same
  std::size_t unreported_ = 0;  // so many sessions after that one are still due an update
  std::optional<Steady::time_point> next_move_notice_;  // set during a move of the clock
  bool has_told_of_move_ = false;
};

}  // namespace almanac::play
