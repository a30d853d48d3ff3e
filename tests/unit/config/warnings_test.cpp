// Rules that are valid, but are probably mistakes.
#include "shared/climate/survey/warnings.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <regex>

#include "shared/base/files/text_file.hpp"
#include "shared/base/text/suggest.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

std::vector<std::string> warnings_about(const config::Settings& settings) {
  std::vector<std::string> lines;
  for (const auto& warning : climate::check_world(settings))
    lines.push_back(fmt::format("{} {}", warning.kind, warning.line()));
  return lines;
}

TEST(Warnings, NameTheKeyOfEachCommonMistake) {
  for (const auto& [toml, start] : std::vector<std::pair<std::string, std::string>>{
           {"biomes.b.heat_bias = 8", "extreme_temperature biomes.b.heat_bias: "},
           {"weather.hot_threshold = 32", "unlikely_threshold weather.hot_threshold: "},
           {"biomes.b = { snow_capable = true, weather_weights = { clear = 50, rain = 0, snow = 50 "
            "} }",
            "unasked_weather biomes.b.weather_weights: "},
           {"biomes.peak = { heat_bias = -1.5, snow_capable = true, weather_weights = { clear = 1, "
            "snow = 1 } }",
            "cold_without_snow biomes.peak.heat_bias: "},
           {"cyclones = [{ id = 'twister', per_season = {} }]",
            "never_occurs cyclones.twister.per_season: "},
           {"cyclones = [{ id = 'twister', per_season.summer = 1, born_under = 'snow' }]",
            "never_occurs cyclones.twister.born_under: "},
           {"world_clock.start = '9d'\nevents = [{ id = 'fair', on = 'Spring 3, year 1' }]",
            "never_occurs events.fair.on: "},
           {"zones = [{ id = 'far', biome = 'forest', rect = [9000, 0, 5, 5] }]",
            "zone_off_map zones.far.rect: "}})
    EXPECT_THAT(warnings_about(settings_of(toml)), testing::Contains(testing::StartsWith(start)))
        << toml;
}

// Every word of the key, and every key that the text spells, is in the file.
void expect_only_written_keys(const climate::Warning& warning, const std::string& toml) {
  const auto expect_written = [&](const std::string& words, const std::regex& pattern) {
    for (std::sregex_iterator word(words.begin(), words.end(), pattern), end; word != end; ++word)
      EXPECT_THAT(toml, testing::HasSubstr(word->str())) << warning.line();
  };
  expect_written(warning.key, std::regex("[^.]+"));
  expect_written(warning.text, std::regex("[a-z]+(_[a-z]+)+"));
}

