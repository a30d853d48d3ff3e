#include "server/relay/zone_index.hpp"

#include <cmath>

#include "shared/wire/sky/sky.hpp"

namespace almanac::relay {
namespace {

std::vector<sky::ZoneRules> decode_zones(const v1::ListZonesResponse& listed) {
  std::vector<sky::ZoneRules> zones;
  for (const auto& zone : listed.zones()) {
    sky::Polygon outline;
    for (const auto& corner : zone.outline()) outline.push_back(wire::decode(corner));
    if (outline.empty()) continue;  // the zone "default"
    zones.push_back(
        {.id = zone.id(),
         .shape = std::move(outline),
         .priority = zone.priority(),
         .latitude = zone.has_own_latitude() ? std::optional(zone.latitude_deg()) : std::nullopt,
         .name = zone.name().empty() ? std::nullopt : std::optional(zone.name()),
         .was = {zone.former_ids().begin(), zone.former_ids().end()}});
  }
  return zones;
}

}  // namespace

ZoneIndex::ZoneIndex(const v1::ListZonesResponse& listed)
    : revision_{listed.revision()},
      list_(Seed{}, decode_zones(listed)),
      zones_{{sky::ZoneId::unzoned()}} {
  for (const auto& row : list_.base()->rows())
    zones_.push_back({sky::ZoneId(row.rules.id), row.rules.latitude.has_value(), row.rules.was});
}

Result<sky::ZoneId> ZoneIndex::locate(const sky::Place& place) const {
  if (const api::EventZone* zone = try_locate(place)) return zone->id;
  if (const auto* typed = std::get_if<std::string>(&place)) return list_.unknown(*typed);
  return refuse(Reason::kBadArgument, "a position must be two finite numbers");
}

const api::EventZone* ZoneIndex::try_locate(const sky::Place& place) const {
  if (const auto* typed = std::get_if<std::string>(&place)) {
    const auto number = list_.find_typed(*typed);
    return number ? &zones_[raw(*number)] : nullptr;
  }
  const auto position = std::get<sky::Position>(place);
  return std::isfinite(position.x) && std::isfinite(position.y)
             ? &zones_[raw(list_.find_at(position))]
             : nullptr;
}

}  // namespace almanac::relay
