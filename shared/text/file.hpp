// Reading a text file the way people really save it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "shared/refusal/refusal.hpp"

namespace almanac::text {

// UTF-8 with "\n" line ends and no byte order mark, from UTF-8, UTF-16 or Windows-1252.
std::string to_plain_utf8(std::string_view bytes);

// The file's text through to_plain_utf8(). Reads no more than max_bytes and one byte.
Result<std::string> read_file(const std::string& path, std::size_t max_bytes);

}  // namespace almanac::text
