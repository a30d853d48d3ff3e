// Refusals as clients see them, whatever carries them.
#pragma once

#include <string>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::wire {

// A failed call as its client sees it.
struct Failure {
  std::string code;    // such as "NOT_FOUND"
  std::string reason;  // the server's, or one made from the code
  std::string message;
  bool from_server = false;  // as opposed to a failure of the connection
};

Failure to_failure(const Refusal& refusal);

// In a few words for a player: "nothing is listening there".
std::string describe(const Failure& failure);

}  // namespace almanac::wire
