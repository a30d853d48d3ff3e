// Skips the clock when every active player rests, and tells the others who asked for it. Owned by
// the world's thread.
#pragma once

#include "server/sim/game/play/session.hpp"

namespace almanac::play {

// Those who are not resting, and have acted lately.
int count_awake(const Sessions& sessions, const world::View& view, Steady::time_point now);

class RestSkips {
 public:
  RestSkips(game::Game& game, Sessions& sessions) : game_(game), sessions_(sessions) {}

  Result<ActionResult> begin_rest(Session& session, const Actor& actor, Steady::time_point now);
  void skip_if_all_rest(Steady::time_point now);

  // Ends the rests that are over.
  void wake_the_rested();

  // From the start of a skip until the players have been woken from it.
  bool is_skipping() const { return is_skipping_; }

 private:
  struct Stop {
    GameTime time;
    std::string why;  // empty unless it is sooner than was wanted
  };

  Result<void> check_no_warning_is_due(Session& session) const;
  GameTime earliest_end() const;
  Stop short_of_warnings(GameTime end) const;
  bool leaves_anyone_out() const;
  Result<void> check_allowance(GameDuration length, Steady::time_point now);
  void tell_of_skip(GameDuration length);

  game::Game& game_;
  Sessions& sessions_;
  bool is_skipping_ = false;
  std::string cut_short_by_;
  std::deque<std::pair<Steady::time_point, GameDuration>> unshared_;  // the last hour's such skips
  Allowance notices_{5, std::chrono::seconds(5)};                     // that someone wants to rest
};

}  // namespace almanac::play
