#include "shared/maps/import/azgaar_map.hpp"

#include <algorithm>
#include <cmath>

namespace almanac::maps {
namespace {

constexpr std::size_t kMostBiomes = 256;
constexpr std::size_t kMostPackCellsInOne = 8;
constexpr double kWidestMap = 1e6;

// The file counts whole hundreds of millimetres. Its glaciers have 0, and would get no snow.
constexpr double kLeastPrecipMm = 50;

// At this exponent the highest cell is just under the highest altitude that a world can have.
constexpr double kSteepestExponent = 2.24;

sky::Position point_of(const Node& pair) {
  const auto both = pair.items();
  if (both.size() != 2) pair.fail("a point");
  return {both[0].number(), both[1].number()};
}

// An older export has no size, but its boundary lies the same distance outside each edge.
sky::Position size_of(const Node& root) {
  if (const Node info = root["info"]; info.has("width"))
    return {info["width"].number(1, kWidestMap), info["height"].number(1, kWidestMap)};
  const Node boundary = root["grid"]["boundary"];
  sky::Polygon points;
  for (const Node& point : boundary.items()) points.push_back(point_of(point));
  const sky::Rect box = points.empty() ? sky::Rect{} : sky::bounds(points);
  const sky::Position size{box.width + 2 * box.x, box.height + 2 * box.y};
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kWidestMap)
    boundary.fail("the points around the map");
  return size;
}

std::vector<AzgaarMap::Biome> biomes_of(const Node& root) {
  std::vector<AzgaarMap::Biome> biomes;
  const bool is_older = root.has("biomesData");
  const Node list = is_older ? root["biomesData"]["name"] : root["pack"]["biomes"];
  const auto colours = root["biomesData"]["color"].items_or_none();
  for (const Node& biome : list.items()) {
    if (!is_older) {
      biomes.push_back({biome["name"].text(), biome["color"].text()});
    } else {
      const std::size_t place = biomes.size();
      biomes.push_back({biome.text(), place < colours.size() ? colours[place].text() : ""});
    }
  }
  if (biomes.empty() || biomes.size() > kMostBiomes)
    list.fail(fmt::format("1 to {} biomes", kMostBiomes));
  return biomes;
}

std::vector<AzgaarMap::GridCell> grid_of(const Node& grid) {
  const auto cells = grid["cells"].items();
  const auto points = grid["points"].items();
  if (cells.empty() || cells.size() != points.size()) grid["cells"].fail("a cell for each point");
  std::vector<AzgaarMap::GridCell> all;
  all.reserve(cells.size());
  for (const Node& cell : cells) {
    all.push_back({point_of(points[all.size()]), std::min(100., cell["h"].number(0, 255)),
                   cell["temp"].number(-128, 127),
                   std::max(kLeastPrecipMm, 100 * cell["prec"].number(0, 255))});
  }
  return all;
}

}  // namespace

double AzgaarMap::metres_at(double cell_height) const {
  if (cell_height >= kLowestLand) return std::pow(cell_height - 18, height_exponent);
  return 50 * (cell_height - kLowestLand) / std::max(cell_height, 1.);
}

AzgaarMap read_azgaar_map(const Node& root) {
  const Node settings = root["settings"];
  const Node coordinates = root["mapCoordinates"];
  const auto latitude_of = [&](std::string_view edge) {
    return std::clamp(coordinates[edge].number(), -90., 90.);
  };
  const sky::Position size = size_of(root);
  AzgaarMap map{.name = root["info"]["mapName"].text(),
                .width = size.x,
                .height = size.y,
                .latitude = {latitude_of("latN"), latitude_of("latS")},
                .height_exponent = settings["heightExponent"].number(0, kSteepestExponent),
                .grid = grid_of(root["grid"]),
                .biomes = biomes_of(root)};
  for (const Node& wind : settings["options"]["winds"].items_or_none())
    map.winds_to_deg.push_back(wind.number(0, 360));
  const auto cells = root["pack"]["cells"].items();
  if (cells.size() > kMostPackCellsInOne * map.grid.size())
    root["pack"]["cells"].fail("about as many cells as the grid has");
  for (const Node& cell : cells) {
    const double biome = cell["biome"].number(0, static_cast<double>(map.biomes.size() - 1));
    map.pack.push_back({point_of(cell["p"]), cell["h"].number() >= AzgaarMap::kLowestLand,
                        static_cast<std::size_t>(biome)});
  }
  const auto burgs = root["pack"]["burgs"].items_or_none();
  if (burgs.size() > kMostPackCellsInOne * map.grid.size())
    root["pack"]["burgs"].fail("fewer burgs than cells");
  for (const Node& burg : burgs) {
    if (!burg.has("cell") || !burg.has("x") || burg["removed"].flag()) continue;
    const double cell = burg["cell"].number(0, static_cast<double>(map.pack.size()) - 1);
    map.burgs.push_back(map.pack[static_cast<std::size_t>(cell)]);
    map.burgs.back().point = {burg["x"].number(), burg["y"].number()};
  }
  return map;
}

}  // namespace almanac::maps
