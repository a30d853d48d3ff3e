// Reads text files in any common encoding and with any line ends.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "shared/base/text/encoding.hpp"

namespace almanac::text {

// The file's text through to_plain_utf8(). Refuses a file over max_bytes, reading at most one byte
// more.
Result<std::string> read_file(const std::string& path, std::size_t max_bytes);

}  // namespace almanac::text
