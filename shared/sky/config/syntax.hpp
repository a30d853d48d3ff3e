// From text to a TOML table, with an error that shows the line and its likely cause.
#pragma once

#include <toml++/toml.h>

#include <string_view>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::config {

Result<toml::table> parse_toml(std::string_view content, std::string_view source);

}  // namespace almanac::config
