// How many metres wide the world's tiles are. A player's stream does not say, so this asks for the
// world's description, in the background. Call its members from the UI thread.
#pragma once

#include <future>
#include <optional>
#include <string>

namespace almanac::gfx {

class TileWidth {
 public:
  explicit TileWidth(std::string server) : server_(std::move(server)) {}

  // Asks the server, unless an answer is on its way.
  void refresh();

  // The latest answer, or a world file's default if there has been none. It never waits.
  double metres();

 private:
  std::string server_;
  std::future<std::optional<double>> answer_;
  double metres_ = 8;
};

}  // namespace almanac::gfx
