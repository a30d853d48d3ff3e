// Manages the connected players: applies their inputs at the rate that the rules allow, and sends
// their updates. It does no I/O, and the caller supplies the time. Owned by the world's thread.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "server/sim/play/accounts.hpp"
#include "server/sim/play/update_builder.hpp"

namespace almanac::play {

// Why the world cannot be saved, if it cannot.
using StoreError = std::optional<std::string>;

class SessionManager {
 public:
  // Reads a running total of this thread's processor time.
  using CpuClock = std::function<std::chrono::nanoseconds()>;

  explicit SessionManager(
      world::World& world, CpuClock cpu_clock = [] { return std::chrono::nanoseconds(0); })
      : world_(world), cpu_clock_(std::move(cpu_clock)) {}

  // A refusal closes the connection. A player's new session replaces their existing one.
  void join(const std::shared_ptr<PlayerConnection>& connection, const Credentials& credentials,
            const StoreError& error, Steady::time_point now);
  void receive(PlayerConnection& connection, InputNumber number, Result<Input> input,
               Steady::time_point now);
  void end_of_inputs(PlayerConnection& connection);
  void leave(PlayerConnection& connection);

  // Disconnects the player. Returns false if they are not connected.
  bool dismiss(const world::Player& player, const Refusal& why);
  void dismiss_all(const Refusal& why);

  // Applies the inputs that are due. Starts a skip if every active player is resting.
  void play(const StoreError& error, Steady::time_point now);
  void report(const sky::Pace& pace, Steady::time_point now);

  // Returns a callback to run when the commit of the changes so far succeeds or fails. It is empty
  // if no session is waiting for that commit.
  std::function<void(const StoreError&)> take_waiter();

 private:
  Result<ActionResult> perform(Session& session, const Input& input, SkyCache& skies,
                               Steady::time_point now);
  Result<ActionResult> say(Session& speaker, const Input& input, SkyCache& skies,
                           Steady::time_point now);
  void apply_next(Session& session, SkyCache& skies, const StoreError& error,
                  Steady::time_point now);
  void await_commit(Session& session);
  void close(PlayerConnection& connection, const std::optional<Refusal>& why);
  void tell_of_move(Steady::time_point now);
  void wake_the_rested();
  void skip_if_all_rest(Steady::time_point now);
  int count_awake(Steady::time_point now) const;

  world::World& world_;
  const CpuClock cpu_clock_;
  std::map<const PlayerConnection*, Session> sessions_;
  std::vector<std::shared_ptr<PlayerConnection>> awaiting_;
  bool is_skipping_ = false;
  const PlayerConnection* served_last_ = nullptr;       // only a key; it may have left
  std::optional<Steady::time_point> next_move_notice_;  // set during a move of the clock
  bool has_told_of_move_ = false;
};

}  // namespace almanac::play
