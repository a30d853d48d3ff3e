#include "server/sim/sky/revisions.hpp"

#include <stdexcept>

#include "shared/sky/config/compile_stored.hpp"
#include "shared/sky/config/map_schema.hpp"

namespace almanac::world {
namespace {

// With fewer zones than this, a revision is stored whole.
constexpr std::size_t kFewestSharedZones = 100;

[[noreturn]] void rules_are_damaged(const std::string& cause) {
  throw std::runtime_error("the stored world is damaged: " + cause);
}

template <class Value>
Value or_damaged(Result<Value> result) {
  if (!result) rules_are_damaged(result.error().message);
  return std::move(*result);
}

class Unpacker {
 public:
  Unpacker(const config::WorldReader& reader, Seed seed) : reader_(reader), seed_(seed) {}

  void add_whole(const RevisionRecord& record) {
    auto settings = read_stored(reader_, record.rules);
    set_method(settings, record.rules.method);
    const auto made =
        make_world_revision(seed_, std::move(settings), record.id, history_.latest.get());
    history_.latest = made;
    history_.repacked.push_back({record.id, record.start, *made->stored});
    can_shrink_ = can_shrink_ || made->stored->zones;
    add({record.id, record.start, made->compiled_sky, made->stored}, made->settings);
  }

  void add_patched(const RevisionRecord& record, config::Age age) {
    auto [settings, compiled] =
        or_damaged(config::compile_stored(reader_, seed_, record.rules, age, history_.revisions));
    const auto stored = std::make_shared<const sky::StoredRules>(record.rules);
    add({record.id, record.start, compiled, stored}, settings);
    has_patches_ = true;
    history_.latest.reset();
    if (age != config::Age::kLatest) return;
    auto text = config::write_world(settings);
    history_.latest = std::make_shared<const WorldRevision>(
        WorldRevision{std::move(settings), std::move(text), compiled, stored});
  }

  RevisionHistory finish() && {
    if (history_.latest) history_.latest->compiled_sky->prepare();
    if (!can_shrink_ || has_patches_) history_.repacked.clear();
    return std::move(history_);
  }

 private:
  void add(sky::Revision revision, const config::Settings& settings) {
    history_.extensions.add(revision.id, *settings.extension);
    history_.revisions.push_back(std::move(revision));
  }

  const config::WorldReader& reader_;
  const Seed seed_;
  RevisionHistory history_;
  bool can_shrink_ = false;
  bool has_patches_ = false;
};

}  // namespace

std::shared_ptr<const WorldRevision> make_world_revision(Seed seed, config::Settings settings,
                                                         RevisionId id,
                                                         const WorldRevision* previous) {
  settings.world.seed.reset();
  const auto& all = settings.sky.zones;
  std::optional<sky::ZoneList> zones;
  sky::StoredRules stored{.method = settings.sky.weather.method,
                          .pictures = settings.sky.map_rules.pictures()};
  if (all.size() >= kFewestSharedZones) {
    if (previous != nullptr && previous->stored->zones) {
      zones = previous->compiled_sky->zone_list().revised(seed, all);
      const sky::StoredZones& shared = *previous->stored->zones;
      if (zones) stored.zones = {shared.list, zones->patch(), shared.text};
    }
    if (!zones)
      stored.zones = {id, {}, std::make_shared<const std::string>(config::write_zones(all))};
  }
  if (!zones) zones.emplace(seed, all);

  auto text = config::write_world(settings);
  if (stored.zones) {
    config::Settings patched = settings;
    patched.sky.zones.clear();
    for (const auto& row : zones->own().rows()) patched.sky.zones.push_back(row.rules);
    stored.text = config::write_world(patched);
  } else {
    stored.text = text;
  }
  auto compiled = std::make_shared<const sky::CompiledSky>(seed, settings.clock.calendar,
                                                           settings.sky, std::move(*zones));
  return std::make_shared<const WorldRevision>(
      WorldRevision{std::move(settings), std::move(text), std::move(compiled),
                    std::make_shared<const sky::StoredRules>(std::move(stored))});
}

RevisionHistory unpack(const config::WorldReader& reader, Seed seed,
                       const std::vector<RevisionRecord>& records) {
  Unpacker unpacker(reader, seed);
  for (const RevisionRecord& record : records) {
    if (record.rules.zones) {
      unpacker.add_patched(record,
                           &record == &records.back() ? config::Age::kLatest : config::Age::kPast);
    } else {
      unpacker.add_whole(record);
    }
  }
  return std::move(unpacker).finish();
}

sky::Calendar latest_calendar(const SavedWorld& saved) {
  if (saved.revisions.empty()) rules_are_damaged("it has no rules");
  // Events may name zones that are stored elsewhere.
  const auto drop_events = [](config::Settings& read) { read.events.clear(); };
  return or_damaged(
             config::WorldReader().read_stored(saved.revisions.back().rules.text, drop_events))
      .clock.calendar;
}

config::Settings read_stored(const config::WorldReader& reader, const sky::StoredRules& rules) {
  config::Settings settings = or_damaged(reader.read_stored(rules.text));
  if (const auto whole = attach_pictures(settings, rules.pictures); !whole)
    rules_are_damaged(whole.error().message);
  return settings;
}

}  // namespace almanac::world
