#include "server/sim/game/settlement/trials.hpp"

namespace almanac::settlement {
namespace {

using terrain::Condition;

// Weather that returns within this many ticks is the same trial, and does not strike again.
constexpr Age kSameTrial = 200;

std::vector<TilePos> standing(const TickContext& context) {
  std::vector<TilePos> sites;
  for (const auto kind : sky::kAll<terrain::Building>)
    std::ranges::copy(context.ground.finished(kind), std::back_inserter(sites));
  return sites;
}

void strike(const TickContext& context, const config::Trial& trial) {
  const auto sites = standing(context);
  if (sites.empty()) return;
  const GameTime start =
      context.zone.event_weather->at(context.zone.number, context.now.date.time).span.start;
  int damaged = 0;
  for (const TilePos site : sites) {
    land::Thing building = context.ground.thing(site);
    building.bracing = 0;
    if (std::exchange(building.condition, Condition::kSound) != Condition::kBraced) {
      ++damaged;
      building.progress -= trial.damage;
      if (trial.damage > 0) building.condition = Condition::kDamaged;
      context.report({terrain::Harm::kTrial, start, trial.name, 1, site});
    }
    context.ground.put(site, building);
  }
  if (damaged == 0) {
    context.settlement.season.has_weathered_trial = true;
    return context.note(Topic::kTrialWeathered, "{} did no harm, for every building was braced",
                        trial.name);
  }
  terrain::Goods lost;
  for (const Good good : sky::kAll<Good>) {
    int& held = context.settlement.stock[good];
    lost[good] = static_cast<int>(std::int64_t{held} * trial.ruins[good] * damaged / 100 /
                                  std::ssize(sites));
    held -= lost[good];
  }
  context.note(Topic::kDamage, "{} damaged {} of {} buildings{}", trial.name, damaged, sites.size(),
               lost == terrain::Goods() ? "" : ", and cost " + terrain::describe(lost));
}

}  // namespace

std::optional<ComingTrial> next_trial(const TickContext& context) {
  std::optional<ComingTrial> next;
  for (const auto& event : context.zone.event_weather->events()) {
    const auto trial = std::ranges::find(context.rules.trials, *event.id, &config::Trial::event);
    if (trial == context.rules.trials.end() ||
        event.zone.value_or(context.zone.number) != context.zone.number)
      continue;
    const GameTime strikes = event.schedule.around(context.now.date.time).end;
    if (!next || strikes < next->preparing.end)
      next = {&*trial, {strikes - trial->prepare_hours * kHour, strikes}};
  }
  return next;
}

play::TrialReport describe(const TickContext& context, const ComingTrial& trial) {
  const auto sites = standing(context);
  const auto braced = std::ranges::count_if(sites, [&](TilePos site) {
    return context.ground.thing(site).condition == Condition::kBraced;
  });
  return {trial.rules->name, trial.preparing, static_cast<int>(sites.size()),
          static_cast<int>(braced), trial.rules->cost};
}

std::optional<TilePos> half_braced(const TickContext& context) {
  if (context.rules.trials.empty()) return std::nullopt;
  const land::PlotRecord& plot = context.ground.record();
  for (const auto& [index, thing] : plot.things) {
    if (thing.bracing > 0 && thing.condition != Condition::kBraced) return tile_at(plot.id, index);
  }
  return std::nullopt;
}

bool brace(const TickContext& context, TilePos site, const config::Trial& trial) {
  land::Thing building = context.ground.thing(site);
  if (++building.bracing >= trial.rounds) building.condition = Condition::kBraced;
  context.ground.put(site, building);
  return building.condition == Condition::kBraced;
}

void undergo_trial(const TickContext& context) {
  if (!context.now.event) return;
  const auto trial =
      std::ranges::find(context.rules.trials, *context.now.event, &config::Trial::event);
  if (trial == context.rules.trials.end()) return;
  SettlementState& settlement = context.settlement;
  const bool is_new =
      settlement.last_trial != trial->event || settlement.age - settlement.trial_seen > kSameTrial;
  settlement.last_trial = trial->event;
  settlement.trial_seen = settlement.age;
  if (is_new) strike(context, *trial);
}

}  // namespace almanac::settlement
