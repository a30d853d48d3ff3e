// Many revisions of a large world: what is shared, what is stored, and what a reading costs.
#include "server/sim/sky/revisions.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/test_server.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

// Reloads with a zone changed, removed or added, and once with nearly all of them replaced.
void edit_many_times(TestWorld& world) {
  for (int edit = 0; edit < 9; ++edit) {
    auto rules = world.settings;
    auto& zones = rules.sky.zones;
    if (edit % 3 == 0) zones[edit].biome = "desert";
    if (edit % 3 == 1) zones.erase(zones.begin() + 50 + edit);
    if (edit % 3 == 2)
      zones.insert(
          zones.begin() + 20,
          {.id = fmt::format("new{}", edit), .biome = "tundra", .shape = sky::Rect{0, 0, 9, 9}});
    for (std::size_t i = 10; edit == 5 && i < zones.size(); ++i) zones[i].biome = "wetland";
    world.advance(7h);
    world.reload(rules);
  }
}

std::vector<sky::Sky> history_of(const TestWorld& world) {
  std::vector<sky::Sky> skies;
  const sky::Timeline& timeline = *world.view().timeline;
  for (GameTime time = day(0); time < day(4); time += 5h) {
    for (const auto& zone : timeline.rules_at(time).zones())
      skies.push_back(sky_at(timeline, zone, time));
  }
  return skies;
}

std::size_t lists_in(const TestWorld& world) {
  std::set<const sky::ZoneTable*> tables;
  for (const auto& revision : world.view().timeline->revisions)
    tables.insert(revision.compiled_sky->zone_list().base().get());
  return tables.size();
}

TEST(Revisions, OfALargeWorldShareTheirZonesAndComeBackWhole) {
  TestWorld world(settings_of(many_zones(150)));
  edit_many_times(world);
  const auto history = history_of(world);
  const auto text = world.view().world_revision->text;
  EXPECT_EQ(lists_in(world), 2U);
  world.restart();
  EXPECT_EQ(lists_in(world), 2U);
  EXPECT_EQ(world.view().revision(), RevisionId{10});
  EXPECT_EQ(world.view().world_revision->text, text);
  EXPECT_TRUE(history_of(world) == history);
}

TEST(Revisions, KeepTheRulesInForceThroughARewindToBeforeTheirListWasMade) {
  TestWorld world(settings_of(many_zones(150)));
  edit_many_times(world);
  world.set(day(0) + 9h);
  const auto history = history_of(world);
  world.restart();
  EXPECT_TRUE(history_of(world) == history);
  EXPECT_TRUE(world.view().settings().sky.zones == world.settings.sky.zones);
}

TEST(Revisions, ThatAnEarlierReleaseStoredWholeAreRepackedOnce) {
  TestWorld world(settings_of(many_zones(150)));
  world::Changes whole{.clock = world.view().clock};
  for (int id = 1; id <= 4; ++id) {
    world.settings.sky.zones[id].biome = "desert";
    whole.clock.last_revision = RevisionId{id};
    whole.records.emplace_back(world::RevisionRecord{
        RevisionId{id}, kFirstMoment + (id - 1) * kHour, {config::write_world(world.settings)}});
  }
  world.database.commit({whole}, 1);
  world.restart();
  const auto history = history_of(world);
  const auto stored = world.database.load_world().sky.revisions;
  ASSERT_EQ(stored.size(), 4U);
  for (const auto& revision : stored) EXPECT_EQ(revision.rules.zones.value().list, RevisionId{1});
  EXPECT_TRUE(world::unpack(config::whole_world_reader(), Seed{1}, stored).repacked.empty());
  world.restart();
  EXPECT_TRUE(history_of(world) == history);
}

RC_GTEST_PROP(Revisions, AChainOfFadesGivesOneTemperatureWhateverWasAskedBefore,
              (std::uint64_t seed)) {
  Chance chance(seed);
  TestWorld world(config::built_in_world(), seed);
  const GameTime start = world.now();
  const auto agrees_with_no_cache = [&](GameTime time) {
    sky::Timeline fresh = *world.view().timeline;
    fresh.cache = sky::make_cache();
    return sky_of(fresh, "default", time) == world.sky("default", time);
  };
  for (int step = 0; step < 8; ++step) {
    auto rules = world.settings;
    rules.sky.weather.blend_minutes = chance.among(std::array{0, 5, 30, 90});
    rules.sky.biomes.at(rules.sky.weather.default_biome_id).heat_bias =
        sky::Micro(static_cast<double>(chance.below(100)) / 100);
    world.reload(rules);
    RC_ASSERT(agrees_with_no_cache(world.now()));
    if (chance.one_in(2))
      world.force({.zone = "all", .state = chance.among(sky::kAll<sky::State>), .length = 5min});
    RC_ASSERT(agrees_with_no_cache(world.now() + chance.below(10min)));
    if (chance.one_in(5)) world.set(start + chance.below(world.now() - start + kInstant));
    world.advance(kInstant + chance.below(10min));
    RC_ASSERT(agrees_with_no_cache(start + chance.below(world.now() - start)));
  }
}

}  // namespace
}  // namespace almanac::test
