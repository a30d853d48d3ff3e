// Weather that moves: the three fields of one revision.
// This is a stored format (docs/roll.md): a change here would rewrite worlds' history.
#pragma once

#include <optional>

#include "shared/sky/kinds/sky_config.hpp"
#include "shared/sky/weather/noise_field.hpp"

namespace almanac::sky {

// The random offset to the heat is read this often, and runs straight in between.
inline constexpr GameDuration kJitterSpacing = 6 * kHour;
inline constexpr std::int64_t kQuartersPerKnot = kJitterSpacing / kQuarter;

// That offset at the knots before and after a moment. It runs from -1 to 1, but is kept in
// millionths above -1, because numbers with no sign divide more quickly.
struct Jitter {
  std::uint32_t before = 0;
  std::uint32_t after = 0;

  std::uint64_t above_least(GameDuration since_knot) const {
    constexpr auto kWhole = static_cast<std::uint64_t>(kJitterSpacing.count());
    const auto part = static_cast<std::uint64_t>(since_knot.count());
    return (before * (kWhole - part) + after * part) / kWhole;
  }

  // The offset times a figure that is not negative.
  Micro times(Micro figure, GameDuration since_knot) const {
    const std::uint64_t product =
        static_cast<std::uint64_t>(figure.millionths()) * above_least(since_knot);
    return Micro::from_millionths(static_cast<std::int64_t>(product / Micro::kPerUnit)) - figure;
  }
};

// Immutable.
class Fronts {
 public:
  // `weather.fronts` is set.
  Fronts(Seed seed, const WeatherRules& weather);

  // For whatever all places share, such as the gusts of the wind.
  const KeyedHash& hash() const { return hash_; }

  // Belongs to one thread, and must not outlive its Fronts.
  struct Reader {
    explicit Reader(const Fronts& fronts, std::size_t cells = 1)
        : weather(fronts.weather_, cells), warmth(fronts.warmth_, cells) {}

    static std::uint32_t jitter_of(const simd::Layers& warmth);
    std::uint32_t jitter_at(Cell cell, std::int64_t knot) {
      return jitter_of(warmth.at(cell, knot * kQuartersPerKnot));
    }
    Jitter jitter_around(Cell cell, GameTime time) {
      const std::int64_t knot = whole(time, kJitterSpacing);
      return {jitter_at(cell, knot), jitter_at(cell, knot + 1)};
    }

    NoiseField::Reader weather;  // its layers are the fields Wetness and Choice
    NoiseField::Reader warmth;
  };

 private:
  KeyedHash hash_;
  NoiseField weather_;
  NoiseField warmth_;
};

// Where the weather comes from, clockwise from north. Unset if it does not move.
inline std::optional<double> upwind_deg(const WeatherRules& weather) {
  return weather.fronts && weather.fronts->speed_tiles_per_hour > Micro()
             ? std::optional(weather.wind_from_deg)
             : std::nullopt;
}

}  // namespace almanac::sky
