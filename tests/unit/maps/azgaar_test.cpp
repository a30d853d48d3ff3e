// An imported map of Azgaar's has that map's climate. The map is made here, in the exporter's form.
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "shared/climate/survey/warnings.hpp"
#include "shared/sky/queries/sample.hpp"
#include "tests/unit/maps/imported.hpp"

namespace almanac::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

// An island of 20 by 12 cells, each 40 wide, with a peak of 5,000 m and rain that is rough.
json older_export(std::uint64_t seed) {
  Chance chance(seed);
  const auto jitter = [&](int most) { return static_cast<int>(chance.below(2 * most + 1)) - most; };
  json grid{{"boundary", {{1, -40}, {1, 520}, {-40, 1}, {840, 1}}}};
  json pack;
  for (int i = 0; i < 240; ++i) {
    const int x = i % 20 * 40 + 20 + jitter(18);
    const int y = i / 20 * 40 + 20 + jitter(18);
    const int h =
        std::max(1, 88 - static_cast<int>(std::hypot(x - 400, 1.6 * (y - 240)) / 5) + jitter(5));
    const int temp = 8 + y / 30 - (h < 20 ? 0 : (h - 18) * (h - 18) * 13 / 2'000);
    const int prec = std::max(0, 45 - x / 18 + jitter(12));
    grid["points"].push_back({x, y});
    grid["cells"].push_back({{"i", i}, {"h", h}, {"temp", temp}, {"prec", prec}});
    const int biome = h < 20 ? 0 : temp < -5 ? 2 : 1;
    if (h > 5) pack["cells"].push_back({{"p", {x, y}}, {"g", i}, {"h", h}, {"biome", biome}});
  }
  return {{"info", {{"version", "1.97.05"}, {"mapName", "Tír \"Mór\""}}},
          {"settings",
           {{"heightExponent", "2"}, {"options", {{"winds", {225, 45, 225, 315, 135, 315}}}}}},
          {"mapCoordinates", {{"latN", 52.5}, {"latS", 31}}},
          {"grid", grid},
          {"pack", pack},
          {"biomesData",
           {{"name", {"Marine", "Temperate rainforest", "Glacier", "Savanna"}},
            {"color", {"#466eab", "#409c43", "#409c43", "#d2d082"}}}}};
}

json as_todays_export(json map) {
  map["info"].update({{"width", 800}, {"height", 480}});
  map["settings"]["heightExponent"] = 2;
  for (std::size_t i = 0; i < map["biomesData"]["name"].size(); ++i)
    map["pack"]["biomes"].push_back({{"i", i},
                                     {"name", map["biomesData"]["name"][i]},
                                     {"color", map["biomesData"]["color"][i]}});
  map.erase("biomesData");
  map["grid"].erase("boundary");
  return map;
}

// Equal values share the mean of their ranks.
std::vector<double> ranks_of(const std::vector<double>& values) {
  std::vector<double> ranks;
  for (const double value : values) {
    const auto below = std::ranges::count_if(values, [&](double other) { return other < value; });
    ranks.push_back(
        static_cast<double>(2 * below + std::ranges::count(values, value) - std::ssize(values)));
  }
  return ranks;
}

double rank_correlation(const std::vector<double>& one, const std::vector<double>& other) {
  const auto dot = [](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.);
  };
  const auto first = ranks_of(one);
  const auto second = ranks_of(other);
  return dot(first, second) / std::sqrt(dot(first, first) * dot(second, second));
}