TEST(Warnings, NameTheirCauseAndOnlyKeysThatWereWritten) {
  const std::string dry = "biomes.b.weather_weights = { clear = 9, rain = 1 }\n";
  const std::string blizzard =
      "events = [{ id = 'drip', game_hour = 9, weather = { zone = 'all', kind = 'rain', for = "
      "'10m' } },"
      "{ id = 'siege', on = 'winter 1', weather = { zone = 'all', kind = 'blizzard', for = '30d' } "
      "}]";
  for (const auto& [toml, start] : std::vector<std::pair<std::string, std::string>>{
           {blizzard, "endless_rain events.siege.weather"},
           {dry + "events = [{ id = 'daily', game_hour = 1, weather = { zone = 'all', kind = "
                  "'rain', for = '20h' } }]",
            "endless_rain events.daily.weather"},
           {"biomes.b.summer.weather_weights = { rain = 9, clear = 1 }\n" + blizzard,
            "endless_rain biomes.b.summer.weather_weights"},
           {dry + "weather.season_weight_mult.summer.rain = 500",
            "endless_rain weather.season_weight_mult.summer"},
           {"weather.momentum = 0.99", "endless_rain weather.momentum"},
           {"weather = { momentum = 0.69, period_hours = 24 }",
            "endless_rain weather.period_hours"},
           {"weather.fronts = { speed_tiles_per_hour = 1, life_hours = 2000 }",
            "endless_rain weather.fronts.speed_tiles_per_hour"},
           {"weather.fronts = {}\nbiomes.b.winter.momentum = 0.2",
            "unused_key biomes.b.winter.momentum"},
           {"weather.fronts = {}\nbiomes.b.winter = { weather_weights.fog = 1, transitions.fog.fog "
            "= 1 }",
            "unused_key biomes.b.winter.transitions"},
           {"calendar.hemisphere = 'south'", "opposite_seasons calendar.hemisphere"},
           {"world_clock = { anchor = '2026-01-01T00:00:00Z', start = '9d' }",
            "unused_key world_clock.start"},
           {"world_clock = { anchor = '2026-01-01T00:00:00Z', time_zone = 'UTC' }",
            "not_local_time world_clock.time_zone"},
           {"[world_clock]\nanchor = '2026-01-01T00:00:00+10:00'\ntime_zone = "
            "'Australia/Sydney'\nday_length_minutes = 1440",
            "not_local_time world_clock.anchor"},
           {"biomes.b.heat_bias = 2", "never_occurs biomes.b.heat_bias"},
           {"weather.season_weight_mult = { summer.drought = 0, autumn.drought = 0 }",
            "never_occurs weather.season_weight_mult.summer.drought"},
           {"weather.season_weight_mult.winter.snow = 0",
            "cold_without_snow weather.season_weight_mult.winter.snow"},
           {"weather.temp_at_zero_c = -10", "cold_without_snow weather.temp_at_zero_c"},
           {"weather.temp_at_zero_c = 61", "unlikely_threshold weather.temp_at_zero_c"},
           {"weather.temp_at_zero_c = 61", "extreme_temperature weather.temp_at_zero_c"},
           {"weather.degrees_per_heat = 100", "extreme_temperature weather.degrees_per_heat"},
           {"weather.season_heat.summer = 1", "temperature_jump weather.season_heat.summer"},
           {"weather.heat_delta.fog = -2", "temperature_jump weather.heat_delta.fog"},
           {"weather.blend_minutes = 0", "temperature_jump weather.blend_minutes"},
           {"world.width_plots = 4", "zone_off_map world.width_plots"}}) {
    SCOPED_TRACE(toml);
    std::vector<std::string> found;
    for (const auto& warning : climate::check_world(settings_of(toml))) {
      found.push_back(fmt::format("{} {}", warning.kind, warning.key));
      expect_only_written_keys(warning, toml);
    }
    EXPECT_THAT(found, testing::Contains(start));
  }
}

TEST(Warnings, LeaveTheBuiltInBiomesAloneInAFileAndInItsStoredRules) {
  for (const auto* toml : {"", "[weather.fronts]"}) {
    const auto settings = settings_of(toml);
    EXPECT_THAT(warnings_about(settings), testing::IsEmpty()) << toml;
    EXPECT_THAT(warnings_about(
                    must(config::whole_world_reader().read_stored(config::write_world(settings)))),
                testing::IsEmpty())
        << toml;
  }
}

config::Settings highlands_with(const std::string& old_text, const std::string& new_text) {
  std::string toml = must(text::read_file(source_path("config/highlands.toml"), 1 << 20));
  return settings_of(toml.replace(toml.find(old_text), old_text.size(), new_text));
}

