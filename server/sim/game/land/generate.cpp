#include "server/sim/game/land/generate.hpp"

#include <numeric>
#include <vector>

#include "server/sim/game/land/glades.hpp"

namespace almanac::land {
namespace {

using sky::Purpose;
using terrain::Feature;
using terrain::kPlotHeight;
using terrain::kPlotTiles;
using terrain::kPlotWidth;
using terrain::Terrain;
using terrain::Tile;
using terrain::TilePos;

// Wilderness is a Voronoi pattern. Each grid cell of this size has one site at a random position,
// with a terrain drawn by the biome's weights. A tile takes the terrain of the nearest site.
constexpr int kCell = 5;
constexpr int kCellsAcross = kPlotWidth / kCell + 2;
constexpr int kCellsDown = kPlotHeight / kCell + 2;

constexpr int kDampDepth = 20;
constexpr std::uint8_t kFordDepth = 40;
constexpr std::uint8_t kStreamDepth = 90;

// The feature appears on one in `one_in` tiles of its terrain, where fertility is 1.
struct Rarity {
  Feature feature;
  Terrain terrain;
  int one_in;
  int least_in_glade;
};
constexpr std::array kRarities{Rarity{Feature::kBerries, Terrain::kMeadow, 220, 2},
                               Rarity{Feature::kWildPlant, Terrain::kMeadow, 130, 2},
                               Rarity{Feature::kDeadwood, Terrain::kYoungForest, 45, 3},
                               Rarity{Feature::kFineWood, Terrain::kAncientForest, 60, 1},
                               Rarity{Feature::kRocks, Terrain::kStone, 30, 2}};

class Generator {
 public:
  Generator(const config::Settings& settings, const sky::CompiledSky& rules, terrain::PlotId plot)
      : settings_(settings),
        rules_(rules),
        plot_(plot),
        middle_(middle_of(plot)),
        hash_(rules.seed(), "") {}

  Generated run() {
    const bool has_a_glade = has_glade(rules_.seed(), settings_.world.map, plot_);
    lay_wilderness();
    if (has_a_glade) lay_glade();
    open_border();
    made_.reachable = reachable_from(0, made_.tiles);
    scatter_features();
    if (has_a_glade) stock_glade();
    return made_;
  }

 private:
  struct Site {
    TilePos position;
    Terrain terrain = Terrain::kMeadow;
  };

  // A seeded random number below `bound`. `at` may be up to one cell before the map's origin.
  int roll(Purpose purpose, TilePos at, int bound) const {
    const std::int64_t index = (std::int64_t{at.y} + kCell) * 65'536 + at.x + kCell;
    return static_cast<int>(hash_.draw(purpose, index) % static_cast<std::uint64_t>(bound));
  }

  Tile& tile(int index) { return made_.tiles[static_cast<std::size_t>(index)]; }
  bool is_reachable(int index) const { return made_.reachable[static_cast<std::size_t>(index)]; }

  Site site_of(TilePos corner) const {
    const int spot = roll(Purpose::kPatchSite, corner, kCell * kCell);
    Site site{{corner.x + spot % kCell, corner.y + spot / kCell}};
    const auto& weights = ground_at(settings_, rules_, site.position).terrain_weights;
    int point = roll(Purpose::kPatchTerrain, corner,
                     std::accumulate(weights.values.begin(), weights.values.end(), 0));
    site.terrain = *std::ranges::find_if(
        sky::kAll<Terrain>, [&](Terrain each) { return (point -= weights[each]) < 0; });
    return site;
  }

  void lay_wilderness() {
    const TilePos origin = tile_at(plot_, 0);
    std::vector<Site> sites;
    sites.reserve(std::size_t{kCellsAcross} * kCellsDown);
    for (int i = 0; i < kCellsAcross * kCellsDown; ++i) {
      sites.push_back(site_of(
          {origin.x + (i % kCellsAcross - 1) * kCell, origin.y + (i / kCellsAcross - 1) * kCell}));
    }
    for (int index = 0; index < kPlotTiles; ++index) {
      const int cell = index / kPlotWidth / kCell * kCellsAcross + index % kPlotWidth / kCell;
      std::array<const Site*, 9> near{};
      for (int i = 0; i < 9; ++i) {
        const int neighbour = cell + i / 3 * kCellsAcross + i % 3;
        near[static_cast<std::size_t>(i)] = &sites[static_cast<std::size_t>(neighbour)];
      }
      tile(index) = wild_tile(tile_at(plot_, index), near);
    }
  }

  Tile wild_tile(TilePos at, const std::array<const Site*, 9>& near) const {
    constexpr std::int64_t kFar = 60;
    std::int64_t to_water = kFar;
    std::int64_t to_land = kFar;
    Terrain dry = Terrain::kMeadow;
    for (const Site* site : near) {
      const auto distance = distance_squared(at, site->position);
      if (site->terrain == Terrain::kWater) {
        to_water = std::min(to_water, distance);
      } else if (distance < to_land) {
        to_land = distance;
        dry = site->terrain;
      }
    }
    // Water deepens away from the shore, so every lake has shallows.
    if (to_water < to_land) {
      return {.terrain = Terrain::kWater,
              .depth = static_cast<std::uint8_t>(
                  std::min<std::int64_t>(255, 35 + 4 * (to_land - to_water)))};
    }
    if (roll(Purpose::kWall, at, sky::Micro::kPerUnit) <
        game_of(settings_).land.wall_share.millionths())
      return {.terrain = Terrain::kWall};
    const bool is_damp = dry == Terrain::kMeadow && to_water < to_land + 8;
    return {.terrain = dry, .depth = static_cast<std::uint8_t>(is_damp ? kDampDepth : 0)};
  }

