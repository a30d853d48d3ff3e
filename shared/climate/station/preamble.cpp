#include "shared/climate/station/preamble.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text/unicode.hpp"
#include "shared/climate/station/numbers.hpp"
#include "shared/climate/station/rows.hpp"

namespace almanac::station {
namespace {

std::vector<std::string> words_of(std::string_view line) {
  constexpr std::string_view kGaps = " \t\n,;:=#\"";
  constexpr std::size_t kMostWords = 64;
  std::vector<std::string> words;
  for (auto start = line.find_first_not_of(kGaps);
       start != std::string_view::npos && words.size() < kMostWords;) {
    const auto end = line.find_first_of(kGaps, start);
    words.push_back(text::ascii_lower(line.substr(start, end - start)));
    start = line.find_first_not_of(kGaps, end);
  }
  return words;
}

// As in "53.4", "33.9S" or "33.9 S".
std::optional<double> latitude_at(const std::vector<std::string>& words, std::size_t index) {
  if (index >= words.size()) return std::nullopt;
  std::string_view word = words[index];
  const bool is_south =
      word.ends_with('s') ||
      (index + 1 < words.size() && (words[index + 1] == "s" || words[index + 1] == "south"));
  if (word.ends_with('s') || word.ends_with('n')) word.remove_suffix(1);
  const auto value = read_number(word, false).value_or(Number()).value;
  if (!value || std::abs(*value) > 90) return std::nullopt;
  return is_south ? -std::abs(*value) : *value;
}

}  // namespace

void read_preamble(std::string_view text, Station& station) {
  constexpr std::string_view kNameLabel = "station name:";
  while (!text.empty()) {
    const auto line = take_line(text);
    if (station.name.empty() &&
        text::equal_in_any_case(line.substr(0, kNameLabel.size()), kNameLabel))
      station.name = text::trim(line.substr(kNameLabel.size(), line.find(',') - kNameLabel.size()));
    const auto words = words_of(line);
    const auto label = std::ranges::find_if(words, [](const std::string& word) {
      const auto title = word.substr(0, word.find('('));
      return title == "lat" || title == "latitude";
    });
    if (station.latitude_deg || label == words.end()) continue;
    // The figure follows its label, or stands under it in a small table.
    const auto index = static_cast<std::size_t>(label - words.begin());
    std::string_view below = text;
    station.latitude_deg = latitude_at(words, index + 1);
    if (!station.latitude_deg)
      station.latitude_deg = latitude_at(words_of(take_line(below)), index);
  }
}

std::string unit_in_legend(std::string_view text, std::string_view title) {
  while (!text.empty()) {
    const auto line = take_line(text);
    const auto words = words_of(line);
    const auto open = line.rfind('(');
    if (open == std::string_view::npos || !text::equal_in_any_case(words.at(0), title)) continue;
    std::string unit = text::ascii_lower(line.substr(open, line.find(')', open) - open));
    std::erase_if(unit, [](unsigned char byte) { return std::isalnum(byte) == 0; });
    return unit;
  }
  return {};
}

}  // namespace almanac::station
