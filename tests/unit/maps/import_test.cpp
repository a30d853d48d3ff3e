// Importing a heightmap, telling the kinds of file apart, and exporting.
#include <gmock/gmock.h>

#include "shared/climate/survey/warnings.hpp"
#include "shared/sky/config/world_reader.hpp"
#include "tests/unit/maps/imported.hpp"
#include "tests/unit/maps/made_png.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

const maps::ImportOptions kUpTo2000{.height_range_m = {{-500, 2'000}}};

std::string slope_png() {
  return grey_png(256, 100, [](int column, int) { return column; });
}

TEST(HeightmapImport, MakesSeaLowlandAndMountainsThatNeedNoWarning) {
  const auto world = settings_in(must(import_of(slope_png(), kUpTo2000)).files);
  EXPECT_EQ(world.world.name, "My Land");
  EXPECT_EQ(world.sky.weather.default_biome_id, "lowland") << "as at the middle of the map";
  EXPECT_EQ(world.sky.map, (sky::Rect{0, 0, 256, 100}));
  // The coast is at the grey 51, and the highest quarter of the land starts at 1,500 m, or 204.
  EXPECT_EQ(std::tuple(zone_id_at(world, 51.5, 9), zone_id_at(world, 52.5, 9),
                       zone_id_at(world, 203.5, 9), zone_id_at(world, 205.5, 9)),
            std::tuple("sea", "lowland", "lowland", "mountain"));
  EXPECT_EQ(world.sky.map_rules.layers[sky::Layer::kHeights].picture->raster().at(77, 3), 77);
  EXPECT_THAT(climate::check_world(world), testing::IsEmpty());
}

TEST(HeightmapImport, SizesTheFrontsForAnyArea) {
  for (const double side : {1., 62'000., 1e9}) {
    const sky::Rect area{-side / 2, -side / 2, side, side};
    const auto world = must(import_of(slope_png(), {kUpTo2000.height_range_m, area})).settings;
    EXPECT_EQ(world.sky.map, area);
    EXPECT_EQ(world.sky.weather.fronts.value_or(sky::FrontRules()).size_tiles,
              std::clamp(side / 2, 1., 1e5));
  }
}

TEST(MapImport, SaysWhatAFileIsAndWhatToGiveInstead) {
  const auto refusal = [](const std::string& content, const maps::ImportOptions& options = {}) {
    return message_of(import_of(content, options));
  };
  EXPECT_THAT(refusal(slope_png()), HasSubstr("--height-range-m -500,2000"));
  EXPECT_THAT(refusal(slope_png(), {{{100, 100}}}), HasSubstr("the greater one of white"));
  EXPECT_THAT(refusal(slope_png(), {kUpTo2000.height_range_m, sky::Rect{}}),
              HasSubstr("--area needs"));
  EXPECT_THAT(refusal("\xff\xd8\xff\xe0 JFIF", kUpTo2000), HasSubstr("JPEG"));
  EXPECT_THAT(refusal(""), HasSubstr("is empty"));
  EXPECT_THAT(refusal("\x1f\x8b\x08"), HasSubstr("is compressed"));
  EXPECT_THAT(refusal("1.97|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|"),
              HasSubstr("Export to JSON"));
  EXPECT_THAT(refusal(R"({"info": {}, "pack": {}})"), HasSubstr(R"("Minimal" export)"));
  EXPECT_THAT(refusal(R"({"info": {}, "pack": {)"),
              HasSubstr("is not whole JSON (parse error at line 1"));
  EXPECT_THAT(refusal("<map>\n<layer>\n</map>"), HasSubstr("is not whole XML (line 3"));
  for (const char* other : {"<tileset/>", R"({"type": "FeatureCollection"})", "[world]"})
    EXPECT_THAT(refusal(other), HasSubstr(".tmx or .tmj"));
  EXPECT_THAT(message_of(maps::import_map(source_path("config"), {})),
              HasSubstr("not an ordinary file"));
  EXPECT_THAT(message_of(maps::import_map(source_path("none.png"), {})), HasSubstr("No such file"));
}

TEST(MapExport, GivesAPresetAsFilesWithTheSameRulesAndPictures) {
  auto preset = must(config::load_preset("highlands"));
  const auto exported = settings_in(maps::export_world(preset));
  preset.sky.map_rules.layers[sky::Layer::kHeights].file = "heights.png";
  preset.sky.map_rules.layers[sky::Layer::kZones].file = "zones.png";
  EXPECT_TRUE(exported == preset);
}

TEST(MapExport, KeepsThePicturesInsideTheFolderAndApart) {
  auto world = must(config::load_preset("highlands"));
  world.sky.map_rules.layers[sky::Layer::kHeights].file = "../high/isle.png";
  world.sky.map_rules.layers[sky::Layer::kZones].file = "/art/isle.png";
  std::vector<std::string> names;
  for (const auto& file : maps::export_world(world)) names.push_back(file.name);
  EXPECT_THAT(names, testing::ElementsAre("isle.png", "zones-isle.png", "world.toml"));
}

}  // namespace
}  // namespace almanac::test
