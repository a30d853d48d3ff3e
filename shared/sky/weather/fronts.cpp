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
      wetness_(hash_, Purpose::kFrontWetness, motion_of(weather, 1), NoiseField::kMaxOctaves),
      choice_(hash_, Purpose::kFrontChoice, motion_of(weather, 1), NoiseField::kMaxOctaves),
      warmth_(hash_, Purpose::kFrontWarmth, motion_of(weather, kWarmthScale), 1) {}

FrontPick Fronts::Reader::pick(const Tiers& tiers, Cell cell, std::int64_t quarter) {
  const Micro rank = wetness_.rank(cell, quarter);
  const std::size_t tier = tier_at(tiers, rank);
  const Odds& members = tiers[tier].members;
  FrontPick picked{rank, tier, {}, members.kinds().front(), intensity_in(tiers, tier, rank)};
  if (members.kinds().size() > 1) {
    picked.second_rank = choice_.rank(cell, quarter);
    picked.kind = members.kind_at(members.total() * *picked.second_rank);
  }
  return picked;
}

Micro Fronts::Reader::jitter(Cell cell, std::int64_t knot) {
  const Micro rank = warmth_.rank(cell, knot * (kJitterSpacing / kQuarter));
  return rank + rank - Micro(1);
}

}  // namespace almanac::sky
