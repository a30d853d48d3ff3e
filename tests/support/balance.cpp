#include "tests/support/balance.hpp"

#include <set>

#include "server/colony/revels.hpp"
#include "server/colony/steering.hpp"

namespace almanac::test {
namespace {

using terrain::Building;

// What must hold at the end of every season.
std::string faults_of(const colony::Life& life,
                      const std::set<std::pair<std::size_t, play::Activity>>& done) {
  const colony::Colony& colony = life.colony;
  std::string faults;
  const auto require = [&](bool holds, const char* what) { faults += holds ? "" : what; };
  for (const auto good : sky::kAll<terrain::Good>)
    require(colony.stock[good] >= 0 &&
                colony.stock[good] <= life.rules.settlement.stock_goal[good] + 100,
            "stock out of bounds; ");
  require(colony.population() <= 24 && colony.chronicle.size() <= 200 &&
              colony.compositions.size() <= 8 && life.ground.record().things.size() <= 100,
          "growth without bound; ");

  for (std::size_t i = 0; i < colony.settlers.size(); ++i) {
    const auto kinds = std::ranges::count(done, i, &std::pair<std::size_t, play::Activity>::first);
    require(kinds == 0 || kinds >= 2, "a settler is stuck; ");
  }
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    const terrain::Tile& tile = life.ground[index];
    require(tile.terrain == terrain::Terrain::kWater || tile.depth <= 30, "a flood; ");
  }
  require(colony.day() < 30 || life.count(Building::kFeastHall) > 0, "building is stuck; ");
  require(life.ground.can_reach({life.ground.middle().x + 7, life.ground.middle().y}),
          "the ford is closed; ");
  return faults;
}

}  // namespace

config::Settings world_of(const std::string& biome) {
  config::Settings settings = config::built_in_world();
  settings.sky.zones.clear();
  settings.sky.weather.default_biome_id = biome;
  return settings;
}

Fortune simulate(const std::string& biome, std::uint64_t seed, int years,
                 const std::function<void(const colony::Life&)>& steer) {
  TestColony place(world_of(biome), seed);
  Fortune fortune;
  sky::Table<sky::Season, double> samples;
  std::set<std::pair<std::size_t, play::Activity>> done;
  int kept_at_new_year = 0;
  int kept_a_year_ago = -1;
  place.run(static_cast<int>(100 - into(place.now, kDay) / play::kTick));
  // Noon and midnight, from the first midnight.
  for (sky::Date date; date.year < years;) {
    place.run(50);
    const colony::Life life = place.life();
    const colony::Colony& colony = life.colony;
    date = life.now.date;
    const auto season = life.now.season;
    if (steer && date.hour == 12) steer(life);
    for (const auto& settler : colony.settlers) {
      if (life.number_of(settler) < 6) done.emplace(life.number_of(settler), settler.task.activity);
      if (date.year == 0) continue;
      ++samples[season];
      fortune.morale[season] += settler.morale;
      fortune.hungry[season] += settler.moods[config::Mood::kHungry].ticks_left > 0 ? 1 : 0;
      fortune.stressed[season] += settler.tier >= play::MoraleTier::kStressed ? 1 : 0;
    }
    if (date.hour != 0) continue;
    const bool is_frozen = colony.stream == play::StreamState::kFrozen;
    fortune.days_stream_frozen += date.year == 1 && is_frozen ? 1 : 0;
    if (is_frozen && season == sky::Season::kSpring && date.year > 0)
      fortune.latest_thaw = std::max(fortune.latest_thaw, date.day_of_season + 1);
    if (date.day_of_season > 0) continue;
    if (fortune.faults.empty()) fortune.faults = faults_of(life, std::exchange(done, {}));
    if (date.year == 0 && season == sky::Season::kWinter)
      fortune.sheltered_before_winter = life.beds() >= colony.population();
    if (season != sky::Season::kSpring) continue;
    if (date.year == 1) kept_at_new_year = colony.anchors_kept;
    if (date.year == 2) fortune.anchors_in_second_year = colony.anchors_kept - kept_at_new_year;
    if (std::exchange(kept_a_year_ago, colony.anchors_kept) == colony.anchors_kept)
      fortune.faults += "a year with no revel; ";
  }
  for (const auto season : sky::kAll<sky::Season>) {
    fortune.morale[season] /= samples[season];
    fortune.hungry[season] /= samples[season];
    fortune.stressed[season] /= samples[season];
  }
  fortune.population = place->population();
  return fortune;
}

void steer_well(const colony::Life& life) {
  const colony::Colony& colony = life.colony;
  if (colony.queue.empty() && life.ground.unfinished().empty() &&
      life.count(Building::kFeastHall) > 0 && life.count(Building::kGarden) < 4)
    must(queue_building(life, {Building::kGarden}));
  const auto fresh = std::ranges::count(colony.compositions, 0, &play::Composition::performances);
  const bool is_anchor_near =
      next_anchor(life).window.start - life.now.date.time < 5 * kDay && !next_anchor(life).kept;
  if (fresh >= 3 && !is_anchor_near && colony.stock[terrain::Good::kFood] >= 60 &&
      revel_needs(life).empty())
    must(call_revel(life));
}

}  // namespace almanac::test
