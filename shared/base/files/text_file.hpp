// Reads text files in any common encoding and with any line ends.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::text {

// UTF-8 with "\n" line ends and no byte order mark, from UTF-8, UTF-16 or Windows-1252. Refuses
// a mixture of them, since no reading of it is sure to keep every name.
Result<std::string> to_plain_utf8(std::string_view bytes);

// The file's text through to_plain_utf8(). Refuses a file over max_bytes, reading at most one byte
// more.
Result<std::string> read_file(const std::string& path, std::size_t max_bytes);

}  // namespace almanac::text