  Tile glade_tile(TilePos at) const {
    if (is_within(at, middle_, kClearingRadius)) return {.in_glade = true};
    const int percent = roll(Purpose::kRing, at, 100);
    const bool is_inside = distance_squared(at, middle_) <= std::int64_t{7} * 7;
    const Terrain forest = is_inside ? Terrain::kAncientForest : Terrain::kYoungForest;
    return {.terrain = percent < 65   ? forest
                       : percent < 75 ? Terrain::kStone
                                      : Terrain::kMeadow,
            .in_glade = true};
  }

  void lay_glade() {
    for (int index = 0; index < kPlotTiles; ++index) {
      const TilePos at = tile_at(plot_, index);
      if (is_within(at, middle_, kGladeRadius)) tile(index) = glade_tile(at);
      // A trail runs through the glade from west to east.
      if (at.y == middle_.y && (tile(index).in_glade || !is_walkable(tile(index)))) {
        tile(index) = {.in_glade = tile(index).in_glade};
      }
    }
    // The stream runs from north to south, east of the middle. Its ford is on the trail.
    constexpr int kHalfLength = kGladeRadius + 3;
    int x = middle_.x + 3;
    for (int y = middle_.y - kHalfLength; y <= middle_.y + kHalfLength; ++y) {
      const int next_x =
          std::clamp(x + roll(Purpose::kStream, {x, y}, 3) - 1, middle_.x + 2, middle_.x + 4);
      const int from_ford = std::abs(y - middle_.y);
      for (const int column : {x, next_x}) {
        Tile& water = tile(terrain::index_of({column, y}));
        water.terrain = Terrain::kWater;
        water.depth = from_ford <= 1 || from_ford > kGladeRadius ? kFordDepth : kStreamDepth;
      }
      x = next_x;
    }
  }

  void open_border() {
    for (int index = 0; index < kPlotTiles; ++index) {
      if (!terrain::is_on_border(index)) continue;
      Tile& each = tile(index);
      if (each.terrain == Terrain::kWall) each.terrain = Terrain::kStone;
      each.depth = std::min<std::uint8_t>(each.depth, terrain::kMaxWadingDepth);
    }
  }

  void place(int index, Feature feature) {
    const int cap = feature == Feature::kFineWood ? game_of(settings_).land.fine_wood_cap
                                                  : game_of(settings_).land.source_cap;
    tile(index).feature = feature;
    tile(index).level = static_cast<std::uint8_t>(is_source(feature) ? cap : terrain::kRipe);
  }

  void scatter_features() {
    constexpr int kScale = 1'000'000;
    constexpr int kCommonest = 10 * kScale / 30;
    for (int index = 0; index < kPlotTiles; ++index) {
      const TilePos at = tile_at(plot_, index);
      if (tile(index).in_glade || !is_reachable(index)) continue;
      int point = roll(Purpose::kFeature, at, kScale);
      if (point >= kCommonest) continue;
      for (const Rarity& rarity : kRarities) {
        if (rarity.terrain != tile(index).terrain) continue;
        const bool grows = rarity.terrain == Terrain::kMeadow;
        const auto share = grows ? ground_at(settings_, rules_, at).fertility : sky::Micro(1);
        point -= static_cast<int>(share.millionths() / rarity.one_in);
        if (point >= 0) continue;
        place(index, rarity.feature);
        break;
      }
    }
  }

  // Places every kind of feature in the glade's ring of trees, on its own terrain if possible.
  void stock_glade() {
    std::vector<std::pair<int, int>> shuffled;
    for (int index = 0; index < kPlotTiles; ++index) {
      const TilePos at = tile_at(plot_, index);
      const bool in_ring =
          tile(index).in_glade && !is_within(at, middle_, kClearingRadius) && at.y != middle_.y;
      if (in_ring && is_reachable(index) && tile(index).terrain != Terrain::kWater) {
        shuffled.emplace_back(roll(Purpose::kFeature, at, 1'000'000), index);
      }
    }
    std::ranges::sort(shuffled);
    for (const Rarity& rarity : kRarities) {
      int wanted = rarity.least_in_glade;
      for (const bool any_terrain : {false, true}) {
        for (const auto& [order, index] : shuffled) {
          const bool suits = any_terrain || tile(index).terrain == rarity.terrain;
          if (wanted == 0 || !suits || tile(index).feature != Feature::kNone) continue;
          place(index, rarity.feature);
          --wanted;
        }
      }
    }
  }

  const config::Settings& settings_;
  const sky::CompiledSky& rules_;
  const terrain::PlotId plot_;
  const TilePos middle_;
  const sky::KeyedHash hash_;
  Generated made_;
};

}  // namespace

Generated generate(const config::Settings& settings, const sky::CompiledSky& rules,
                   terrain::PlotId plot) {
  return Generator(settings, rules, plot).run();
}

TileSet reachable_from(int start, const Tiles& tiles) {
  TileSet reached;
  reached[static_cast<std::size_t>(start)] = true;
  for (std::vector<int> open{start}; !open.empty();) {
    const int from = open.back();
    open.pop_back();
    terrain::for_each_neighbour(from, [&](int index) {
      const auto next = static_cast<std::size_t>(index);
      if (reached[next] || !is_walkable(tiles[next])) return;
      reached[next] = true;
      open.push_back(index);
    });
  }
  return reached;
}

const config::Ground& ground_at(const config::Settings& settings, const sky::CompiledSky& rules,
                                TilePos tile) {
  return game_of(settings).grounds.at(rules.zone_at(position_of(tile)).rules->biome);
}

}  // namespace almanac::land
