// A player's stream to the server, which rejoins after a disconnection. Any thread may call its
// members.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/core/identity.hpp"
#include "client/core/world_watcher.hpp"

namespace almanac::client {

// The stream has ended, and inputs in flight are lost. `is_permanent` is set if there will be no
// retry.
struct Disconnect {
  std::optional<Refusal> is_permanent;
};

using Arrival = std::variant<play::Update, Disconnect>;

class PlayConnection {
 public:
  // Passes sky frames and disconnections on to `watch`. on_change() is called from the connection's
  // own thread.
  PlayConnection(const std::string& address, Identity identity, WorldWatcher& watch,
                 std::function<void()> on_change);
  ~PlayConnection();

  // False while there is no stream.
  bool send(const play::Input& input);

  // Everything received since the last call, in order. Call it at least once a second, because it
  // also detects a silent server.
  std::vector<Arrival> take();

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace almanac::client
