#include "server/sim/game/settlement/goals.hpp"

#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/revels.hpp"
#include "server/sim/game/settlement/trials.hpp"

namespace almanac::settlement {
namespace {

int progress_of(const TickContext& context, const config::Goal& goal) {
  using config::Measure;
  const SettlementState& settlement = context.settlement;
  switch (goal.measure) {
    case Measure::kHarvest:
      return settlement.season.harvest;
    case Measure::kStock:
      return settlement.stock[goal.good];
    case Measure::kBuildings:
      return context.count(goal.building);
    case Measure::kSettlers:
      return settlement.population();
    case Measure::kFields:
      return static_cast<int>(settlement.fields.size());
    case Measure::kTrial:
      return settlement.season.has_weathered_trial ? 1 : 0;
    case Measure::kFestival:
      return settlement.festival_kept_in && settlement.festival_kept_in == settlement.season.number
                 ? 1
                 : 0;
  }
  return 0;
}

// Whether the trial or the festival that it needs is over for this season.
bool is_too_late_for(const TickContext& context, const config::Goal& goal) {
  const GameTime season_end = context.now.calendar().season_span(context.now.date.time).end;
  if (goal.measure == config::Measure::kFestival)
    return next_festival(context).window.start >= season_end;
  if (goal.measure != config::Measure::kTrial) return false;
  const auto trial = next_trial(context);
  return !trial || trial->preparing.end >= season_end;
}

// Calls visit(goal, its bit in goals_met) for each goal of this season.
void for_each_goal(const TickContext& context, const auto& visit) {
  const sky::Season season = context.now.season_like();
  std::int64_t bit = 1;
  for (const config::Goal& goal : context.rules.goals) {
    if (goal.season == season) visit(goal, bit);
    bit *= 2;
  }
}

}  // namespace

void meet_goals(const TickContext& context) {
  SettlementState& settlement = context.settlement;
  for_each_goal(context, [&](const config::Goal& goal, std::int64_t bit) {
    if ((settlement.season.goals_met & bit) != 0 || progress_of(context, goal) < goal.amount)
      return;
    settlement.season.goals_met |= bit;
    give_all(context, Mood::kProud);
    context.note(Topic::kGoal, "the goal \"{}\" was met", goal.text);
    if (goal.unlocks && !std::exchange(settlement.unlocked[*goal.unlocks], true))
      context.note(Topic::kBuilding, "the settlers learnt to build a {}",
                   sky::spoken(*goal.unlocks));
  });
}

std::vector<play::GoalReport> goals_of(const TickContext& context) {
  std::vector<play::GoalReport> goals;
  for_each_goal(context, [&](const config::Goal& goal, std::int64_t bit) {
    const bool is_met = (context.settlement.season.goals_met & bit) != 0;
    if (!is_met && is_too_late_for(context, goal)) return;
    const bool unlocks = goal.unlocks && !context.settlement.unlocked[*goal.unlocks];
    goals.push_back({goal.text,
                     is_met ? goal.amount : std::min(goal.amount, progress_of(context, goal)),
                     goal.amount, is_met, unlocks ? goal.unlocks : std::nullopt});
  });
  return goals;
}

Result<void> may_build(const TickContext& context, terrain::Building building) {
  if (!facts_of(building).needs_unlocking || context.settlement.unlocked[building]) return {};
  const auto name = sky::spoken(building);
  const auto goal = std::ranges::find(context.rules.goals, building, &config::Goal::unlocks);
  if (goal == context.rules.goals.end())
    return refuse(Reason::kUnknownName, "This world has no {}.", name);
  return refuse(Reason::kNotEnough, "A goal of {} unlocks the {}: \"{}\".", sky::name(goal->season),
                name, goal->text);
}

}  // namespace almanac::settlement
