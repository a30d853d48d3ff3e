#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <limits>

#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

TEST(Zones, TheHigherPriorityWinsThenTheLaterAndEdgesAreHalfOpen) {
  const auto timeline = timeline_of(settings_of(R"(zones = [
    { id = "top", biome = "forest", rect = [0, 0, 5, 5], priority = 1 },
    { id = "early", biome = "forest", rect = [0, 0, 20, 20] },
    { id = "late", biome = "desert", polygon = [[0, 0], [10, 0], [10, 10], [0, 10]] }])"));
  const auto at = [&](double x, double y) {
    return must(timeline.locate(sky::Position{x, y}, {})).written_id();
  };
  EXPECT_EQ(at(0, 0), "top");
  EXPECT_EQ(at(5, 0), "late");
  EXPECT_EQ(at(0, 9.999), "late");
  EXPECT_EQ(at(10, 5), "early");
  EXPECT_EQ(at(5, 10), "early");
  EXPECT_EQ(at(20, 0), "default");
  EXPECT_EQ(at(-1e308, 1e308), "default");
  EXPECT_EQ(
      reason_of(timeline.locate(sky::Position{std::numeric_limits<double>::quiet_NaN(), 0}, {})),
      "bad_argument");
}

RC_GTEST_PROP(Zones, APointOnASharedEdgeIsInExactlyOne, (std::uint64_t seed)) {
  Chance chance(seed);
  const sky::Position north{1 + static_cast<double>(chance.below(980)) / 10, 0};
  const sky::Position south{1 + static_cast<double>(chance.below(980)) / 10, 70};
  const sky::Shape west = sky::Polygon{{0, 0}, north, south, {0, 70}};
  const sky::Shape east = sky::Polygon{north, {100, 0}, {100, 70}, south};
  for (int y = 0; y < 70; ++y) {
    const sky::Position point{north.x + (south.x - north.x) * y / 70, static_cast<double>(y)};
    RC_ASSERT(contains(west, point) != contains(east, point));
  }
}

TEST(Zones, NamesIgnoreCaseInAnyScript) {
  const auto timeline = timeline_of(
      settings_of(R"(zones = [{ id = "Île", biome = "FOREST", rect = [0, 0, 5, 5] }])"));
  EXPECT_EQ(sky_of(timeline, "îLE", {}).zone_id, "Île");
  EXPECT_EQ(sky_of(timeline, "îLE", {}).biome_id, "forest");
}

TEST(Zones, SouthOfTheEquatorHasTheOppositeSeason) {
  const auto timeline = timeline_of(settings_of(
      R"(zones = [{ id = "south", biome = "forest", rect = [0, 0, 5, 5], latitude = -45 }])"));
  const auto south = sky_of(timeline, "south", day(45.5));
  const auto north = sky_of(timeline, "default", day(45.5));
  EXPECT_EQ(south.date, north.date);
  EXPECT_EQ(south.local_season().like, sky::Season::kWinter);
  EXPECT_LT(south.temperature_c, north.temperature_c - 15);
  EXPECT_LT(south.sun.elevation_deg, north.sun.elevation_deg - 40);
}

sky::ZoneRules random_zone(Chance& chance, int number) {
  const auto below = [&](int bound) { return static_cast<double>(chance.below(bound)); };
  const sky::Rect box{below(100), below(100), 1 + below(30), 1 + below(30)};
  sky::ZoneRules zone{.id = fmt::format("z{}", number),
                      .biome = "forest",
                      .shape = box,
                      .priority = static_cast<int>(chance.below(3))};
  if (chance.one_in(3))
    zone.shape =
        sky::Polygon{{box.x, box.y}, {box.x + box.width, box.y}, {box.x, box.y + box.height}};
  return zone;
}

RC_GTEST_PROP(Zones, APatchedListFindsWhatAScanOfEveryZoneFinds, (std::uint64_t seed)) {
  Chance chance(seed);
  std::vector<sky::ZoneRules> zones;
  int made = 0;
  while (made < 100) zones.push_back(random_zone(chance, made++));
  const sky::ZoneList first(Seed{seed}, zones);
  for (int edit = 0; edit < 8; ++edit) {
    const auto place = zones.begin() + chance.below(std::ssize(zones));
    const auto kind = chance.below(3);
    if (kind == 0) zones.erase(place);
    if (kind == 1) zones.insert(place, random_zone(chance, made++));
    if (kind == 2) place->priority += 1;
  }
  const auto list = first.revised(Seed{seed}, zones).value();
  RC_ASSERT(list.base() == first.base());
  RC_ASSERT(list.size() == zones.size() + 1);
  for (std::uint32_t i = 0; i < zones.size(); ++i) {
    RC_ASSERT(list[static_cast<sky::ZoneNumber>(i + 1)].row.rules == zones[i]);
    RC_ASSERT(list.find_typed(zones[i].id) == static_cast<sky::ZoneNumber>(i + 1));
  }
  for (int i = 0; i < 100; ++i) {
    const sky::Position point{static_cast<double>(chance.below(260)) / 2,
                              static_cast<double>(chance.below(260)) / 2};
    std::uint32_t top = 0;
    for (std::uint32_t j = 0; j < zones.size(); ++j) {
      if (contains(zones[j].shape, point) &&
          (top == 0 || zones[j].priority >= zones[top - 1].priority))
        top = j + 1;
    }
    RC_ASSERT(raw(list.find_at(point)) == top);
  }
}

}  // namespace
}  // namespace almanac::test
