#include "shared/base/types/enums.hpp"

#include <algorithm>

#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::sky {

std::string spaced(std::string_view name) {
  std::string phrase(name);
  std::ranges::replace(phrase, '_', ' ');
  return phrase;
}

std::string canonical_name(std::string_view typed) {
  auto word = text::ascii_lower(text::trim(typed));
  std::ranges::replace(word, ' ', '_');
  std::ranges::replace(word, '-', '_');
  constexpr std::string_view kMoon = "_moon";
  if (word.ends_with(kMoon)) word.resize(word.size() - kMoon.size());
  return word == "fall" ? "autumn" : word;
}

std::string name_key(std::string_view name) {
  std::string key;
  for (const char byte : text::fold(text::trim(name))) {
    const bool separates = std::string_view(" -_,:").find(byte) != std::string_view::npos;
    if (!separates || !key.ends_with('_')) key += separates ? '_' : byte;
  }
  return key;
}

Result<std::size_t> find_name(std::string_view what, std::span<const std::string_view> names,
                              std::string_view typed) {
  const auto found = std::ranges::find(names, canonical_name(typed));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  return refuse(Reason::kUnknownName, "no {} is called {}; {}", what, text::quote(typed),
                text::suggest(typed, {names.begin(), names.end()}));
}

}  // namespace almanac::sky
