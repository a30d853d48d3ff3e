#include "shared/sky/config/compile_stored.hpp"

#include <algorithm>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/config/map_schema.hpp"

namespace almanac::config {
namespace {

Result<std::shared_ptr<const sky::ZoneTable>> table_of(Seed seed, const sky::StoredZones& stored,
                                                       std::span<const sky::Revision> others) {
  if (const sky::Revision* user = user_of_list(others, stored.list))
    return user->compiled_sky->zone_list().base();
  return read_zones(*stored.text).map([&](std::vector<sky::ZoneRules> zones) {
    return std::make_shared<const sky::ZoneTable>(seed, std::move(zones));
  });
}

// The reader checks only what the settings spell out, which for a past revision is not all.
Result<void> check_references(const sky::SkyConfig& rules, const sky::ZoneList& zones) {
  for (auto number = sky::ZoneNumber{1}; raw(number) < zones.size(); number = successor(number)) {
    const std::string& biome = zones[number].row.rules.biome;
    if (!rules.biomes.contains(biome))
      return refuse(Reason::kBadWorldFile, "its rules lack the biome {}", text::quote(biome));
  }
  for (const sky::CycloneRules& cyclones : rules.cyclones) {
    for (const std::string& id : cyclones.born_in) {
      if (!zones.find_typed(id)) return zones.unknown(id);
    }
  }
  if (rules.event_weather.empty()) return {};
  const sky::Kinds kinds(rules.weather);
  for (const sky::EventWeatherRules& event : rules.event_weather) {
    if (const auto kind = kinds.find_typed(event.kind); !kind) return pass_on(kind);
    if (sky::ZoneId(event.zone) != sky::ZoneId::all() && !zones.find_typed(event.zone))
      return zones.unknown(event.zone);
  }
  return {};
}

}  // namespace

const sky::Revision* user_of_list(std::span<const sky::Revision> revisions, RevisionId list) {
  const auto found = std::find_if(revisions.rbegin(), revisions.rend(), [&](const auto& each) {
    return each.stored && each.stored->zones && each.stored->zones->list == list;
  });
  return found == revisions.rend() ? nullptr : &*found;
}

std::shared_ptr<const sky::Picture> find_picture(std::span<const sky::Revision> revisions,
                                                 sky::PictureHash hash) {
  for (auto each = revisions.rbegin(); each != revisions.rend(); ++each) {
    if (!each->stored) continue;
    for (const auto& picture : each->stored->pictures.values) {
      if (picture && picture->hash() == hash) return picture;
    }
  }
  return nullptr;
}

Result<CompiledRules> compile_stored(const WorldReader& reader, Seed seed,
                                     const sky::StoredRules& stored, Age age,
                                     std::span<const sky::Revision> others) {
  const auto base = stored.zones ? table_of(seed, *stored.zones, others) : nullptr;
  if (!base) return pass_on(base);
  std::optional<sky::ZoneList> zones;
  auto settings = reader.read_stored(stored.text, [&](Settings& read) {
    if (!stored.zones) return;
    zones =
        sky::ZoneList::patched(seed, *base, std::exchange(read.sky.zones, {}), stored.zones->patch);
    read.provenance.omits_zones = age == Age::kPast;
    if (age == Age::kPast) return read.events.clear();
    for (std::uint16_t number = 1; zones && number < zones->size(); ++number)
      read.sky.zones.push_back((*zones)[sky::ZoneNumber{number}].row.rules);
  });
  if (!settings) return pass_on(settings);
  if (!stored.zones) zones.emplace(seed, settings->sky.zones);
  if (!zones) return refuse(Reason::kBadWorldFile, "a revision does not fit its list of zones");
  if (const auto sound = check_references(settings->sky, *zones); !sound) return pass_on(sound);
  if (const auto whole = attach_pictures(*settings, stored.pictures); !whole) return pass_on(whole);
  set_method(*settings, stored.method);
  auto compiled = std::make_shared<const sky::CompiledSky>(seed, settings->clock.calendar,
                                                           settings->sky, std::move(*zones));
  if (age == Age::kLatest) compiled->prepare();
  return CompiledRules{std::move(*settings), std::move(compiled)};
}

}  // namespace almanac::config
