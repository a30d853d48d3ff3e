// Rules that are valid, but are probably mistakes.
#include "shared/survey/warnings.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include "shared/text/suggest.hpp"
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
            "unasked_weather biomes.b.weather_weights.rain: "},
           {"biomes.peak = { heat_bias = -1.5, snow_capable = true, weather_weights = { clear = 1, "
            "snow = 1 } }",
            "cold_without_snow biomes.peak.summer.weather_weights: "},
           {"zones = [{ id = 'far', biome = 'forest', rect = [9000, 0, 5, 5] }]",
            "zone_off_map zones.far.rect: "}})
    EXPECT_THAT(warnings_about(settings_of(toml)), testing::Contains(testing::StartsWith(start)))
        << toml;
}

TEST(UnknownKey, IsNotTakenForASlipIfItIsAnotherWord) {
  const auto refusal_of = [](const std::string& key) {
    return message_of(config::read_world(
        "[[zones]]\nid = 'z'\nbiome = 'forest'\nrect = [0, 0, 9, 9]\n" + key + " = 10", "w"));
  };
  EXPECT_THAT(refusal_of("longitude"), testing::HasSubstr("unknown key; places have no longitude"));
  EXPECT_THAT(refusal_of("Altitude"), testing::HasSubstr("unknown key; places have no height"));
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
