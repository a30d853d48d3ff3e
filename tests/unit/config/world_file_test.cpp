#include <gmock/gmock.h>

#include <filesystem>

#include "tests/support/scratch.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string problem(const std::string& toml) {
  return message_of(config::read_world(toml, "w.toml"));
}

TEST(WorldFile, OmittedKeysTakeTheirDefaultsAndBiomesReplaceTheBuiltInOnes) {
  const auto empty = settings_of("");
  EXPECT_EQ(empty.clock.day_length_minutes.value(), 24);
  EXPECT_EQ(empty.clock.start, day(0) + 8h);
  EXPECT_EQ(empty.sky.weather.momentum.value(), 0.7);
  EXPECT_EQ(empty.sky.biomes.size(), 6U);
  EXPECT_EQ(empty.sky.zones, config::built_in_world().sky.zones);

  const auto own = settings_of("biomes.moor.weather_weights = { fog = 2 }");
  EXPECT_EQ(own.sky.weather.default_biome_id, "moor");
  EXPECT_EQ(own.sky.biomes.size(), 1U);
  EXPECT_EQ(sky::Odds(own.sky.biomes.at("moor").weather_weights).total().value(), 2);
  EXPECT_TRUE(own.sky.zones.empty());
}

TEST(WorldFile, NamesTheFileTheLineTheKeyAndWhatWasExpected) {
  const std::pair<std::string, std::string> cases[] = {
      {"[weather]\nmomentum = 1.5",
       "w.toml:2: weather.momentum: expected a number from 0 to 1, but found 1.5"},
      {"[weather]\nmomentum = nan", "w.toml:2: weather.momentum: expected a number"},
      {"[weather]\nmomentum = '0.5'", "but found the text '0.5'"},
      {"[weather]\n\nmomentun = 0.5",
       "w.toml:3: weather.momentun: unknown key; did you mean 'momentum'?"},
      {"[wether]", "w.toml:1: wether: unknown key; did you mean 'weather'?"},
      {"[weather]\nperiod_hours = 5", "w.toml:2: weather.period_hours: expected a divisor of 24"},
      {"[weather]\nperiod_hours = 6.5", "expected a whole number from 1 to 24, but found 6.5"},
      {"[weather]\nmomentum = 0,7",
       "w.toml:2: 'momentum = 0,7' is not valid TOML; write numbers with a decimal point"},
      {"[world]\nname = “x”", "use straight quotes"},
      {"[weather]\ncold_threshold = 2",
       "w.toml:2: weather.cold_threshold: expected no more than hot_threshold"},
      {"[world_clock]\ndays_per_season = 1001", "from 1 to 1000"},
      {"[world_clock]\ndowntime = 'catchup'", "did you mean 'catch_up'?"},
      {"[world_clock]\nstart = '8'", "w.toml:2: world_clock.start: '8' is not a duration"},
      {"[biomes.b]\nweather_weights = { rian = 1 }",
       "w.toml:2: biomes.b.weather_weights.rian: unknown key; did you mean 'rain'?"},
      {"[biomes.b]\nweather_weights = { rain = -1 }", "expected a number from 0"},
      {"[biomes.b]\nweather_weights = { snow = 1 }",
       "w.toml:2: biomes.b.weather_weights: expected a weight above 0, but none is left in spring"},
      {"[biomes.b]\nweather_weights.clear = 1\ntransitions.clear.fog = 1",
       "w.toml:3: biomes.b.transitions: expected a row for fog"},
      {"[biomes.b]\nweather_weights.clear = 1\ntransitions.clear.snow = 1",
       "biomes.b.transitions.clear: this row has no weight left in spring"},
      {"[biomes.b.autumn]\n[biomes.b.fall]", "'autumn' is given twice"},
      {"[biomes.a]\n[biomes.b]", "weather.default_biome_id: no biome is called 'temperate_plains'"},
      {"[[zones]]\nid = 'z'\nbiome = 'forrest'\nrect = [0,0,1,1]",
       "w.toml:3: zones[0].biome: no biome is called 'forrest'; did you mean 'forest'?"},
      {"[[zones]]\nid = 'z'\nbiome = 'forest'",
       "w.toml:1: zones[0].rect: expected exactly one of rect, polygon and colour"},
      {"[[zones]]\nid = 'z'\nbiome = 'forest'\nrect = [0,0,0,1]",
       "expected a width and height above 0"},
      {"[[zones]]\nid = 'z'\nbiome = 'forest'\npolygon = [[0,0],[1,1],[2,2]]", "on one line"},
      {"[[zones]]\nid = 'All'\nbiome = 'forest'\nrect = [0,0,1,1]", "'All' is reserved"},
      {"[[zones]]\nid = \"a\\u001b[2J\"\nbiome = 'forest'\nrect = [0,0,1,1]",
       "control characters: 'a\\x1b[2J'"},
      {"[zones]\nid = 'z'", "each headed [[zones]]"},
      {"events = [{ id = 'a', game_hour = 1 }, { id = 'A', utc_hour = 1 }]",
       "events[1].id: expected an id of its own"},
      {"events = [{ id = 'a', game_hour = 24 }]", "expected an hour from 0 to 23"},
  };
  for (const auto& [toml, expected] : cases) EXPECT_THAT(problem(toml), HasSubstr(expected));
}

