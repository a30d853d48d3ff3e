#include "shared/text/suggest.hpp"

#include <algorithm>
#include <numeric>

#include "shared/text/unicode.hpp"

namespace almanac::text {
namespace {

constexpr std::size_t kMaxListed = 12;
constexpr std::size_t kMaxComparedBytes = 160;

// Insertions, deletions, replacements and swaps of neighbours count one each.
std::size_t edit_distance(std::u32string_view left, std::u32string_view right) {
  std::vector<std::size_t> older(right.size() + 1);
  std::vector<std::size_t> last(right.size() + 1);
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= left.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t replace = last[j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1);
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

const std::string* closest(std::string_view typed, const std::vector<std::string>& choices) {
  const auto word = decode(fold(typed.substr(0, kMaxComparedBytes)));
  const std::size_t tolerance = std::max<std::size_t>(1, (word.size() + 1) / 3);
  const std::string* best = nullptr;
  std::size_t best_distance = tolerance + 1;
  for (const auto& choice : choices) {
    const auto candidate = decode(fold(choice));
    auto distance = edit_distance(word, candidate);
    const bool is_part = word.size() >= 3 && candidate.find(word) != std::u32string::npos;
    if (is_part) distance = std::min(distance, tolerance);
    if (distance < best_distance) {
      best = &choice;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace

std::string suggest(std::string_view typed, const std::vector<std::string>& choices) {
  if (choices.empty()) return "there are none";
  if (const auto* best = closest(typed, choices)) {
    return fmt::format("did you mean {}?", quote(*best));
  }
  std::string list = "choose from: ";
  for (std::size_t i = 0; i < std::min(choices.size(), kMaxListed); ++i) {
    list += (i == 0 ? "" : ", ") + printable(choices[i]);
  }
  if (choices.size() > kMaxListed) list += fmt::format(" and {} more", choices.size() - kMaxListed);
  return list;
}

}  // namespace almanac::text
