// Whether the preset homestead rewards what it should, by bots that play it.
#pragma once

#include <string>

namespace almanac::test {

// Prints a row for each target whose name has `only` in it. Returns whether all of them were met.
bool check_homestead(int first_seed, int seeds, const std::string& only);

}  // namespace almanac::test
