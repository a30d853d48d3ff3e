#include "shared/base/text/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>

namespace almanac::text {
namespace {

constexpr std::size_t kMaxQuotedLength = 64;
constexpr char32_t kReplacement = 0xFFFD;
// Normalising takes time that grows with the square of a run of accents, so the length is checked
// first. Composing turns at most this many code points into one.
constexpr std::size_t kMostComposed = 4;
constexpr std::size_t kMaxFoldedBytes = 4 * kMostComposed * kMaxNameLength;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Calls visit(character, its bytes), with no character for a stray byte.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &character);
    const auto bytes = text.substr(0, size > 0 ? static_cast<std::size_t>(size) : 1);
    visit(size > 0 ? std::optional(static_cast<char32_t>(character)) : std::nullopt, bytes);
    text.remove_prefix(bytes.size());
  }
}

utf8proc_category_t category_of(char32_t character) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(character));
}

bool steers_a_display(char32_t character) {
  const auto category = category_of(character);
  const bool turns_text =
      (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || turns_text;
}

bool is_visible(char32_t character) {
  return width(character) > 0 && category_of(character) != UTF8PROC_CATEGORY_ZS;
}

char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string transform(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map(bytes_of(text), std::ssize(text), &mapped,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  if (size < 0) return std::string(text);
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

}  // namespace

std::size_t utf8_prefix(std::string_view text) {
  std::size_t valid = 0;
  for (utf8proc_int32_t character = 0; valid < text.size();) {
    const auto rest = text.substr(valid);
    const auto size = utf8proc_iterate(bytes_of(rest), std::ssize(rest), &character);
    if (size <= 0) break;
    valid += static_cast<std::size_t>(size);
  }
  return valid;
}

std::u32string decode(std::string_view text) {
  std::u32string characters;
  for_each_character(text, [&](std::optional<char32_t> character, std::string_view) {
    characters += character.value_or(kReplacement);
  });
  return characters;
}

std::string encode(std::u32string_view text) {
  std::string encoded;
  for (const char32_t character : text) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    encoded.append(bytes.begin(), bytes.begin() + size);
  }
  return encoded;
}

std::string printable(std::string_view text) {
  std::string shown;
  for_each_character(text, [&](std::optional<char32_t> character, std::string_view bytes) {
    if (character && !steers_a_display(*character)) {
      shown += bytes;
    } else if (bytes.size() == 1) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    } else {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(character.value_or(kReplacement)));
    }
  });
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    shown += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

std::string shorten(std::string_view text, std::size_t most) {
  const auto shown = decode(printable(text.substr(0, 4 * (most + 1))));
  return encode(shown.substr(0, most)) + (shown.size() > most ? "..." : "");
}

std::string quote(std::string_view text) {
  return fmt::format("'{}'", shorten(text, kMaxQuotedLength));
}

std::string fold(std::string_view text) {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  if (text.size() > kMaxFoldedBytes || std::ranges::all_of(text, is_ascii))
    return ascii_lower(text);
  return transform(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_case);
  return lower;
}

bool equal_in_any_case(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, lower_case, lower_case);
}

std::string list(const std::vector<std::string>& items) {
  std::string joined;
  for (std::size_t i = 0; i < items.size(); ++i)
    joined += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  return joined;
}

std::string capitalize(std::string_view text) {
  std::string capital(text);
  if (!capital.empty() && capital[0] >= 'a' && capital[0] <= 'z') {
    capital[0] = static_cast<char>(capital[0] - 'a' + 'A');
  }
  return capital;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const auto first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

int width(char32_t character) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
}

int width(std::string_view text) {
  int columns = 0;
  for (const char32_t character : decode(text)) columns += width(character);
  return columns;
}

Result<std::string> clean_line(std::string_view what, std::string_view text,
                               std::size_t max_length) {
  if (!is_utf8(text)) return refuse(Reason::kBadText, "{} must be UTF-8: {}", what, quote(text));
  text = trim(text);
  auto characters = decode(text);
  auto line = characters.size() > kMostComposed * max_length ? std::string() : transform(text, 0);
  if (!line.empty()) characters = decode(line);
  if (characters.size() > max_length) {
    return refuse(Reason::kOverLimit, "{} can be at most {} characters long, and this one has {}",
                  what, max_length, characters.size());
  }
  if (std::ranges::any_of(characters, steers_a_display)) {
    return refuse(Reason::kBadText, "{} cannot hold control characters: {}", what, quote(text));
  }
  if (std::ranges::none_of(characters, is_visible)) {
    return refuse(Reason::kBadText, "{} cannot be empty", what);
  }
  return line;
}

}  // namespace almanac::text
