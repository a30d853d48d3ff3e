// The players who are connected: their inputs in, at the pace that the rules allow, and their
// updates out. It does no I/O and is handed its time. Owned by the world's thread.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "server/play/report.hpp"

namespace almanac::play {

// Why the world cannot be saved, if it cannot.
using StoreError = std::optional<std::string>;

class Game {
 public:
  explicit Game(world::World& world) : world_(world) {}

  // A refusal closes the line. A second session of one player replaces the first.
  void join(const std::shared_ptr<Line>& line, std::string_view name, const std::string& token_hash,
            const StoreError& error, Steady::time_point now);
  void receive(Line& line, InputNumber number, Result<Input> input, Steady::time_point now);
  void end_of_inputs(Line& line);
  void leave(Line& line);

  // False if the player is not in the game.
  bool dismiss(const world::Player& player, const Refusal& why);
  void dismiss_all(const Refusal& why);

  // Applies the inputs whose time has come, and may have the world accept a skip.
  void play(const StoreError& error, Steady::time_point now);
  void report(const sky::Pace& pace, Steady::time_point now);

  // If anyone waits for the changes so far: what to call once they have been committed, or not.
  std::function<void(const StoreError&)> take_waiter();

 private:
  Result<Done> perform(Session& session, const Input& input, Skies& skies, Steady::time_point now);
  Result<Done> say(Session& speaker, const Input& input, Skies& skies, Steady::time_point now);
  void apply_next(Session& session, Skies& skies, const StoreError& error, Steady::time_point now);
  void await_commit(Session& session);
  void close(Line& line, const std::optional<Refusal>& why);
  void wake_the_rested();
  void skip_if_all_rest(Steady::time_point now);
  int count_awake(Steady::time_point now) const;

  world::World& world_;
  std::map<const Line*, Session> sessions_;
  std::vector<std::shared_ptr<Line>> awaiting_;
  bool is_skipping_ = false;
};

}  // namespace almanac::play
