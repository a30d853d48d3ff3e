// What to tell someone who typed a name that does not exist.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace almanac::text {

// "did you mean 'storm'?" when a choice is close, else "choose from: clear, cloudy, ...".
std::string suggest(std::string_view typed, const std::vector<std::string>& choices);

}  // namespace almanac::text
