#include "server/colony/report.hpp"

#include "server/colony/moods.hpp"
#include "server/colony/plans.hpp"
#include "server/colony/revels.hpp"
#include "server/colony/spirit.hpp"

namespace almanac::colony {
namespace {

play::SettlerReport describe(const Life& life, const Settler& settler) {
  play::SettlerReport report{.name = settler.name,
                             .role = settler.role,
                             .activity = settler.task.activity,
                             .position = settler.position,
                             .sheltered = life.is_sheltered(settler),
                             .rest = settler.rest,
                             .sustenance = settler.sustenance,
                             .beauty = settler.beauty,
                             .morale = settler.morale,
                             .tier = settler.tier,
                             .skills = settler.skills,
                             .inspiration = settler.inspiration};
  for (const Mood mood : sky::kAll<Mood>) {
    const auto [value, ticks_left] = settler.moods[mood];
    if (ticks_left == 0) continue;
    report.moods.push_back(
        {std::string(facts_of(mood).label), value, ticks_left, std::string(facts_of(mood).cause)});
  }
  std::ranges::stable_sort(report.moods, std::greater(),
                           [](const play::MoodReport& mood) { return std::abs(mood.value); });
  return report;
}

}  // namespace

void summarise(const LivingColony& living, const config::Settings& rules,
               play::SettlementReport& report) {
  const Colony& colony = living.colony();
  report.day = colony.day();
  report.stock = colony.stock;
  report.population = colony.population();
  report.beds = static_cast<int>(living.ground().finished(terrain::Building::kDwelling).size()) *
                rules.settlement.beds_per_dwelling;
  report.morale = mean_morale(colony);
  report.spirit = colony.spirit;
  report.spirit_tier = tier_of_spirit(colony.spirit, rules.spirit);
  report.anchors_kept = colony.anchors_kept;
  report.anchors_missed = colony.anchors_missed;
  report.revels_held = colony.revels_held;
  report.stream = colony.stream;
}

void detail(const Life& life, play::SettlementReport& report) {
  const Colony& colony = life.colony;
  const land::PlotRecord& plot = life.ground.record();
  for (const auto& [index, thing] : plot.things) {
    if (!is_building(thing.feature)) continue;
    report.buildings.push_back(
        {building_of(thing.feature), tile_at(plot.id, index), level_of(thing)});
  }
  for (const Settler& settler : colony.settlers) report.settlers.push_back(describe(life, settler));
  report.queue = colony.queue;
  if (const auto order = next_building(life)) report.next_building = order->kind;
  report.lacking = lacking_for_building(life);
  report.clearings = colony.clearings;
  report.spirit_dormant = is_spirit_dormant(life);
  report.spirit_cost = spirit_cost(life);
  report.next_anchor = next_anchor(life);
  report.revel = revel_phase(life);
  report.revel_needs = revel_needs(life);
  report.compositions = colony.compositions;
}

play::SeenSettler as_seen(const LivingColony& living, std::size_t number) {
  const Settler& settler = living.colony().settlers[number];
  return {
      .name = settler.name,
      .role = settler.role,
      .activity = settler.task.activity,
      .load = settler.load_amount > 0 ? std::optional(settler.load) : std::nullopt,
      .path = number < living.trails().size() ? living.trails()[number] : Trail{settler.position},
      .set_out = living.colony().at};
}

}  // namespace almanac::colony
