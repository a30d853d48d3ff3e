// Takes what editors add to a file off its text.
#pragma once

#include <string>
#include <string_view>

namespace almanac::text {

// The same UTF-8 with "\n" line ends, and with no byte order mark or end-of-file mark.
std::string plain_text(std::string_view saved);

}  // namespace almanac::text
