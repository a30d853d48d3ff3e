#include "shared/climate/station/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "shared/base/text/unicode.hpp"
#include "shared/base/types/enums.hpp"

namespace almanac::station {
namespace {

constexpr auto kMissing = sky::words("", "na", "n/a", "#n/a", "n.a.", "nan", "null", "none", "nil",
                                     "m", "missing", "-", "--", "---", "?", ".", "*", "\\n");
constexpr auto kTraces = sky::words("t", "tr", "trace");
constexpr auto kUnitSuffixes = sky::words("", "c", "f", "k", "mm", "cm", "in");
constexpr std::array kMissingNumbers{-9'999.0, -9'999.9, -999.0, -999.9,   -99.9,    -99.99,
                                     9'999.0,  9'999.9,  999.9,  99'999.0, -99'999.0};

// Without the spaces, degree signs and quotes that spreadsheets add.
std::string plain_form(std::string_view cell) {
  std::string plain;
  for (const char32_t character : text::decode(cell)) {
    if (std::u32string_view(U"−–—").find(character) != std::u32string_view::npos) {
      plain += '-';
    } else if (std::u32string_view(U" \u00A0\u202F\u200B°º'’\"=").find(character) ==
               std::u32string_view::npos) {
      plain += character < 0x80 ? static_cast<char>(character) : '~';
    }
  }
  if (plain.starts_with('(') && plain.ends_with(')'))
    plain = '-' + plain.substr(1, plain.size() - 2);
  return text::ascii_lower(plain.substr(plain.starts_with('+') ? 1 : 0));
}

}  // namespace

std::optional<Number> read_number(std::string_view cell, bool is_whole) {
  if (cell.size() > 64) return std::nullopt;
  std::string plain = plain_form(cell);
  const bool is_spreadsheets_error =
      plain.starts_with('#') && (plain.ends_with('!') || plain.ends_with('?'));
  if (is_spreadsheets_error || std::ranges::find(kMissing, plain) != kMissing.end())
    return Number{};
  if (std::ranges::find(kTraces, plain) != kTraces.end()) return Number{0};
  const auto mark = plain.find_first_of(".,");
  const bool has_both_marks =
      plain.find('.') != std::string::npos && plain.find(',') != std::string::npos;
  if (has_both_marks || (is_whole && mark != std::string::npos && mark + 4 == plain.size() &&
                         !plain.ends_with("000")))
    plain.erase(mark, 1);
  std::ranges::replace(plain, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  const std::string unit = plain.substr(static_cast<std::size_t>(end - plain.data()));
  if (error != std::errc() || !std::isfinite(value) ||
      std::ranges::find(kUnitSuffixes, unit) == kUnitSuffixes.end())
    return std::nullopt;
  if (std::ranges::find(kMissingNumbers, value) != kMissingNumbers.end()) return Number{};
  return Number{value, unit};
}

std::optional<int> read_whole(std::string_view cell) {
  constexpr double kMost = 999'999;
  const auto value = read_number(cell, true).value_or(Number()).value;
  if (!value || *value < 0 || *value > kMost || *value != std::floor(*value)) return std::nullopt;
  return static_cast<int>(*value);
}

}  // namespace almanac::station
