// What a walking player costs the whole server.
#pragma once

#include <functional>

namespace almanac::test {

// `bare_call_us` measures one bare write to a socket.
void compare_players(const std::function<double()>& bare_call_us);

}  // namespace almanac::test
