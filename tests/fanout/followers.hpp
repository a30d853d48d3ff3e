// What it costs to follow many creatures over a large map, in winter against summer.
#pragma once

namespace almanac::test {

void compare_followers();

}  // namespace almanac::test
