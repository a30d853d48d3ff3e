// Inflates a request without letting a short one fill the memory.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::net {

// Takes one whole member of gzip, and refuses it as kOverLimit once it passes `most_bytes`.
Result<std::string> gunzip(std::string_view compressed, std::size_t most_bytes);

}  // namespace almanac::net
