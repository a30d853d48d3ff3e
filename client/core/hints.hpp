// One line of advice: what is urgent, else the next thing that a newcomer has not tried, else what
// the weather makes wise.
#pragma once

#include <functional>
#include <string>

#include "client/core/game.hpp"

namespace almanac::client {

// How a front end tells the player to do something: "[r]", or "`drink`".
struct Controls {
  std::function<std::string(play::Verb)> to_do;
  std::function<std::string(Goal)> to_go;
};

struct Hint {
  std::string text;
  bool is_urgent = false;
};

Hint hint(const Surroundings& around, const Picture& picture, const Controls& controls);

// A hint takes searches of the map, so this keeps one until something changes.
class Hinter {
 public:
  const Hint& hint(const Game& game, const Controls& controls, Steady::time_point now);

 private:
  Hint hint_;
  std::tuple<TilePos, std::int64_t, std::size_t, std::int64_t> hint_for_;
};

// For a page of help.
inline constexpr std::string_view kAdvice =
    "Heat makes you thirsty, and cold hungry and slow to recover. Shelter cancels both; a fire "
    "cancels cold, but rain puts it out. Rain speeds crops; snow and drought slow them. An empty "
    "need halves your speed.";

}  // namespace almanac::client
