// Talking to other players, and finding them. Owned by the world's thread.
#pragma once

#include "server/sim/game/play/update_builder.hpp"

namespace almanac::play {

class Chat {
 public:
  Chat(game::Game& game, Sessions& sessions, SkyCache& skies)
      : game_(game), sessions_(sessions), skies_(skies) {}

  // For both saying and shouting.
  Result<ActionResult> speak(Session& speaker, const Input& input, Steady::time_point now);
  Result<ActionResult> who(Session& asker, const Input& input);

 private:
  int earshot(Session& session);

  game::Game& game_;
  Sessions& sessions_;
  SkyCache& skies_;
  Allowance shouts_{10, std::chrono::milliseconds(500)};  // everyone's, since each goes to everyone
};

}  // namespace almanac::play
