// Inflates a request's body, within the limit on a request's size.
#pragma once

#include <string>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::net::gateway {

Result<std::string> gunzip(std::string_view compressed);

}  // namespace almanac::net::gateway
