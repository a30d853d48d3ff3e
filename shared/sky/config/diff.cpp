#include "shared/sky/config/diff.hpp"

#include <algorithm>
#include <map>

#include "shared/sky/config/schema.hpp"
#include "shared/sky/zones/zone_id.hpp"

namespace almanac::config {
namespace {

using Values = std::map<std::string, std::string>;  // by key

// Collects the value of each key. A zone or an event goes under its id.
class Lister final : public Form {
 public:
  Lister(const Settings& settings, std::string prefix, Values& values)
      : settings_(settings), prefix_(std::move(prefix)), values_(values) {}

  void value(std::string_view key, const Read& /*read*/, const Write& write) override {
    values_[prefix_ + std::string(key)] = write();
  }
  void table(std::string_view key, Layout /*layout*/, const Body& body) override {
    Lister inner(settings_, fmt::format("{}{}.", prefix_, key), values_);
    body(inner);
  }
  void item(std::string_view key, std::size_t index, const Body& body) override {
    if (!prefix_.empty() || (key != "zones" && key != "events"))
      return table(fmt::format("{}[{}]", key, index), Layout::kSection, body);
    const auto& id = key == "zones" ? settings_.sky.zones[index].id : settings_.events[index].id;
    table(fmt::format("{}.{}", key, id), Layout::kSection, body);
  }

 private:
  const Settings& settings_;
  std::string prefix_;
  Values& values_;
};

Values values_of(Settings& settings) {
  Values values;
  Lister root(settings, "", values);
  describe_world(root, settings);
  for (const sky::Layer layer : sky::kAll<sky::Layer>) {
    if (const auto hash = settings.sky.map_rules.layers[layer].hash())
      values[fmt::format("map.{}", name(layer))] += fmt::format(" (picture {:016x})", raw(*hash));
  }
  return values;
}

// Notes the zones that come, go or are renamed, and leaves in the lists only those that both have
// and that differ in some other way.
void compare_zones(std::vector<sky::ZoneRules>& before, std::vector<sky::ZoneRules>& after,
                   Diff& found) {
  std::map<sky::ZoneId, std::size_t> unmatched;
  for (std::size_t i = 0; i < before.size(); ++i) unmatched.emplace(before[i].first_id(), i);
  std::vector<std::size_t> order;
  std::vector<sky::ZoneRules> were;
  std::vector<sky::ZoneRules> are;
  for (sky::ZoneRules& zone : after) {
    const auto match = unmatched.extract(sky::ZoneId(zone.first_id()));
    if (!match) {
      found.added_zones.push_back(zone.id);
      continue;
    }
    sky::ZoneRules& old = before[order.emplace_back(match.mapped())];
    if (old.id != zone.id) {
      found.renamed_zones.push_back({std::exchange(old.id, zone.id), zone.id});
      old.was = zone.was;
    }
    if (old == zone) continue;
    were.push_back(std::move(old));
    are.push_back(std::move(zone));
  }
  for (const auto& [id, index] : unmatched) found.removed_zones.push_back(before[index].id);
  if (!std::ranges::is_sorted(order)) found.keys.push_back({"zones", "one order", "another order"});
  before = std::move(were);
  after = std::move(are);
}

// Removes the biomes and events that `other` lacks, and returns their keys.
std::vector<std::string> take_unshared(Settings& settings, const Settings& other) {
  std::vector<std::string> keys;
  std::erase_if(settings.sky.biomes, [&](const auto& biome) {
    const bool is_unshared = !other.sky.biomes.contains(biome.first);
    if (is_unshared) keys.push_back("biomes." + biome.first);
    return is_unshared;
  });
  std::erase_if(settings.events, [&](const RecurringEvent& event) {
    const bool is_unshared = std::ranges::count(other.events, event.id, &RecurringEvent::id) == 0;
    if (is_unshared) keys.push_back("events." + event.id);
    return is_unshared;
  });
  return keys;
}

}  // namespace

Diff diff(Settings before, Settings after) {
  constexpr auto kWholeTable = "{ ... }";
  Diff found;
  compare_zones(before.sky.zones, after.sky.zones, found);
  for (auto& key : take_unshared(before, after))
    found.keys.push_back({std::move(key), kWholeTable, ""});
  for (auto& key : take_unshared(after, before))
    found.keys.push_back({std::move(key), "", kWholeTable});
  Values were = values_of(before);
  for (auto& [key, value] : values_of(after)) {
    auto old = were.extract(key);
    if (!old || old.mapped() != value)
      found.keys.push_back({key, old ? std::move(old.mapped()) : "", std::move(value)});
  }
  for (auto& [key, value] : were) found.keys.push_back({key, std::move(value), ""});
  std::ranges::sort(found.keys, {}, &KeyChange::key);
  return found;
}

}  // namespace almanac::config
