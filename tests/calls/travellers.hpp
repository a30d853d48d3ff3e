// What overrides that travel add to the cost of a game day.
#pragma once

namespace almanac::test {

void compare_travellers();

}  // namespace almanac::test
