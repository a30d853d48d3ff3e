// Which years are leap years, and sums over years. Years count from 0 and may be negative. Leap
// years repeat in a cycle, so every answer costs the same however late the year is.
#pragma once

#include <cstdint>
#include <vector>

namespace almanac::sky {

// How many of something, such as days, a common year and a leap year each have.
struct PerYear {
  int common = 0;
  int leap = 0;

  int in(bool is_leap) const { return is_leap ? leap : common; }
  bool operator==(const PerYear&) const = default;
};

class Years {
 public:
  // `rules` is as calendar.leap_years, and applies to the numbers shown from `first_year` on.
  Years(const std::vector<int>& rules, int first_year);

  struct Year {
    std::int64_t number = 0;
    bool is_leap = false;
    std::int64_t leaps_before = 0;

    // The sum over the years from 0 up to this one.
    std::int64_t sum_before(PerYear each) const {
      return (number - leaps_before) * each.common + leaps_before * each.leap;
    }
  };

  Year operator[](std::int64_t number) const;

  // With items numbered from 0 across years, the year that holds one. Some year must have items.
  Year holding(std::int64_t item, PerYear each) const;

  bool operator==(const Years&) const = default;

 private:
  std::int64_t cycle_length() const { return std::ssize(leaps_before_) - 1; }
  Year in_cycle(std::int64_t cycle, std::int64_t place) const;

  std::vector<int> leaps_before_;  // for each year of the first cycle, and for its end
};

}  // namespace almanac::sky
