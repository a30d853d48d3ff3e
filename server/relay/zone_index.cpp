#include "server/relay/zone_index.hpp"

#include <cmath>

#include "shared/wire/sky.hpp"

namespace almanac::relay {

ZoneIndex::ZoneIndex(const v1::ListZonesResponse& listed) : revision_{listed.revision()} {
  for (const auto& zone : listed.zones()) {
    const std::vector<std::string> was(zone.former_ids().begin(), zone.former_ids().end());
    directory_.add({.id = zone.id(),
                    .name = zone.name().empty() ? std::nullopt : std::optional(zone.name()),
                    .was = was});
    sky::Polygon outline;
    for (const auto& corner : zone.outline()) outline.push_back(wire::decode(corner));
    if (!outline.empty())
      topmost_first_.push_back({zone.priority(), sky::bounds(outline), outline, zones_.size()});
    zones_.push_back({sky::ZoneId(zone.id()), zone.has_own_latitude(), was});
  }
  std::ranges::sort(topmost_first_, std::greater(),
                    [](const Cover& cover) { return std::pair(cover.priority, cover.zone); });
}

Result<api::EventZone> ZoneIndex::locate(const sky::Place& place) const {
  if (const auto* name = std::get_if<std::string>(&place)) {
    if (const auto found = directory_.find(*name)) return zones_[*found];
    return directory_.unknown(*name);
  }
  const auto position = std::get<sky::Position>(place);
  if (!std::isfinite(position.x) || !std::isfinite(position.y))
    return refuse(Reason::kBadArgument, "a position must be two finite numbers");
  for (const Cover& cover : topmost_first_) {
    if (cover.bounds.contains(position) && contains(cover.shape, position))
      return zones_[cover.zone];
  }
  return api::EventZone{sky::ZoneId::unzoned()};
}

}  // namespace almanac::relay