TEST(Warnings, KnowAMapsAreaItsPaintedZonesAndItsHeight) {
  const auto with_zone = [](const std::string& place) {
    return highlands_with("[play]", "[[zones]]\nid = 'z'\nbiome = 'sea'\n" + place + "\n[play]");
  };
  EXPECT_THAT(warnings_about(with_zone("colour = '#123456'")),
              testing::ElementsAre(testing::StartsWith("zone_not_painted zones.z.colour: ")));
  const auto with_area = [](const std::string& rect) {
    return settings_of(
        "map.area = [-900, -900, 800, 800]\n"
        "zones = [{ id = 'z', biome = 'forest', rect = " +
        rect + " }]");
  };
  EXPECT_THAT(warnings_about(with_area("[-500, -500, 9, 9]")), testing::IsEmpty());
  EXPECT_THAT(warnings_about(with_area("[5, 5, 9, 9]")),
              testing::ElementsAre(testing::HasSubstr("800 by 800 tiles from -900,-900")));
  EXPECT_THAT(warnings_about(highlands_with("[-500, 3500]", "[19000, 20000]")),
              testing::ElementsAre(testing::StartsWith("extreme_temperature map.height_range_m")));
  EXPECT_THAT(
      warnings_about(highlands_with(
          "[weather.fronts]\nsize_tiles = 700\nspeed_tiles_per_hour = 45\ncell_tiles = 8", "")),
      testing::IsEmpty());
}

TEST(Warnings, SayThatAFileWithNoZonesHasTheBuiltInOnes) {
  const auto warning = climate::inherited_zones(settings_of("world.name = 'New'"));
  EXPECT_THAT(
      warning.value_or(climate::Warning()).text,
      testing::AllOf(testing::HasSubstr("frostmere (tundra)"), testing::HasSubstr("zones = []")));
  for (const char* toml : {"zones = []", "[map]", "[biomes.own]"})
    EXPECT_FALSE(climate::inherited_zones(settings_of(toml))) << toml;
}

TEST(Survey, HasTheGroundOfItsZone) {
  const auto timeline = timeline_of(highlands_with("biome = \"alpine\"", "biome = 'forest'"));
  const sky::CompiledSky& rules = timeline.rules_at({});
  EXPECT_EQ(climate::zones_by_climate(rules).size(), rules.zone_count());
  const auto autumn_in = [&](const char* zone) {
    return climate::survey(timeline, must(rules.find_typed(zone)), 20, 4).values.at(2);
  };
  const auto [sea, forest, alpine, steppe] =
      std::array{autumn_in("sea"), autumn_in("forest"), autumn_in("alpine"), autumn_in("steppe")};
  EXPECT_NEAR(sea.figures.celsius.value() - alpine.figures.celsius.value(),
              0.0065 * sky_of(timeline, "alpine", day(0)).altitude_m, 2);
  EXPECT_GT(alpine.snow_days, sea.snow_days + 5);
  EXPECT_GT(forest.precip_mm, 1.3 * sea.precip_mm);
  EXPECT_LT(steppe.precip_mm, 0.6 * sea.precip_mm);
}

TEST(UnknownKey, IsNotTakenForASlipIfItIsAnotherWord) {
  const auto refusal_of = [](const std::string& key) {
    return message_of(config::read_world(
        "[[zones]]\nid = 'z'\nbiome = 'forest'\nrect = [0, 0, 9, 9]\n" + key + " = 10", "w"));
  };
  EXPECT_THAT(refusal_of("longitude"), testing::HasSubstr("unknown key; places have no longitude"));
  EXPECT_THAT(refusal_of("Altitude"),
              testing::HasSubstr("unknown key; heights come from the picture"));
  EXPECT_THAT(refusal_of("lattitud"), testing::HasSubstr("did you mean 'latitude'?"));
  EXPECT_EQ(text::suggest("longitude", {"latitude"}), "choose from: latitude");
}

TEST(Presets, AreTheFilesOfConfigAndGetNoWarning) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("config"))) {
    const auto preset = must(config::load_preset(files.emplace_back(entry.path().stem())));
    EXPECT_TRUE(preset == must(config::load_world(entry.path()))) << entry.path();
    // Woodland copies another game's figures, with their long rains.
    EXPECT_EQ(warnings_about(preset).empty(), files.back() != "woodland") << entry.path();
  }
  EXPECT_THAT(config::preset_names(), testing::UnorderedElementsAreArray(files));
  EXPECT_THAT(message_of(config::load_preset("monsun")),
              testing::HasSubstr("did you mean 'monsoon'?"));
}

}  // namespace
}  // namespace almanac::test
