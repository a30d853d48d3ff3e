#include "server/sim/game/settlement/report.hpp"

#include "server/sim/game/settlement/fields.hpp"
#include "server/sim/game/settlement/goals.hpp"
#include "server/sim/game/settlement/great_work.hpp"
#include "server/sim/game/settlement/hardship.hpp"
#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/plans.hpp"
#include "server/sim/game/settlement/revels.hpp"
#include "server/sim/game/settlement/spirit.hpp"
#include "server/sim/game/settlement/trader.hpp"
#include "server/sim/game/settlement/traits.hpp"
#include "server/sim/game/settlement/trials.hpp"

namespace almanac::settlement {
namespace {

play::SettlerReport describe(const TickContext& context, const Settler& settler) {
  play::SettlerReport report{.name = settler.name,
                             .role = settler.role,
                             .activity = settler.task.activity,
                             .position = settler.position,
                             .sheltered = context.is_sheltered(settler),
                             .rest = settler.rest,
                             .sustenance = settler.sustenance,
                             .beauty = settler.beauty,
                             .morale = settler.morale,
                             .tier = settler.tier,
                             .skills = settler.skills,
                             .inspiration = settler.inspiration,
                             .trait = trait_of(context.rules, settler),
                             .is_ill = settler.is_ill,
                             .is_hungry = settler.sustenance < context.rules.settlers.hungry_below};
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

void summarise(const SettlementSim& sim, const config::GameSettings& rules,
               play::SettlementReport& report) {
  const SettlementState& settlement = sim.state();
  report.day = settlement.day();
  report.stock = settlement.stock;
  report.population = settlement.population();
  report.beds = static_cast<int>(sim.ground().finished(terrain::Building::kDwelling).size()) *
                rules.settlement.beds_per_dwelling;
  report.morale = mean_morale(settlement);
  report.spirit = settlement.spirit;
  report.spirit_tier = tier_of_spirit(settlement.spirit, rules.spirit);
  report.festivals_kept = settlement.festivals_kept;
  report.festivals_missed = settlement.festivals_missed;
  report.revels_held = settlement.revels_held;
  report.stream = settlement.stream;
  report.is_resting = sim.ground().record().rests_at(settlement.at);
}

void detail(const TickContext& context, play::SettlementReport& report) {
  const SettlementState& settlement = context.settlement;
  const land::PlotRecord& plot = context.ground.record();
  for (const auto& [index, thing] : plot.things) {
    if (!is_building(thing.feature)) continue;
    report.buildings.push_back(
        {building_of(thing.feature), tile_at(plot.id, index), level_of(thing)});
  }
  for (const Settler& settler : settlement.settlers)
    report.settlers.push_back(describe(context, settler));
  report.queue = settlement.queue;
  if (const auto order = next_building(context)) report.next_building = order->kind;
  report.lacking = lacking_for_building(context);
  report.clearings = settlement.clearings;
  report.spirit_dormant = is_spirit_dormant(context);
  report.spirit_cost = spirit_cost(context);
  report.next_festival = next_festival(context);
  report.revel = revel_phase(context);
  report.revel_needs = revel_needs(context);
  report.compositions = settlement.compositions;
  report.fields = settlement.fields;
  report.field_crop = settlement.field_crop;
  report.provisions = provisions_of(context);
  if (const auto trial = next_trial(context)) report.trial = describe(context, *trial);
  report.goals = goals_of(context);
  report.trader = trader_of(context);
  report.great_work = great_work_of(context);
  report.year = context.year() + 1;
  report.field_yield_percent = std::min(100, field_yield_percent(context));
  for (const auto kind : sky::kAll<terrain::Building>)
    report.locked[kind] = offers(context.rules, kind) && !may_build(context, kind);
}

play::SeenSettler trader_as_seen(const SettlementSim& sim) {
  const TilePos middle = sim.ground().middle();
  return {.name = "Trader",
          .activity = Activity::kTrading,
          .load = Good::kGlass,
          .path = {{middle.x - 1, middle.y}}};
}

play::SeenSettler as_seen(const SettlementSim& sim, std::size_t number) {
  const Settler& settler = sim.state().settlers[number];
  return {.name = settler.name,
          .role = settler.role,
          .activity = settler.task.activity,
          .load = settler.load_amount > 0 ? std::optional(settler.load) : std::nullopt,
          .path = number < sim.trails().size() ? sim.trails()[number] : Trail{settler.position},
          .set_out = sim.state().at};
}

}  // namespace almanac::settlement
