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

class Observer {
 public:
  void look_at_settlers(const colony::Life& life) {
    const auto season = life.now.season;
    for (const auto& settler : life.colony.settlers) {
      if (life.number_of(settler) < 6)
        done_.emplace(life.number_of(settler), settler.task.activity);
      if (life.now.date.year == 0) continue;
      ++samples_[season];
      fortune_.morale[season] += settler.morale;
      fortune_.hungry[season] += settler.moods[config::Mood::kHungry].ticks_left > 0 ? 1 : 0;
      fortune_.stressed[season] += settler.tier >= play::MoraleTier::kStressed ? 1 : 0;
    }
  }

  void end_day(const colony::Life& life) {
    const colony::Colony& colony = life.colony;
    const sky::Date& date = life.now.date;
    const auto season = life.now.season;
    const bool is_frozen = colony.stream == play::StreamState::kFrozen;
    fortune_.days_stream_frozen += date.year == 1 && is_frozen ? 1 : 0;
    if (is_frozen && season == sky::Season::kSpring && date.year > 0)
      fortune_.latest_thaw = std::max(fortune_.latest_thaw, date.day_of_season + 1);
    if (date.day_of_season > 0) return;
    if (fortune_.faults.empty()) fortune_.faults = faults_of(life, std::exchange(done_, {}));
    if (date.year == 0 && season == sky::Season::kWinter)
      fortune_.sheltered_before_winter = life.beds() >= colony.population();
    if (season != sky::Season::kSpring) return;
    const int kept = colony.anchors_kept - std::exchange(kept_before_, colony.anchors_kept);
    if (date.year == 2) fortune_.anchors_in_second_year = kept;
    if (kept == 0) fortune_.faults += "a year with no revel; ";
  }

  Fortune sum_up(const colony::Colony& colony) {
    for (const auto season : sky::kAll<sky::Season>) {
      for (auto* sums : {&fortune_.morale, &fortune_.hungry, &fortune_.stressed})
        (*sums)[season] /= samples_[season];
    }
    fortune_.population = colony.population();
    return fortune_;
  }

 private:
  Fortune fortune_;
  sky::Table<sky::Season, double> samples_;
  std::set<std::pair<std::size_t, play::Activity>>
      done_;  // this season, by each of the first settlers
  int kept_before_ = 0;
};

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
  Observer observer;
  place.run(static_cast<int>(100 - into(place.now, kDay) / play::kTick));
  // Noon and midnight, from the first midnight.
  while (place.life().now.date.year < years) {
    place.run(50);
    const colony::Life life = place.life();
    if (steer && life.now.date.hour == 12) steer(life);
    observer.look_at_settlers(life);
    if (life.now.date.hour == 0) observer.end_day(life);
  }
  return observer.sum_up(*place);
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
