// A calendar is written for one hemisphere, and a place in the other has the opposite seasons.
#include <gmock/gmock.h>

#include "server/sim/sky/reload.hpp"
#include "shared/wire/sky/calendar.hpp"
#include "shared/wire/sky/sky.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

config::Settings cape(std::string_view hemisphere, int latitude = -34) {
  return settings_of(fmt::format(R"(
    weather.latitude = {}
    biomes.b.weather_weights.clear = 1
    zones = [{{ id = "north", biome = "b", rect = [0, 0, 9, 9], latitude = 34 }}]
    [calendar]
    {}
    longest_day = "December 21"
    months = [{{ name = "March", days = 90 }}, {{ name = "June", days = 180 }},
              {{ name = "December", days = 90 }}]
    seasons = [{{ id = "winter", starts = "June 1" }}, {{ id = "summer", starts = "December 1" }}])",
                                 latitude, hemisphere));
}

sky::Sky on_the_longest_day(const TestWorld& world, const std::string& zone) {
  return world.sky(zone, must(parse_moment("December 21 noon", world.view().time_context())));
}

TEST(Hemisphere, ASouthernCalendarGivesTheSouthItsSummerAndTheNorthAWinter) {
  const TestWorld world(cape("hemisphere = 'south'"));
  const auto south = on_the_longest_day(world, "default");
  const auto north = on_the_longest_day(world, "north");
  EXPECT_EQ(south.local_season().id, "summer");
  EXPECT_EQ(north.local_season().id, "winter");
  EXPECT_NEAR(south.sun.elevation_deg, 90 - 34 + 23.44, 0.1);
  EXPECT_NEAR(north.sun.elevation_deg, 90 - 34 - 23.44, 0.1);
  EXPECT_GT(south.temperature_c, north.temperature_c + 10);
}

TEST(Hemisphere, AClientWorksOutTheSameSunAndSeason) {
  for (const auto* key : {"hemisphere = 'south'", "hemisphere = 'north'"}) {
    const TestWorld world(cape(key));
    for (const auto* zone : {"default", "north"}) {
      const auto sent = on_the_longest_day(world, zone);
      const auto shown = wire::decode(wire::encode(sent, world.view().pace()),
                                      wire::decode(wire::encode(world.view().calendar())));
      EXPECT_EQ(shown.local_season().id, sent.local_season().id) << key << zone;
      EXPECT_EQ(shown.sun, sent.sun) << key << zone;
    }
  }
}

TEST(Hemisphere, MustBeGivenOnlyForASouthernWorldWithSeasonsOfItsOwn) {
  EXPECT_THAT(message_of(check_hemisphere(cape(""))),
              testing::AllOf(testing::StartsWith("calendar.hemisphere"),
                             testing::HasSubstr("\"south\""), testing::HasSubstr("\"north\"")));
  EXPECT_EQ(reason_of(check_hemisphere(cape("", 34))), "accepted");
  EXPECT_EQ(reason_of(check_hemisphere(must(config::load_preset("southern")))), "accepted");
  const TestWorld northern(cape("", 34));
  EXPECT_EQ(reason_of(plan_reload(northern.view(), cape(""))), "bad_world_file");
}

TEST(Hemisphere, AnOldWorldKeepsItsFileAndItsSeasonsUntilTheFileSaysOtherwise) {
  auto old = cape("");
  set_method(old, sky::kFirstMethod);
  TestWorld world(old);
  world.restart();
  world.reload(cape(""));
  EXPECT_EQ(world.view().revision(), RevisionId{2});
  EXPECT_EQ(on_the_longest_day(world, "default").local_season().id, "winter");

  world.advance(kDay);
  const GameTime before = world.now() - kHour;
  const auto past = world.sky("default", before);
  world.reload(cape("hemisphere = 'south'"));
  world.restart();
  EXPECT_EQ(on_the_longest_day(world, "default").local_season().id, "summer");
  EXPECT_EQ(world.sky("default", before).sun, past.sun);
  EXPECT_EQ(world.sky("default", before).heat, past.heat);
}

}  // namespace
}  // namespace almanac::test
