// Whole numbers in text.
#pragma once

#include <fmt/core.h>

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

namespace almanac::text {

// Unset unless all of the text is one decimal number that fits the type.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view digits) {
  Integer number = 0;
  const char* const first = digits.data();
  const char* const last = first + digits.size();
  const auto [end, error] = std::from_chars(first, last, number);
  return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

// "1 zone", "3 zones"
std::string count_of(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace almanac::text
