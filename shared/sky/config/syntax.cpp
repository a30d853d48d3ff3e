#include "shared/sky/config/syntax.hpp"

#include <algorithm>

#include "shared/base/text/unicode.hpp"

namespace almanac::config {
namespace {

// toml++ limits the nesting of values but not of dotted keys, and frees tables recursively, so a
// very deep key could overflow the stack.
constexpr std::size_t kMaxKeyParts = 32;

std::string_view line_at(std::string_view content, std::size_t number) {
  for (; number > 1; --number) {
    const auto end = content.find('\n');
    if (end == std::string_view::npos) return {};
    content.remove_prefix(end + 1);
  }
  return text::trim(content.substr(0, content.find('\n')));
}

// Where the string or comment that opens at `start` ends.
std::size_t end_of_literal(std::string_view content, std::size_t start) {
  const char mark = content[start];
  if (mark == '#') return std::min(content.find('\n', start), content.size()) - 1;
  const bool is_long = content.substr(start, 3) == std::string(3, mark);
  const auto closer = content.substr(start, is_long ? 3 : 1);
  for (auto i = start + closer.size(); i < content.size(); ++i) {
    if (content[i] == '\\' && mark == '"') {
      ++i;
    } else if (content.substr(i).starts_with(closer)) {
      return is_long ? std::min(content.find_first_not_of(mark, i), content.size()) - 1 : i;
    }
  }
  return content.size();
}

std::optional<std::size_t> line_of_deep_key(std::string_view content) {
  std::size_t dots = 0;
  for (std::size_t i = 0; i < content.size(); ++i) {
    const char byte = content[i];
    if (byte == '"' || byte == '\'' || byte == '#') i = end_of_literal(content, i);
    if (byte == ',' || byte == '=' || byte == '\n') dots = 0;
    if (byte == '.' && ++dots >= kMaxKeyParts) {
      return 1 + static_cast<std::size_t>(std::ranges::count(content.substr(0, i), '\n'));
    }
  }
  return std::nullopt;
}

std::string_view likely_cause(std::string_view line) {
  const auto holds = [&](std::string_view part) {
    return line.find(part) != std::string_view::npos;
  };
  if (holds("“") || holds("”") || holds("‘") || holds("’")) return "; use straight quotes";
  if (holds("\u00A0")) return "; the line has a non-breaking space";
  if (holds("\u2212") || holds("\u2013")) return "; use a plain hyphen as the minus sign";
  const auto comma = line.find(',');
  const auto is_digit = [&](std::size_t i) {
    return i < line.size() && line[i] >= '0' && line[i] <= '9';
  };
  if (comma != std::string_view::npos && is_digit(comma - 1) && is_digit(comma + 1) &&
      !holds("[")) {
    return "; write numbers with a decimal point and no comma";
  }
  return "";
}

}  // namespace

Result<toml::table> parse_toml(std::string_view content, std::string_view source) {
  if (const auto line = line_of_deep_key(content)) {
    return refuse(Reason::kBadWorldFile, "{}:{}: a key can have at most {} parts",
                  text::printable(source), *line, kMaxKeyParts);
  }
  toml::parse_result parsed = toml::parse(content);
  if (parsed) return std::move(parsed).table();
  const auto number = parsed.error().source().begin.line;
  const auto line = line_at(content, number);
  return refuse(Reason::kBadWorldFile, "{}:{}: {} is not valid TOML{} ({})",
                text::printable(source), number, text::quote(line), likely_cause(line),
                text::printable(parsed.error().description()));
}

}  // namespace almanac::config
