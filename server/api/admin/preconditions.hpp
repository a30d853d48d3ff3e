// What ties a command to its dry run. A precondition is a digest of the effect that was shown, so
// the server remembers nothing between the two calls.
#pragma once

#include <string>

#include "server/sim/sky/moves.hpp"

namespace almanac::api {

// `effect` is any text that differs whenever the effect does.
std::string precondition_of(std::string_view effect);

// An empty `given` always passes. `what` is for the refusal, as in "the overrides have".
Result<void> check_precondition(std::string_view given, std::string_view actual,
                                std::string_view what);

// A move's also says where it starts and ends, since a running clock shifts those a little.
std::string precondition_of(const world::View& view, const world::MovePlan& plan);
Result<void> check_precondition(const std::string& given, const world::View& view,
                                const world::MovePlan& plan);

std::string list_ids(const std::vector<sky::Override>& overrides);

}  // namespace almanac::api
