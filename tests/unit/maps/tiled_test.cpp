// Tiled's objects become zones where Tiled draws them.
#include <gmock/gmock.h>

#include "shared/base/text/unicode.hpp"
#include "shared/climate/survey/warnings.hpp"
#include "tests/unit/maps/imported.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string tmx(const std::string& layers,
                const std::string& grid = R"(tilewidth="16" tileheight="8")") {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map width=\"100\" height=\"80\" "
      "{}>\n{}\n</map>\n",
      grid, layers);
}

std::string biome_xml(const std::string& biome) {
  return fmt::format(R"(<properties><property name="biome" value="{}"/></properties>)", biome);
}

// The shape of a layer's only object.
sky::Shape shape_from(const std::string& object,
                      const std::string& grid = R"(tilewidth="16" tileheight="8")",
                      const std::string& layer = "") {
  const auto map = tmx(
      fmt::format("<objectgroup {}>{}{}</objectgroup>", layer, biome_xml("forest"), object), grid);
  return settings_in(must(import_of(map)).files).sky.zones.at(0).shape;
}

TEST(TiledImport, PlacesShapesInTiles) {
  using sky::Polygon;
  using sky::Rect;
  using sky::Shape;
  const std::string box = R"(<object x="32" y="32" width="64" height="16")";
  const std::string square = R"(tilewidth="10" tileheight="10")";
  EXPECT_EQ(shape_from(box + "/>"), Shape(Rect{2, 4, 4, 2}));
  EXPECT_EQ(shape_from(box + R"( rotation="90"/>)"), Shape(Rect{1, 4, 1, 8}));
  EXPECT_EQ(
      shape_from(R"(<object x="10" y="0" rotation="30"><polygon points="0,0 20,0 0,20"/></object>)",
                 square),
      Shape(Polygon{{1, 0}, {2.732, 1}, {0, 1.732}}));
  const Shape ellipse = shape_from(box + "><ellipse/></object>");
  EXPECT_EQ(bounds(ellipse), (Rect{2, 4, 4, 2}));
  EXPECT_TRUE(contains(ellipse, {5.3, 5.7}) && !contains(ellipse, {5.5, 5.75}));
  const Shape capsule = shape_from(box + "><capsule/></object>");
  EXPECT_TRUE(contains(capsule, {5.5, 5.9}) && !contains(capsule, {5.95, 5.95}));

  // Isometric pixels are in tile heights along both axes, and a layer's offset is on the screen.
  const std::string isometric = R"(orientation="isometric" tilewidth="32" tileheight="16")";
  EXPECT_EQ(shape_from(box + "/>", isometric), Shape(Rect{2, 2, 4, 1}));
  EXPECT_EQ(shape_from(box + "/>", isometric, R"(offsetx="32")"), Shape(Rect{3, 1, 4, 1}));
  EXPECT_EQ(
      shape_from(
          box + "/>",
          R"(orientation="hexagonal" tilewidth="16" tileheight="20" hexsidelength="12" staggeraxis="y")"),
      Shape(Rect{2, 2, 4, 1}));
}

const std::string kNestedXml = tmx(
    biome_xml("tundra") + R"(<group offsetx="16" offsety="8">)" + biome_xml("forest") +
    R"(<objectgroup offsetx="160"><object id="1" name="Bjørk &amp; Oak" x="0" y="0" width="320" height="160"/>
       <object id="2" x="16" y="8"><properties><property name="Biome" value="Desert"/></properties>
       <polygon points="0,0 160,0 0,80"/></object><object id="3" x="5" y="5"><point/></object>
       </objectgroup></group><objectgroup><object id="4" width="50" height="50"/></objectgroup>)");

constexpr const char* kNestedJson =
    R"({"width": 100, "height": 80, "tilewidth": 16, "tileheight": 8,
  "properties": {"biome": "tundra"},
  "layers": [{"offsetx": 16, "offsety": 8, "properties": [{"name": "biome", "value": "forest"}],
    "layers": [{"offsetx": 160, "objects": [
      {"id": 1, "name": "Bjørk & Oak", "x": 0, "y": 0, "width": 320, "height": 160},
      {"id": 2, "x": 16, "y": 8, "properties": [{"name": "Biome", "value": "Desert"}],
       "polygon": [{"x": 0, "y": 0}, {"x": 160, "y": 0}, {"x": 0, "y": 80}]},
      {"id": 3, "x": 5, "y": 5, "point": true}]}]},
    {"objects": [{"id": 4, "width": 50, "height": 50}]}]})";

