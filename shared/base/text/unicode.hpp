// User-supplied text: validating it on input, and escaping it on output.
// Every function takes any bytes, valid UTF-8 or not, and may be called from any thread.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::text {

inline constexpr std::size_t kMaxNameLength = 32;   // characters
inline constexpr std::size_t kMaxLineLength = 280;  // characters

// How many of the first bytes are valid UTF-8.
std::size_t utf8_prefix(std::string_view text);
inline bool is_utf8(std::string_view text) { return utf8_prefix(text) == text.size(); }

// Decodes UTF-8 to code points; an invalid byte becomes U+FFFD.
std::u32string decode(std::string_view text);
std::string encode(std::u32string_view text);

// Escapes control characters, direction overrides and invalid bytes, as in "\x1b".
std::string printable(std::string_view text);

// printable() for each line, keeping the line breaks.
std::string printable_lines(std::string_view text);

// Printable, and cut to `most` characters followed by "...".
std::string shorten(std::string_view text, std::size_t most);

// Printable, cut to a readable length and in single quotes: the form for messages.
std::string quote(std::string_view text);

// A comparison key: equal for texts that differ only in letter case or in how accents are encoded.
// A text that is far longer than any name only has A to Z put in lower case.
std::string fold(std::string_view text);

std::string ascii_lower(std::string_view text);
bool equal_in_any_case(std::string_view one, std::string_view other);  // of the letters A to Z
std::string capitalize(std::string_view text);
std::string_view trim(std::string_view text);

// "a, b and c"; empty for none.
std::string list(const std::vector<std::string>& items);

// Terminal columns.
int width(char32_t character);
int width(std::string_view text);

// The text trimmed and composed (NFC), if it is one visible line of 1 to max_length characters.
// `what` is the subject of the refusal's message, such as "a name".
Result<std::string> clean_line(std::string_view what, std::string_view text,
                               std::size_t max_length);

}  // namespace almanac::text
