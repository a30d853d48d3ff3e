#include "server/relay/zone_index.hpp"

#include <cmath>

#include "shared/text/suggest.hpp"
#include "shared/wire/sky.hpp"

namespace almanac::relay {

ZoneIndex::ZoneIndex(const v1::ListZonesResponse& listed) : revision_{listed.revision()} {
  for (const auto& zone : listed.zones()) {
    by_id_.emplace(zone.id(), zones_.size());
    by_folded_name_.emplace(text::fold(zone.id()), zones_.size());
    sky::Polygon outline;
    for (const auto& corner : zone.outline()) outline.push_back(wire::decode(corner));
    if (!outline.empty())
      topmost_first_.push_back({zone.priority(), sky::bounds(outline), outline, zones_.size()});
    zones_.push_back({sky::ZoneId(zone.id()), zone.has_own_latitude()});
    names_.push_back(zone.id());
  }
  std::ranges::sort(topmost_first_, std::greater(),
                    [](const Cover& cover) { return std::pair(cover.priority, cover.zone); });
}

Result<api::EventZone> ZoneIndex::locate(const sky::Place& place) const {
  if (const auto* name = std::get_if<std::string>(&place)) {
    const auto typed = text::trim(*name);
    if (const auto found = by_id_.find(sky::ZoneId(typed)); found != by_id_.end())
      return zones_[found->second];
    if (const auto found = by_folded_name_.find(text::fold(typed)); found != by_folded_name_.end())
      return zones_[found->second];
    return refuse(Reason::kUnknownZone, "no zone is called {}; {}", text::quote(typed),
                  text::suggest(typed, names_));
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
