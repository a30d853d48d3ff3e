// What each call and command is asked. One that has no recipe is run with no arguments, and the
// benchmark fails if that is refused, so a new one cannot be left out.
#pragma once

#include "tests/calls/peopled_world.hpp"

namespace almanac::test {

// One run's request, with whatever it needs in the world already made.
struct Trial {
  std::string json;
  Arguments arguments;
  std::optional<std::string> token;  // in place of the usual one
  bool is_refused = false;           // if so, it is the refusal that is timed
};

// `name` is a call, such as "GetSky", or a command, such as "weather force".
Trial prepare(PeopledWorld& world, std::string_view name);

}  // namespace almanac::test
