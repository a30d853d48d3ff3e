// Small phrases that every front end needs.
#pragma once

#include <fmt/format.h>

#include "shared/base/types/enums.hpp"

namespace almanac::client {

// "fine wood"
std::string spoken(sky::Named auto value) { return sky::spaced(sky::name(value)); }

// "1 zone", "3 zones"
inline std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace almanac::client
