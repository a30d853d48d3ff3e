// One question to a server, for a program that then exits.
#pragma once

#include "shared/sky/queries/sky.hpp"

namespace almanac::client {

// It waits for the answer, and does not retry. A refusal's message is a whole sentence.
Result<sky::Sky> fetch_sky(const std::string& address, const sky::Place& place);

}  // namespace almanac::client
