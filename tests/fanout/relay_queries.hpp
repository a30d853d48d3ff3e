// What the server pays when samples, radars and forecasts are asked of its relays.
#pragma once

namespace almanac::test {

void compare_relay_queries();

}  // namespace almanac::test
