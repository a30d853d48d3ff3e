#include "server/sim/game/land/finds.hpp"

#include "shared/sky/queries/lightning.hpp"

namespace almanac::land {
namespace {

bool is_dry_land(const terrain::Tile& tile) {
  return tile.terrain != terrain::Terrain::kWater && tile.terrain != terrain::Terrain::kWall;
}

// Whether that kind of weather held for `length` at some time in the span.
bool has_held(const sky::Timeline& timeline, sky::Position place, Interval span,
              const std::string& kind, GameDuration length) {
  GameDuration held{0};
  for_each_spell(timeline, place, span, [&](const sky::Spell& spell) {
    const bool matches = spell.weather.kind.id() == kind || spell.weather.kind.name() == kind;
    held = matches ? held + spell.span.length() : GameDuration(0);
    return held < length;
  });
  return held >= length;
}

std::vector<int> struck_tiles(const sky::Timeline& timeline, terrain::PlotId plot, Interval span) {
  const sky::Position corner = position_of(tile_at(plot, 0));
  const auto strikes =
      lightning(timeline, {corner.x, corner.y, terrain::kPlotWidth, terrain::kPlotHeight}, span);
  std::vector<int> tiles;
  for (const sky::Strike& strike : strikes.value_or(std::vector<sky::Strike>()))
    tiles.push_back(terrain::index_of(
        {static_cast<int>(strike.position.x), static_cast<int>(strike.position.y)}));
  return tiles;
}

// A find always comes up in the same places, which a player can learn.
std::vector<int> usual_tiles(Seed seed, terrain::PlotId plot, const config::Find& find) {
  constexpr int kTriesPerSpot = 3;
  const sky::KeyedHash hash(seed, sky::name(find.feature));
  const std::int64_t first =
      (std::int64_t{plot.y} * terrain::kMaxPlotsPerSide + plot.x) * terrain::kPlotTiles;
  std::vector<int> tiles(static_cast<std::size_t>(kTriesPerSpot) *
                         static_cast<std::size_t>(find.spots));
  std::int64_t draw = first;
  for (int& index : tiles)
    index = static_cast<int>(hash.draw(sky::Purpose::kFindSpot, draw++) % terrain::kPlotTiles);
  return tiles;
}

}  // namespace

std::vector<Found> finds_on(terrain::PlotId plot, const Tiles& tiles,
                            const std::vector<config::Find>& rules, const sky::Timeline& timeline,
                            GameTime hour) {
  const sky::CompiledSky& sky = timeline.rules_at(hour);
  const sky::Position centre = centre_of(plot);
  const auto last = [&](int hours) {
    return Interval{std::max(kFirstMoment, hour - hours * kHour), hour};
  };
  std::vector<Found> found;
  for (const config::Find& find : rules) {
    if (hour == kFirstMoment || (find.biome && sky.zone_at(centre).rules->biome != find.biome))
      continue;
    if (find.weather && !has_held(timeline, centre, last(find.lasts_hours + find.after_hours),
                                  *find.weather, find.after_hours * kHour))
      continue;
    int left = find.spots;
    for (const int index : find.weather ? usual_tiles(sky.seed(), plot, find)
                                        : struck_tiles(timeline, plot, last(find.lasts_hours))) {
      if (is_dry_land(tiles[static_cast<std::size_t>(index)]) && left-- > 0)
        found.push_back({index, find.feature, find.amount});
    }
  }
  return found;
}

}  // namespace almanac::land
