#include "shared/sky/time/years.hpp"

#include <algorithm>

#include "shared/base/types/micro.hpp"

namespace almanac::sky {

Years::Years(const std::vector<int>& rules, int first_year) : leaps_before_{0} {
  for (int year = 0; year < (rules.empty() ? 1 : rules.back()); ++year) {
    const auto matches =
        std::ranges::count_if(rules, [&](int every) { return (first_year + year) % every == 0; });
    leaps_before_.push_back(leaps_before_.back() + static_cast<int>(matches % 2));
  }
}

Years::Year Years::in_cycle(std::int64_t cycle, std::int64_t place) const {
  const auto at = static_cast<std::size_t>(place);
  return {.number = cycle * cycle_length() + place,
          .is_leap = leaps_before_[at + 1] > leaps_before_[at],
          .leaps_before = cycle * leaps_before_.back() + leaps_before_[at]};
}

Years::Year Years::operator[](std::int64_t number) const {
  if (cycle_length() == 1) return {number};
  const std::int64_t cycle = floor_div(number, cycle_length());
  return in_cycle(cycle, number - cycle * cycle_length());
}

Years::Year Years::holding(std::int64_t item, PerYear each) const {
  if (cycle_length() == 1) return {floor_div(item, each.common)};
  const std::int64_t per_cycle = Year{cycle_length(), false, leaps_before_.back()}.sum_before(each);
  const std::int64_t cycle = floor_div(item, per_cycle);
  // A binary search, which starts from a guess that is nearly always right.
  std::int64_t place = (item - cycle * per_cycle) * cycle_length() / per_cycle;
  for (std::int64_t least = 0, most = cycle_length() - 1;; place = (least + most) / 2) {
    const Year year = in_cycle(cycle, place);
    const std::int64_t into_year = item - year.sum_before(each);
    if (into_year < 0) {
      most = place - 1;
    } else if (into_year >= each.in(year.is_leap)) {
      least = place + 1;
    } else {
      return year;
    }
  }
}

}  // namespace almanac::sky