TEST(TiledImport, HandsOffsetsAndBiomesDownThroughGroups) {
  const auto imported = must(import_of(kNestedXml));
  const auto world = settings_in(imported.files);
  ASSERT_EQ(world.sky.zones.size(), 2);
  const sky::ZoneRules& wood = world.sky.zones[0];
  EXPECT_EQ(std::tuple(wood.id, wood.name, wood.biome, wood.shape),
            std::tuple("bjørk_oak", "Bjørk & Oak", "forest", sky::Shape(sky::Rect{11, 1, 20, 20})));
  EXPECT_EQ(zone_id_at(world, 13, 3), "desert_2");
  EXPECT_EQ(world.sky.weather.default_biome_id, "tundra");
  EXPECT_EQ(world.sky.biomes.at("desert").heat_bias,
            config::built_in_world().sky.biomes.at("desert").heat_bias);
  EXPECT_THAT(imported.notes, testing::IsEmpty());
  EXPECT_THAT(climate::check_world(world), testing::IsEmpty());
}

TEST(TiledImport, ReadsJsonAndOtherEncodingsAsTheXml) {
  const auto toml_of = [](const std::string& content) {
    return must(import_of(content)).files.back().bytes;
  };
  for (const std::string& clean : {kNestedXml, std::string(kNestedJson)}) {
    std::string utf16 = "\xff\xfe";
    for (const char32_t letter : text::decode(clean)) {
      if (letter == '\n') utf16 += {'\r', '\0'};
      utf16 += {static_cast<char>(letter), '\0'};
    }
    for (const std::string& saved : {clean, "\xef\xbb\xbf\n" + clean, utf16})
      EXPECT_EQ(toml_of(saved), toml_of(kNestedXml));
  }
}

TEST(TiledImport, TakesWhatAnObjectLacksFromItsTemplate) {
  const Scratch folder;
  folder.write("pond.tx", R"(<template><object name="Pond" width="32" height="16">)" +
                              biome_xml("wetland") + "</object></template>");
  const auto imported = must(maps::import_map(
      folder.write("map.tmx", tmx(R"(<objectgroup><object template="pond.tx" x="16" y="8"/>
        <object template="pond.tx" x="160" y="80" width="64"/><object template="gone.tx"/></objectgroup>)")),
      {}));
  const auto& zones = imported.settings.sky.zones;
  ASSERT_EQ(zones.size(), 2);
  EXPECT_EQ(std::tuple(zones[0].id, zones[1].id, zones[1].biome, zones[1].shape),
            std::tuple("pond", "pond_2", "wetland", sky::Shape(sky::Rect{10, 10, 4, 2})));
  EXPECT_THAT(imported.notes, ElementsAre(HasSubstr("'gone.tx' is missing")));
}

TEST(TiledImport, NotesAnUnknownBiomeAndWhatHasNoArea) {
  const auto imported = must(import_of(tmx(
      R"(<objectgroup><object name="all" x="-32" width="16" height="8">)" + biome_xml("forrest") +
          R"(</object><object id="9" name="River"><polyline points="0,0 9,9 0,9"/>)" +
          biome_xml("wetland") + "</object></objectgroup>",
      R"(infinite="1" tilewidth="16" tileheight="8")")));
  EXPECT_THAT(imported.notes,
              ElementsAre(AllOf(HasSubstr("[biomes.forrest]"), HasSubstr("did you mean 'forest'?")),
                          HasSubstr("object 9 'River' is left out")));
  EXPECT_EQ(imported.settings.sky.zones.at(0).id, "all_2");
  EXPECT_EQ(imported.settings.sky.map, (sky::Rect{-2, 0, 102, 80}));
}

TEST(TiledImport, RefusesWhatItCannotPlace) {
  EXPECT_THAT(
      message_of(import_of(tmx(R"(<objectgroup><object width="9" height="9"/></objectgroup>)"))),
      AllOf(HasSubstr("has 1 object, and no rectangle"), HasSubstr("custom property `biome`")));
  EXPECT_THAT(message_of(import_of(tmx("", R"(tilewidth="0" tileheight="8")"))),
              HasSubstr("'0' at tilewidth"));
  EXPECT_THAT(
      message_of(import_of(tmx("", R"(orientation="oblique" tilewidth="8" tileheight="8")"))),
      HasSubstr("orthogonal, isometric, staggered or hexagonal"));
  std::string opening;
  std::string closing;
  for (int depth = 0; depth < 50'000; ++depth) {
    opening += "<group>";
    closing += "</group>";
  }
  EXPECT_THAT(message_of(import_of(tmx(opening + closing))), HasSubstr("more than 100 deep"));
}

}  // namespace
}  // namespace almanac::test
