// How long a change stalls the world's thread, when it makes every player's warnings out of date.
#pragma once

namespace almanac::test {

void compare_founders();

}  // namespace almanac::test
