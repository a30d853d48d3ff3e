#include "shared/weather/compiled_sky.hpp"

#include <algorithm>

namespace almanac::sky {

CompiledSky::CompiledSky(Seed seed, Calendar calendar, SkyConfig rules)
    : seed_(seed),
      rules_(std::move(rules)),
      unzoned_rules_{.id = ZoneId::unzoned().key(), .biome = rules_.weather.default_biome_id} {
  const auto add = [&](const ZoneRules& zone) {
    const auto [climates, is_new] = climates_.try_emplace(zone.biome);
    for (const Season season : kAll<Season>) {
      if (!is_new) break;
      climates->second[season] = resolve_climate(weather(), rules_.biomes.at(zone.biome), season);
    }
    directory_.add(zone);
    const ZoneId id(zone.first_id());
    zones_.push_back({.id = id,
                      .rules = &zone,
                      .weather = &weather(),
                      .climates = &climates->second,
                      .calendar = calendar,
                      .latitude_deg = zone.latitude.value_or(weather().latitude),
                      .dice = Dice(seed, id.key())});
  };
  add(unzoned_rules_);
  std::ranges::for_each(rules_.zones, add);

  for (const Zone& zone : zones_) by_id_.emplace(zone.id, &zone);
  for (std::size_t i = zones_.size() - 1; i > 0; --i) {
    topmost_first_.push_back({bounds(zones_[i].rules->shape), &zones_[i]});
  }
  std::ranges::stable_sort(topmost_first_, std::greater(),
                           [](const Cover& cover) { return cover.zone->rules->priority; });
}

const Zone* CompiledSky::find(const ZoneId& id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

const Zone* CompiledSky::find_by_any_id(const ZoneId& id) const {
  const auto index = directory_.find_by_id(id);
  return index ? &zones_[*index] : nullptr;
}

const Zone* CompiledSky::try_typed(std::string_view typed) const {
  const auto index = directory_.find(typed);
  return index ? &zones_[*index] : nullptr;
}

Result<const Zone*> CompiledSky::find_typed(std::string_view typed) const {
  if (const Zone* zone = try_typed(typed)) return zone;
  return directory_.unknown(typed);
}

const Zone& CompiledSky::zone_at(Position position) const {
  for (const Cover& cover : topmost_first_) {
    if (cover.bounds.contains(position) && contains(cover.zone->rules->shape, position)) {
      return *cover.zone;
    }
  }
  return unzoned();
}

}  // namespace almanac::sky
