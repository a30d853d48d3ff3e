#include "tests/balance/unattended.hpp"

#include <set>

#include "server/sim/game/settlement/revels.hpp"
#include "server/sim/game/settlement/steering.hpp"

namespace almanac::test {
namespace {

using terrain::Building;

// What must hold at the end of every season.
std::string faults_of(const settlement::TickContext& context,
                      const std::set<std::pair<std::size_t, play::Activity>>& done) {
  const settlement::SettlementState& settlement = context.settlement;
  std::string faults;
  const auto require = [&](bool holds, const char* what) { faults += holds ? "" : what; };
  for (const auto good : sky::kAll<terrain::Good>)
    require(settlement.stock[good] >= 0 &&
                settlement.stock[good] <= context.rules.settlement.stock_goal[good] + 100,
            "stock out of bounds; ");
  const auto passing_entries =
      std::ranges::count(settlement.chronicle, false, &play::ChronicleEntry::is_milestone);
  require(settlement.population() <= 24 && passing_entries <= 200 &&
              settlement.compositions.size() <= 8 && context.ground.record().things.size() <= 100,
          "growth without bound; ");

  for (std::size_t i = 0; i < settlement.settlers.size(); ++i) {
    const auto kinds = std::ranges::count(done, i, &std::pair<std::size_t, play::Activity>::first);
    require(kinds == 0 || kinds >= 2, "a settler is stuck; ");
  }
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    const terrain::Tile& tile = context.ground[index];
    require(tile.terrain == terrain::Terrain::kWater || tile.depth <= 30, "a flood; ");
  }
  require(settlement.day() < 30 || context.count(Building::kFeastHall) > 0, "building is stuck; ");
  require(context.ground.can_reach({context.ground.middle().x + 7, context.ground.middle().y}),
          "the ford is closed; ");
  return faults;
}

class Observer {
 public:
  void look_at_settlers(const settlement::TickContext& context) {
    const auto season = context.now.season_like();
    for (const auto& settler : context.settlement.settlers) {
      if (context.number_of(settler) < 6)
        done_.emplace(context.number_of(settler), settler.task.activity);
      if (context.now.date.year == 0) continue;
      ++samples_[season];
      result_.morale[season] += settler.morale;
      result_.hungry[season] += settler.moods[config::Mood::kHungry].ticks_left > 0 ? 1 : 0;
      result_.stressed[season] += settler.tier >= play::MoraleTier::kStressed ? 1 : 0;
    }
  }

  void end_day(const settlement::TickContext& context) {
    const settlement::SettlementState& settlement = context.settlement;
    const sky::Date& date = context.now.date;
    const auto season = context.now.season_like();
    const bool is_frozen = settlement.stream == play::StreamState::kFrozen;
    result_.days_stream_frozen += date.year == 1 && is_frozen ? 1 : 0;
    if (is_frozen && season == sky::Season::kSpring && date.year > 0)
      result_.latest_thaw = std::max(result_.latest_thaw, date.day_of_season + 1);
    if (date.day_of_season > 0) return;
    if (result_.faults.empty()) result_.faults = faults_of(context, std::exchange(done_, {}));
    if (date.year == 0 && season == sky::Season::kWinter)
      result_.sheltered_before_winter = context.beds() >= settlement.population();
    if (season != sky::Season::kSpring) return;
    const int kept =
        settlement.festivals_kept - std::exchange(kept_before_, settlement.festivals_kept);
    if (date.year == 2) result_.anchors_in_second_year = kept;
    if (kept == 0) result_.faults += "a year with no revel; ";
  }

  BalanceResult sum_up(const settlement::SettlementState& settlement) {
    for (const auto season : sky::kAll<sky::Season>) {
      for (auto* sums : {&result_.morale, &result_.hungry, &result_.stressed})
        (*sums)[season] /= samples_[season];
    }
    result_.population = settlement.population();
    return result_;
  }

 private:
  BalanceResult result_;
  sky::Table<sky::Season, double> samples_;
  std::set<std::pair<std::size_t, play::Activity>>
      done_;  // this season, by each of the first settlers
  int kept_before_ = 0;
};

config::Settings world_of(const std::string& biome) {
  config::Settings settings = config::built_in_world();
  settings.sky.zones.clear();
  settings.sky.weather.default_biome_id = biome;
  return settings;
}

void steer_well(const settlement::TickContext& context) {
  const settlement::SettlementState& settlement = context.settlement;
  if (settlement.queue.empty() && context.ground.unfinished().empty() &&
      context.count(Building::kFeastHall) > 0 && context.count(Building::kGarden) < 4)
    must(queue_building(context, {Building::kGarden}));
  const auto fresh =
      std::ranges::count(settlement.compositions, 0, &play::Composition::performances);
  const bool is_anchor_near =
      next_festival(context).window.start - context.now.date.time < 5 * kDay &&
      !next_festival(context).kept;
  if (fresh >= 3 && !is_anchor_near && settlement.stock[terrain::Good::kFood] >= 60 &&
      revel_needs(context).empty())
    must(call_revel(context));
}

}  // namespace

BalanceResult simulate(const std::string& biome, std::uint64_t seed, int years, bool is_steered) {
  TestSettlement place(world_of(biome), seed);
  Observer observer;
  place.run(static_cast<int>(100 - into(place.now, kDay) / play::kTick));
  // Noon and midnight, from the first midnight.
  while (place.context().now.date.year < years) {
    place.run(50);
    const settlement::TickContext context = place.context();
    if (is_steered && context.now.date.hour == 12) steer_well(context);
    observer.look_at_settlers(context);
    if (context.now.date.hour == 0) observer.end_day(context);
  }
  return observer.sum_up(*place);
}

}  // namespace almanac::test
