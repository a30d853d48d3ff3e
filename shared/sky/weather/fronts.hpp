// Weather that moves: the three fields of one revision, and the kind that they pick for a cell.
// This is a stored format (docs/roll.md): a change here would rewrite worlds' history.
#pragma once

#include <optional>

#include "shared/sky/kinds/sky_config.hpp"
#include "shared/sky/weather/noise_field.hpp"
#include "shared/sky/weather/tiers.hpp"

namespace almanac::sky {

// The random offset to the heat is read this often, and runs straight in between.
inline constexpr GameDuration kJitterSpacing = 6 * kHour;

// What the fields give a cell in one quarter of an hour, before temperature matching.
struct FrontPick {
  Micro rank;
  std::size_t tier = 0;
  std::optional<Micro> second_rank;  // set if the tier has several kinds to choose from
  KindNumber kind;
  Micro intensity;
};

// Immutable.
class Fronts {
 public:
  // `weather.fronts` is set.
  Fronts(Seed seed, const WeatherRules& weather);

  // For whatever all places share, such as the gusts of the wind.
  const KeyedHash& hash() const { return hash_; }

  // Belongs to one thread, and must not outlive its Fronts.
  class Reader {
   public:
    explicit Reader(const Fronts& fronts)
        : wetness_(fronts.wetness_), choice_(fronts.choice_), warmth_(fronts.warmth_) {}

    FrontPick pick(const Tiers& tiers, Cell cell, std::int64_t quarter);

    // From -1 to 1, at a multiple of kJitterSpacing.
    Micro jitter(Cell cell, std::int64_t knot);

   private:
    NoiseField::Reader wetness_;
    NoiseField::Reader choice_;
    NoiseField::Reader warmth_;
  };

 private:
  KeyedHash hash_;
  NoiseField wetness_;
  NoiseField choice_;
  NoiseField warmth_;
};

// Where the weather comes from, clockwise from north. Unset if it does not move.
inline std::optional<double> upwind_deg(const WeatherRules& weather) {
  return weather.fronts && weather.fronts->speed_tiles_per_hour > Micro()
             ? std::optional(weather.wind_from_deg)
             : std::nullopt;
}

}  // namespace almanac::sky
