// A biome's climate in one season, with the season's multipliers and its own settings applied.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/weather/sky_config.hpp"

namespace almanac::sky {

// Weights as running sums, ready to roll.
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
  KindNumber pick(std::uint64_t draw) const;

 private:
  std::vector<KindNumber> kinds_;
  std::vector<Micro> sums_;
};

struct SeasonClimate {
  Odds weights;
  bool has_transitions = false;
  std::vector<KindNumber> chained;  // with transitions, the kinds that can be reached
  std::vector<Odds> rows;           // and their rows, by KindNumber::index()
  Micro momentum;
  HeatCurve heat;
  Micro heat_bias;
  Micro diurnal_amplitude;
  Micro jitter;
  bool allows_snow = false;

  // Whether a roll can give the kind, before temperature matching.
  bool can_roll(KindNumber kind) const;

  // A kind that can be reached but has no row, or no weight left in its row.
  std::optional<KindNumber> dead_end() const;
};

SeasonClimate resolve_climate(const WeatherRules& weather, const Biome& biome, SeasonIndex season);

}  // namespace almanac::sky
