#include "shared/base/types/rgb.hpp"

#include <fmt/core.h>

#include <charconv>

namespace almanac::sky {

std::optional<Rgb> parse_rgb(std::string_view typed) {
  if (!typed.starts_with('#') || (typed.size() != 4 && typed.size() != 7)) return std::nullopt;
  unsigned bits = 0;
  const char* const end = typed.data() + typed.size();
  if (std::from_chars(typed.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
  const auto level = [&](unsigned place) {
    return static_cast<std::uint8_t>(typed.size() == 7 ? bits >> (8 * place)
                                                       : (bits >> (4 * place) & 15U) * 17);
  };
  return Rgb{level(2), level(1), level(0)};
}

std::string format_rgb(Rgb colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

}  // namespace almanac::sky
