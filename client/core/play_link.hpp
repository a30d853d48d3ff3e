// A player's stream to the server, joined again after every loss. Any thread may call its members.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/core/watch.hpp"

namespace almanac::client {

// The stream has ended, and inputs that were on their way are gone.
struct Loss {
  std::optional<Refusal> for_good;
};

using Arrival = std::variant<play::Update, Loss>;

class PlayLink {
 public:
  // It feeds the watch its sky and tells it of losses. on_change() is called from its own thread.
  PlayLink(const std::string& address, std::string name, Watch& watch,
           std::function<void()> on_change);
  ~PlayLink();

  // False while there is no stream.
  bool send(const play::Input& input);

  // What has come since the last call, in order. Call it at least once a second.
  std::vector<Arrival> take();

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace almanac::client
