// A season's statistics, in one form for station records and simulated weather so that they
// compare.
#pragma once

#include <cstdint>

namespace almanac::climate {

class Mean {
 public:
  void add(double value) {
    sum_ += value;
    ++count_;
  }

  std::int64_t count() const { return count_; }
  double value_or(double otherwise) const {
    return count_ == 0 ? otherwise : sum_ / static_cast<double>(count_);
  }
  double value() const { return value_or(0); }

 private:
  double sum_ = 0;
  std::int64_t count_ = 0;
};

struct Figures {
  Mean wet;            // 1 for a day with any rain, storm or snow
  Mean wet_after_wet;  // the same, for days that follow a wet one of the same season
  Mean celsius;
  Mean precip_mm;  // in a day, as water
  Mean range;      // from a day's low to its high
  Mean humidity;
};

}  // namespace almanac::climate
