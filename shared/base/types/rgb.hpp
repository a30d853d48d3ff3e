// A colour as world files and the API spell it: "#55504c".
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace almanac::sky {

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  auto operator<=>(const Rgb&) const = default;
};

// Also reads the short form, "#554".
std::optional<Rgb> parse_rgb(std::string_view typed);
std::string format_rgb(Rgb colour);

}  // namespace almanac::sky
