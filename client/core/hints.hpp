// One line of advice: what is urgent, else the next thing that a newcomer has not tried, else what
// the weather makes wise.
#pragma once

#include <functional>
#include <string>

#include "client/core/client_game.hpp"

namespace almanac::client {

// How a front end tells the player to do something: "[r]", or "`drink`".
struct Controls {
  std::function<std::string(play::Verb)> to_do;
  std::function<std::string(Destination)> to_go;
  std::function<std::string(const ChoreOrder&)> to_repeat;
};

struct Hint {
  std::string text;
  bool is_urgent = false;
};

Hint hint(const Surroundings& around, const WatchedWorld& watched, const Controls& controls,
          Units units = {});

// Computing a hint searches the map, so this caches the hint until something changes, for at most
// two seconds.
class Hinter {
 public:
  const Hint& hint(const ClientGame& game, const Controls& controls, Units units,
                   Steady::time_point now);

 private:
  Hint hint_;
  std::tuple<TilePos, std::int64_t, std::size_t, int, std::int64_t> hint_for_;
};

// General advice, shown on the help pages.
inline constexpr std::string_view kAdvice =
    "Heat makes you thirsty, and cold hungry and slow to recover. Shelter cancels both; a fire "
    "cancels cold, but rain puts it out. Rain speeds crops; snow and drought slow them. An empty "
    "need halves your speed.";

}  // namespace almanac::client
