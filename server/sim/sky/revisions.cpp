#include "server/sim/sky/revisions.hpp"

#include <stdexcept>

#include "shared/sky/config/world_reader.hpp"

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
    auto settings = read_stored(reader_, record.rules.text);
    set_method(settings, record.rules.method);
    const auto made =
        make_world_revision(seed_, std::move(settings), record.id, history_.latest.get());
    history_.latest = made;
    history_.repacked.push_back({record.id, record.start, made->stored});
    can_shrink_ = can_shrink_ || made->stored.zones;
    add(record, made->settings, made->compiled_sky);
  }

  // Only the latest revision needs all of its zones spelt out, or its events.
  void add_patched(const RevisionRecord& record, const StoredZones& stored, bool is_latest) {
    auto& base = lists_[stored.list];
    if (!base)
      base = std::make_shared<const sky::ZoneTable>(seed_,
                                                    or_damaged(config::read_zones(stored.text)));
    std::optional<sky::ZoneList> zones;
    auto settings = or_damaged(reader_.read_stored(record.rules.text, [&](config::Settings& read) {
      zones = sky::ZoneList::patched(seed_, base, std::exchange(read.sky.zones, {}), stored.patch);
      if (!is_latest) read.events.clear();
      for (std::uint16_t number = 1; is_latest && zones && number < zones->size(); ++number)
        read.sky.zones.push_back((*zones)[sky::ZoneNumber{number}].row.rules);
    }));
    if (!zones) rules_are_damaged("a revision does not fit its list of zones");
    set_method(settings, record.rules.method);
    const auto compiled = std::make_shared<const sky::CompiledSky>(seed_, settings.clock.calendar,
                                                                   settings.sky, std::move(*zones));
    add(record, settings, compiled);
    history_.latest.reset();
    if (!is_latest) return;
    auto text = config::write_world(settings);
    history_.latest = std::make_shared<const WorldRevision>(WorldRevision{
        std::move(settings),
        std::move(text),
        compiled,
        {record.rules.text, StoredZones{stored.list, stored.patch}, record.rules.method}});
  }

  RevisionHistory finish() && {
    if (!can_shrink_ || !lists_.empty()) history_.repacked.clear();
    return std::move(history_);
  }

 private:
  void add(const RevisionRecord& record, const config::Settings& settings,
           std::shared_ptr<const sky::CompiledSky> compiled) {
    history_.revisions.push_back({record.id, record.start, std::move(compiled)});
    history_.extensions.add(record.id, *settings.extension);
  }

  const config::WorldReader& reader_;
  const Seed seed_;
  std::map<RevisionId, std::shared_ptr<const sky::ZoneTable>> lists_;
  RevisionHistory history_;
  bool can_shrink_ = false;
};

}  // namespace

std::shared_ptr<const WorldRevision> make_world_revision(Seed seed, config::Settings settings,
                                                         RevisionId id,
                                                         const WorldRevision* previous) {
  settings.world.seed.reset();
  const auto& all = settings.sky.zones;
  std::optional<sky::ZoneList> zones;
  StoredRules stored{.method = settings.sky.weather.method};
  if (all.size() >= kFewestSharedZones) {
    if (previous != nullptr && previous->stored.zones) {
      zones = previous->compiled_sky->zone_list().revised(seed, all);
      if (zones) stored.zones = {previous->stored.zones->list, zones->patch()};
    }
    if (!zones) stored.zones = {id, {}, config::write_zones(all)};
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
      WorldRevision{std::move(settings), std::move(text), std::move(compiled), std::move(stored)});
}

RevisionHistory unpack(const config::WorldReader& reader, Seed seed,
                       const std::vector<RevisionRecord>& records) {
  Unpacker unpacker(reader, seed);
  for (const RevisionRecord& record : records) {
    if (const auto& zones = record.rules.zones) {
      unpacker.add_patched(record, *zones, &record == &records.back());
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

config::Settings read_stored(const config::WorldReader& reader, const std::string& text) {
  return or_damaged(reader.read_stored(text));
}

}  // namespace almanac::world
