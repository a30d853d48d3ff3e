// Talking to other players, and finding them. Owned by the world's thread.
#pragma once

#include "server/sim/play/update_builder.hpp"

namespace almanac::play {

class Chat {
 public:
  Chat(world::World& world, Sessions& sessions, SkyCache& skies)
      : world_(world), sessions_(sessions), skies_(skies) {}

  // For both saying and shouting.
  Result<ActionResult> speak(Session& speaker, const Input& input, Steady::time_point now);
  Result<ActionResult> who(Session& asker, const Input& input);

 private:
  int earshot(Session& session);

  world::World& world_;
  Sessions& sessions_;
  SkyCache& skies_;
  Allowance shouts_{10, std::chrono::milliseconds(500)};  // everyone's, since each goes to everyone
};

}  // namespace almanac::play
