#include "server/sim/game/land/crops.hpp"

#include <algorithm>

#include "shared/sky/timeline/temperature.hpp"

namespace almanac::land {
namespace {

using terrain::Harm;

constexpr sky::Micro kGreenhouseWarmth{14};
// Even a crop that nothing kills rots at this age, which bounds the work of catching up a plot.
constexpr int kOldestCropHours = 4'000;

struct CropWeather {
  sky::Micro celsius;
  sky::Micro growth_mult;
  bool is_wet = false;
  bool is_violent = false;
  bool is_parching = false;
};

struct Bed {
  Thing* thing = nullptr;
  std::size_t zone = 0;
  bool is_watered = false;
  bool is_glazed = false;
};

CropWeather crop_weather(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time) {
  const sky::RecentWeather recent(timeline, zone, time, blend_time(*zone.weather));
  const sky::Temperature temperature = temperature_at(timeline, zone, recent);
  const sky::Weather& now = recent.now();
  return {
      .celsius = temperature.celsius,
      .growth_mult = growth_mult_of(now.kind, *zone.weather),
      .is_wet = now.traits().precipitates,
      .is_violent = now.traits().stops_outdoor_work,
      .is_parching = now.state() == sky::State::kDrought || temperature.band == sky::Band::kHot};
}

void grow_an_hour(const Bed& bed, const CropWeather& weather, int percent) {
  Thing& thing = *bed.thing;
  const sky::Micro mult =
      bed.is_glazed ? std::max(weather.growth_mult, sky::Micro(1)) : weather.growth_mult;
  thing.progress =
      std::min(thing.goal, thing.progress + kHour.count() * mult.millionths() * percent / 100);
}

// Returns what killed the crop in this hour, if anything did.
std::optional<Harm> live_hour(const Bed& bed, Crop& crop, const CropWeather& weather) {
  Thing& thing = *bed.thing;
  const terrain::CropKind& kind = crop.kind;
  const auto reaches = [](int hours, int limit) { return limit > 0 && hours >= limit; };
  const bool is_covered = crop.cover_hours > 0;
  crop.cover_hours -= is_covered ? 1 : 0;
  if (++crop.age_hours >= kOldestCropHours) return Harm::kRot;
  if (!is_covered && !bed.is_glazed) {
    if (weather.celsius < kind.dies_below_c) return Harm::kFrost;
    if (weather.is_violent && reaches(++crop.storm_hours, kind.storm_hours)) return Harm::kStorm;
  }
  if (thing.is_grown())
    return reaches(++crop.ripe_hours, kind.keeps_hours) ? std::optional(Harm::kRot) : std::nullopt;

  const sky::Micro warmth = weather.celsius + (bed.is_glazed ? kGreenhouseWarmth : sky::Micro());
  const bool is_awake = warmth >= kind.grows_above_c;
  if (bed.is_watered || (weather.is_wet && !(is_covered && crop.cover_sheds_rain))) {
    crop.dry_hours = 0;
  } else if (is_awake) {
    crop.dry_hours += weather.is_parching ? 2 : 1;
  }
  if (crop.is_dry() && reaches(crop.dry_hours - kind.dry_hours, kind.wilt_hours))
    return Harm::kDrought;
  if (crop.is_dry() || !is_awake || weather.celsius > kind.grows_below_c) return std::nullopt;

  grow_an_hour(bed, weather, is_covered ? crop.cover_growth_percent : 100);
  return std::nullopt;
}

void note_buildings(const PlotRecord& plot, terrain::TilePos at, Bed& bed) {
  for (const auto& [index, thing] : plot.things) {
    const terrain::FeatureFacts& facts = facts_of(thing.feature);
    if (facts.waters_within + facts.glazes_within == 0 || !thing.is_grown()) continue;
    const int away = squares_between(tile_at(plot.id, index), at);
    bed.is_watered |= away <= facts.waters_within;
    bed.is_glazed |= away <= facts.glazes_within;
  }
}

}  // namespace

int yield_percent(const Soil& soil, std::string_view crop, const config::FarmingSettings& rules) {
  constexpr int kLeast = 25;
  if (soil.has_silt) return 100 + rules.silt_percent;
  return soil.crop == crop ? std::max(kLeast, 100 - soil.harvests * rules.tire_percent) : 100;
}

Thing sown(const terrain::CropKind& kind, PlayerId planter, const Thing& ground,
           const config::FarmingSettings& rules) {
  Crop crop{kind};
  crop.kind.food = (kind.food * yield_percent(ground.soil, kind.id, rules) + 50) / 100;
  return {.feature = terrain::Feature::kCrop,
          .goal = kind.hours.millionths() * kHour.count(),
          .planter = planter,
          .crop = std::move(crop),
          .soil = ground.soil};
}

Thing reaped(const Thing& crop, const config::FarmingSettings& rules) {
  constexpr int kMostCounted = 100;
  Soil soil = crop.soil;
  soil.has_silt &= !crop.is_living_crop();
  if (rules.tire_percent > 0 && crop.is_living_crop()) {
    const std::string& kind = crop.crop->kind.id;
    soil = {kind, soil.crop == kind ? std::min(soil.harvests + 1, kMostCounted) : 1};
  }
  return {.terrain = crop.terrain, .soil = std::move(soil)};
}

void cover(Crop& crop, const config::FarmingSettings& rules) {
  crop.cover_hours = rules.cover_hours;
  crop.cover_growth_percent = rules.cover_growth_percent;
  crop.cover_sheds_rain = false;
}

void grow_crops(PlotRecord& plot, const sky::Timeline& timeline, Interval span) {
  if (next_whole(span.start, kHour) > span.end) return;
  // Whether a zone is divided into cells can change within the span, so crops always share their
  // weather by the cell.
  std::vector<sky::Zone> zones;
  std::vector<Bed> beds;
  for (auto& [index, thing] : plot.things) {
    if (!thing.is_mortal_crop()) continue;
    const terrain::TilePos at = tile_at(plot.id, index);
    sky::Zone zone = timeline.rules_at(span.start).zone_at(position_of(at));
    const auto same = std::ranges::find_if(zones, [&](const sky::Zone& other) {
      return other.number == zone.number && other.cell() == zone.cell();
    });
    note_buildings(plot, at,
                   beds.emplace_back(Bed{&thing, static_cast<std::size_t>(same - zones.begin())}));
    if (same == zones.end()) zones.push_back(std::move(zone));
  }

  std::vector<CropWeather> weathers(zones.size());
  for (GameTime hour = next_whole(span.start, kHour); hour <= span.end && !beds.empty();
       hour += kHour) {
    for (std::size_t i = 0; i < zones.size(); ++i)
      weathers[i] = crop_weather(timeline, zones[i], hour - kInstant);
    for (const Bed& bed : beds) {
      Crop& crop = *bed.thing->crop;
      if (const auto cause = live_hour(bed, crop, weathers[bed.zone])) crop.death = {*cause, hour};
    }
    std::erase_if(beds, [](const Bed& bed) { return !bed.thing->is_living_crop(); });
  }
}

}  // namespace almanac::land
