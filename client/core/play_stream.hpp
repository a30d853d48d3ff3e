// A player's stream to the server, which joins again after a disconnection.
#pragma once

#include "client/core/profile.hpp"
#include "client/core/world_watcher.hpp"

namespace almanac::client {

class PlayStream {
 public:
  struct Listener {
    std::function<void(const play::Update&)> on_update;

    // Inputs in flight are lost. It is given a refusal if there will be no retry.
    std::function<void(const std::optional<Refusal>&)> on_lost;
  };

  // Passes sky frames and disconnections on to `watcher` too.
  PlayStream(Calls& calls, Identity identity, Profile& profile, WorldWatcher& watcher,
             Listener listener);

  Steady::time_point poll(Steady::time_point now) { return stream_.poll(now); }

  // Only between an update and the next loss.
  void send(const play::Input& input);

 private:
  void join(const v1::GetWorldResponse& world);
  void on_lost(const wire::Failure& failure);

  const Identity identity_;
  Profile& profile_;
  WorldWatcher& watcher_;
  const Listener listener_;
  ReconnectingStream stream_;
};

}  // namespace almanac::client
