// Weights as running sums, ready to roll.
#pragma once

#include <vector>

#include "shared/sky/kinds/weights.hpp"

namespace almanac::sky {

class Odds {
 public:
  Odds() = default;
  explicit Odds(const Weights& weights);

  bool empty() const { return sums_.empty(); }
  Micro total() const { return empty() ? Micro() : sums_.back(); }
  Micro operator[](KindNumber kind) const;

  // The kinds that have a weight, in the order of the roll.
  const std::vector<KindNumber>& kinds() const { return kinds_; }

  // These need a weight above 0. A draw lands on a point from 0 up to the total.
  Micro point_of(std::uint64_t draw) const;
  KindNumber kind_at(Micro point) const;
  KindNumber pick(std::uint64_t draw) const { return kind_at(point_of(draw)); }

 private:
  std::vector<KindNumber> kinds_;
  std::vector<Micro> sums_;
};

}  // namespace almanac::sky
