#include "shared/sky/weather/fronts.hpp"

namespace almanac::sky {
namespace {

// Temperature stays correlated about three times as far as rain does.
constexpr std::int64_t kWarmthScale = 3;

NoiseField::Motion motion_of(const WeatherRules& weather, std::int64_t scale) {
  const FrontRules rules = weather.fronts.value_or(FrontRules());
  return {.size_tiles = scale * rules.size_tiles,
          .speed_tiles_per_hour = rules.speed_tiles_per_hour,
          .life_hours = rules.life_hours,
          .heading = heading_toward(Micro(weather.wind_from_deg) + Micro(180))};
}

}  // namespace

Fronts::Fronts(Seed seed, const WeatherRules& weather)
    : hash_(seed, ZoneId::all().key()),
      weather_(hash_, {Purpose::kFrontWetness, Purpose::kFrontChoice}, motion_of(weather, 1),
               NoiseField::kMaxOctaves),
      warmth_(hash_, {Purpose::kFrontWarmth, Purpose::kFrontWarmth},
              motion_of(weather, kWarmthScale), 1) {}

std::uint32_t Fronts::Reader::jitter_of(const simd::Layers& warmth) {
  return static_cast<std::uint32_t>(2 * NoiseField::rank_of(warmth[0], 1).millionths());
}

}  // namespace almanac::sky