TEST(AzgaarImport, GivesEachLandCellItsTemperatureAndItsRain) {
  for (const std::uint64_t seed : {1U, 2U}) {
    SCOPED_TRACE(seed);
    const json map = older_export(seed);
    std::vector<double> x, y, file_c, file_mm;  // NOLINT(readability-isolate-declaration)
    for (const json& cell : map["grid"]["cells"]) {
      if (cell["h"] < 20) continue;
      const json& point = map["grid"]["points"][cell["i"].get<std::size_t>()];
      x.push_back(point[0]);
      y.push_back(point[1]);
      file_c.push_back(cell["temp"]);
      file_mm.push_back(100 * cell["prec"].get<double>());
    }
    const auto timeline = timeline_of(settings_in(must(import_of(map.dump())).files), seed + 10);
    std::vector<float> celsius(x.size());
    std::vector<float> mm_per_hour(x.size());
    const std::array columns{sky::Column{sky::Field::kTemperatureC, celsius},
                             sky::Column{sky::Field::kPrecipMmPerHour, mm_per_hour}};
    constexpr int kHoursInYear = 120 * 24;
    constexpr int kSamples = kHoursInYear;  // over five years
    std::vector<double> mean_c(x.size());
    std::vector<double> mm(x.size());
    for (int i = 0; i < kSamples; ++i) {
      must(sky::sample(timeline, kFirstMoment + 5 * i * kHour, sky::Points{x, y}, columns));
      for (std::size_t cell = 0; cell < x.size(); ++cell) {
        mean_c[cell] += double{celsius[cell]} / kSamples;
        mm[cell] += double{mm_per_hour[cell]} * kHoursInYear / kSamples;
      }
    }
    std::size_t close = 0;
    for (std::size_t cell = 0; cell < x.size(); ++cell)
      close += std::abs(mean_c[cell] - file_c[cell]) <= 3 ? 1 : 0;
    ASSERT_GT(x.size(), 100);
    EXPECT_GE(10 * close, 9 * x.size());
    EXPECT_GE(rank_correlation(mm, file_mm), 0.8);
    EXPECT_NEAR(std::reduce(mm.begin(), mm.end()) / std::reduce(file_mm.begin(), file_mm.end()), 1,
                0.2);
  }
}

TEST(AzgaarImport, TakesTheBiomesTheLatitudesAndTheWindFromBothVersions) {
  const json map = older_export(1);
  const auto world = settings_in(must(import_of(map.dump())).files);
  EXPECT_TRUE(settings_in(must(import_of(as_todays_export(map).dump(2))).files) == world);
  EXPECT_EQ(std::tuple(world.world.name, world.sky.map, world.sky.map_rules.latitude),
            std::tuple("Tír \"Mór\"", sky::Rect{0, 0, 800, 480}, std::array{52.5, 31.}));
  EXPECT_EQ(world.sky.weather.wind_from_deg, decltype(world.sky.weather.wind_from_deg)(225));
  const std::array ids{"marine", "temperate_rainforest", "glacier"};
  for (const json& cell : map["pack"]["cells"])
    EXPECT_EQ(zone_id_at(world, cell["p"][0], cell["p"][1]), ids.at(cell["biome"])) << cell;
  EXPECT_EQ(world.sky.zones.size(), ids.size());
  EXPECT_THAT(climate::check_world(world), testing::IsEmpty());
}

TEST(AzgaarImport, KeepsAPortOnItsLand) {
  json map = older_export(1);
  const auto zone_in_the_corner = [&] {
    return zone_id_at(settings_in(must(import_of(map.dump())).files), 31, 42);
  };
  ASSERT_EQ(zone_in_the_corner(), "marine");
  json& cells = map["pack"]["cells"];
  const auto land =
      std::find_if(cells.begin(), cells.end(), [](const json& cell) { return cell["biome"] == 1; });
  map["pack"]["burgs"] = {0, {{"cell", land - cells.begin()}, {"x", 31}, {"y", 42}}};
  EXPECT_EQ(zone_in_the_corner(), "temperate_rainforest");
}

TEST(AzgaarImport, GivesASouthernMapItsOwnSeasons) {
  json map = older_export(1);
  map["mapCoordinates"] = {{"latN", -10}, {"latS", -28}};
  const auto world = settings_in(must(import_of(map.dump())).files);
  EXPECT_EQ(world.clock.calendar.rules().hemisphere, sky::Hemisphere::kSouth);
  EXPECT_THAT(climate::check_world(world), testing::IsEmpty());
}

TEST(AzgaarImport, NamesThePlaceOfAFault) {
  const auto refusal_with = [](const char* place, const json& value) {
    json map = older_export(1);
    map[json::json_pointer(place)] = value;
    return message_of(import_of(map.dump()));
  };
  EXPECT_THAT(refusal_with("/grid/cells/7/temp", "warm"),
              HasSubstr("has 'warm' at grid.cells[7].temp"));
  EXPECT_THAT(refusal_with("/pack/cells/0/biome", 4), HasSubstr("a number from 0 to 3"));
  EXPECT_THAT(refusal_with("/grid/points", json::array()), HasSubstr("a cell for each point"));
  EXPECT_THAT(refusal_with("/mapCoordinates", nullptr), HasSubstr("lacks mapCoordinates.latN"));
}

}  // namespace
}  // namespace almanac::test
