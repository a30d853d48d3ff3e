// One line of advice: what is urgent, else the next thing that a newcomer has not tried, else what
// the weather makes wise.
#pragma once

#include <functional>
#include <string>

#include "client/core/surroundings.hpp"
#include "client/core/watch.hpp"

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

}  // namespace almanac::client
