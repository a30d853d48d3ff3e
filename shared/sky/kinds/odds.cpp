#include "shared/sky/kinds/odds.hpp"

#include <cassert>

namespace almanac::sky {

Odds::Odds(const Weights& weights) {
  for (const auto& [kind, weight] : weights.entries()) {
    kinds_.push_back(kind);
    sums_.push_back(total() + weight);
  }
}

Micro Odds::operator[](KindNumber kind) const {
  const auto at = static_cast<std::size_t>(std::ranges::find(kinds_, kind) - kinds_.begin());
  return at == kinds_.size() ? Micro() : sums_[at] - (at == 0 ? Micro() : sums_[at - 1]);
}

Micro Odds::point_of(std::uint64_t draw) const {
  assert(!empty());
  const auto sum = static_cast<std::uint64_t>(sums_.back().millionths());
  return Micro::from_millionths(static_cast<std::int64_t>(draw % sum));
}

// A binary search with no branch on the point, which a processor could never predict.
KindNumber Odds::kind_at(Micro point) const {
  std::size_t first = 0;
  for (std::size_t count = sums_.size(); count > 1; count -= count / 2)
    first +=
        count / 2 *
        static_cast<std::size_t>(sums_[first + count / 2 - 1].millionths() <= point.millionths());
  return kinds_[first];
}

}  // namespace almanac::sky
