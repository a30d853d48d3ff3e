#include "shared/base/text/suggest.hpp"

#include <algorithm>
#include <numeric>

#include <ranges>
#include "shared/base/text/unicode.hpp"

namespace almanac::text {
namespace {

constexpr std::size_t kMaxListed = 12;
constexpr std::size_t kMaxComparedBytes = 160;
constexpr std::size_t kMaxCompared = 200;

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

// Comparing is slow, so of a long list only the choices that share the most with both ends of the
// typed word are compared.
std::vector<const std::string*> shortlist(std::string_view typed,
                                          const std::vector<std::string>& choices) {
  const auto shared = [](auto&& one, auto&& other) {
    constexpr int kCaseBit = 0x20;
    const auto lower = [](char byte) { return byte | kCaseBit; };
    return std::ranges::mismatch(one, other, {}, lower, lower).in1 - std::ranges::begin(one);
  };
  std::vector<std::pair<std::ptrdiff_t, const std::string*>> ranked;
  ranked.reserve(choices.size());
  for (const std::string& choice : choices) {
    const std::string_view text = choice;
    ranked.emplace_back(
        -shared(typed, text) - shared(typed | std::views::reverse, text | std::views::reverse),
        &choice);
  }
  std::vector<const std::string*> best(std::min(ranked.size(), kMaxCompared));
  std::ranges::nth_element(ranked, ranked.begin() + std::ssize(best));
  for (std::size_t i = 0; i < best.size(); ++i) best[i] = ranked[i].second;
  std::ranges::sort(best);
  return best;
}

const std::string* closest(std::string_view typed, const std::vector<std::string>& choices) {
  const auto word = decode(fold(typed.substr(0, kMaxComparedBytes)));
  // Three edits turn a word of ordinary length into another word, as "longitude" into "latitude".
  const std::size_t tolerance =
      std::clamp<std::size_t>((word.size() + 1) / 3, 1, 2 + word.size() / 12);
  const std::string* best = nullptr;
  std::size_t best_distance = tolerance + 1;
  for (const std::string* choice : shortlist(typed, choices)) {
    const auto candidate = decode(fold(std::string_view(*choice).substr(0, kMaxComparedBytes)));
    auto distance = edit_distance(word, candidate);
    const bool is_part = word.size() >= 3 && candidate.find(word) != std::u32string::npos;
    if (is_part) distance = std::min(distance, tolerance);
    if (distance < best_distance) {
      best = choice;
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