TEST(WorldFile, ReadsAsTheCleanOneHoweverItWasSaved) {
  const Scratch files;
  const auto clean = settings_of(
      "weather.period_hours = 12\nbiomes.b.autumn.weather_weights.rain = 1\nworld.seed = 4");
  const auto path =
      files.write("w.toml",
                  "\xEF\xBB\xBF[Weather]\r\nperiod_hours = 12.0\r\n[world]\r\nseed = 4.0\r\n"
                  "[biomes.b.Fall]\r\nweather_weights = { RAIN = 1.0 }");
  EXPECT_EQ(must(config::load_world(path)), clean);
}

TEST(WorldFile, RefusesWhatIsPastALimit) {
  const Scratch files;
  const auto times = [](int count, const std::string& part) {
    std::string all;
    for (int i = 0; i < count; ++i) all += part;
    return all;
  };
  EXPECT_THAT(message_of(config::load_world(
                  files.write("big", std::string(config::kMaxFileBytes + 1, '#')))),
              HasSubstr("limit of 4 MiB"));
  EXPECT_THAT(message_of(config::load_world(files.path("none"))), HasSubstr("No such file"));
  EXPECT_THAT(problem(times(10'001, "[[zones]]\n")), HasSubstr("the limit is 10000"));
  EXPECT_THAT(problem("[[zones]]\npolygon = [" + times(1001, "[1.5,2.5],") + "]"),
              HasSubstr("3 to 1000 vertices"));
  EXPECT_THAT(problem(times(500'000, "\",\".") + "a = 1"), HasSubstr("at most 32 parts"));
  EXPECT_THAT(problem("a = " + times(500'000, "[")), HasSubstr("not valid TOML"));
}

TEST(WorldFile, WhatIsWrittenReadsBackEqual) {
  std::vector all{settings_of(R"(
    world = { name = 'Ísland "north" \ side', seed = 9223372036854775807 }
    world_clock = { start = "winter:3", downtime = "catch_up", day_length_minutes = 0.333333 }
    weather.effects.blizzard.visibility_m = 0.1
    weather.default_biome_id = "high moor.1"
    events = [{ id = "a", utc_hour = 04:30:00, warning = "90s", on_skip = "drop", message = "Hi" }, { id = "b", game_hour = "dawn" }]
    zones = [{ id = "z", biome = "沼", polygon = [[0.1, 1e-9], [1e9, 0], [3, 7]], latitude = -12.5, priority = -3 }]
    [biomes."沼"]
    [biomes."high moor.1".summer]
    weather_weights.fog = 0.000001
    transitions.fog.fog = 1
    season_heat = 0.3
    jitter = 0)")};
  for (const auto& file : std::filesystem::directory_iterator(source_path("config")))
    all.push_back(must(config::load_world(file.path())));
  for (const auto& settings : all)
    EXPECT_EQ(settings_of(config::write_world(settings)), settings) << settings.world.name;
}

TEST(WorldFile, HasALimitOnBiomesThatAStoredWorldMayBeOver) {
  std::string toml = "[biomes]\n";
  for (int i = 0; i < 1'001; ++i) toml += fmt::format("b{}.weather_weights.clear = 1\n", i);
  toml += "[weather]\ndefault_biome_id = 'b0'";
  EXPECT_EQ(message_of(config::read_world(toml, "big.toml")),
            "big.toml:1: biomes: there are 1001, and the limit is 1000");
  EXPECT_EQ(must(config::whole_world_reader().read_stored(toml)).sky.biomes.size(), 1'001U);
}

}  // namespace
}  // namespace almanac::test
