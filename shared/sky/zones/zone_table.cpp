#include "shared/sky/zones/zone_table.hpp"

#include <algorithm>
#include <map>

#include "shared/base/text/unicode.hpp"

namespace almanac::sky {
namespace {

std::vector<Rect> bounds_of(const std::vector<ZoneRules>& zones) {
  std::vector<Rect> all(zones.size());
  std::ranges::transform(zones, all.begin(),
                         [](const ZoneRules& zone) { return bounds(zone.shape); });
  return all;
}

}  // namespace

ZoneTable::ZoneTable(Seed seed, std::vector<ZoneRules> zones) : shapes_(bounds_of(zones)) {
  std::map<std::string, std::size_t> biome_indexes;
  rows_.reserve(zones.size());
  const auto add = [&](Key kind, const std::string& key) {
    by_key_.at(static_cast<std::size_t>(kind))[key].push_back(rows_.size());
  };
  const auto add_id = [&](const std::string& id) {
    const ZoneId plain(id);
    add(Key::kId, plain.key());
    if (const auto folded = text::fold(id); folded != plain.key()) add(Key::kFoldedId, folded);
  };
  for (ZoneRules& zone : zones) {
    add_id(zone.id);
    std::ranges::for_each(zone.was, add_id);
    if (zone.name) add(Key::kFoldedName, text::fold(*zone.name));
    const auto [biome, is_new] = biome_indexes.try_emplace(zone.biome, biomes_.size());
    if (is_new) biomes_.push_back(zone.biome);
    const ZoneId id(zone.first_id());
    rows_.push_back({std::move(zone), id, KeyedHash(seed, id.key()), biome->second});
  }
}

const std::vector<std::size_t>& ZoneTable::find(Key kind, const std::string& key) const {
  static const std::vector<std::size_t> kNone;
  const auto& index = by_key_.at(static_cast<std::size_t>(kind));
  const auto found = index.find(key);
  return found == index.end() ? kNone : found->second;
}

}  // namespace almanac::sky
