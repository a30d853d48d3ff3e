#include "server/sim/game/settlement/goals.hpp"

#include <bit>
#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/revels.hpp"
#include "server/sim/game/settlement/trials.hpp"

namespace almanac::settlement {
namespace {

// A trial may last into the next season, and its goal cannot wait for that.
bool is_holding_out_as_season_ends(const TickContext& context) {
  const auto& ordeal = context.settlement.ordeal;
  return ordeal && ordeal->harmed == 0 &&
         context.settlement.at >= context.now.calendar().season_span(context.now.date.time).end;
}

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
    case Measure::kSpent:
      return settlement.season.spent;
    case Measure::kFields:
      return static_cast<int>(settlement.fields.size());
    case Measure::kTrial:
      return settlement.season.has_weathered_trial || is_holding_out_as_season_ends(context) ? 1
                                                                                             : 0;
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
  if (const auto& ordeal = context.settlement.ordeal) return ordeal->harmed > 0;
  const auto trial = next_trial(context);
  return !trial || trial->preparing.end >= season_end;
}

// Calls visit(goal, its bit in goals_met) for each goal of this season.
void for_each_goal(const TickContext& context, const auto& visit) {
  const sky::Season season = context.now.season_like();
  const std::int64_t drawn = context.settlement.season.goals_drawn;
  std::int64_t bit = 1;
  for (const config::Goal& goal : context.rules.goals) {
    if (goal.season == season && goal.from_year <= context.year() + 1 &&
        (drawn == 0 || (drawn & bit) != 0))
      visit(goal, bit);
    bit *= 2;
  }
}

int amount_of(const TickContext& context, const config::Goal& goal) {
  return goal.amount + goal.harder * std::max(0, context.hard_years() + 1 - goal.from_year);
}

std::string text_of(const TickContext& context, const config::Goal& goal) {
  constexpr std::string_view kMark = "{amount}";
  std::string words = goal.text;
  const auto at = words.find(kMark);
  return at == std::string::npos
             ? words
             : words.replace(at, kMark.size(), std::to_string(amount_of(context, goal)));
}

bool would_unlock(const TickContext& context, const config::Goal& goal) {
  return goal.unlocks && !may_build(context, *goal.unlocks);
}

bool must_wait(const TickContext& context, const config::Goal& goal) {
  const auto trial = goal.measure == config::Measure::kTrial ? next_trial(context) : std::nullopt;
  return trial && is_braced_for(trial->rules->kind) &&
         context.now.date.time < trial->preparing.start;
}

}  // namespace

// Those that would unlock something come first. The rest take turns, in an order of the
// settlement's own, and one that would be met at once gives up its turn.
void draw_goals(const TickContext& context) {
  const auto wanted = static_cast<std::size_t>(context.rules.settlement.goals_per_season);
  if (wanted == 0) return;
  std::vector<std::int64_t> drawn;
  std::vector<std::int64_t> rest;
  std::int64_t met = 0;
  for_each_goal(context, [&](const config::Goal& goal, std::int64_t bit) {
    if (would_unlock(context, goal)) drawn.push_back(bit);
    if (goal.unlocks) return;
    rest.push_back(bit);
    if (progress_of(context, goal) >= amount_of(context, goal)) met |= bit;
  });
  std::ranges::stable_sort(rest, {}, [&](std::int64_t bit) {
    return context.hash.draw(sky::Purpose::kGoal,
                             std::countr_zero(static_cast<std::uint64_t>(bit)));
  });
  for (std::size_t i = 0; i < rest.size(); ++i)
    drawn.push_back(rest[(static_cast<std::size_t>(context.year()) * wanted + i) % rest.size()]);
  std::ranges::stable_partition(drawn, [&](std::int64_t bit) { return (met & bit) == 0; });
  drawn.resize(std::min(drawn.size(), wanted));
  for (const std::int64_t bit : drawn) context.settlement.season.goals_drawn |= bit;
}

void meet_goals(const TickContext& context) {
  SettlementState& settlement = context.settlement;
  for_each_goal(context, [&](const config::Goal& goal, std::int64_t bit) {
    if ((settlement.season.goals_met & bit) != 0 ||
        progress_of(context, goal) < amount_of(context, goal))
      return;
    settlement.season.goals_met |= bit;
    give_all(context, Mood::kProud);
    context.note(
        Topic::kGoal, "the goal \"{}\" was met{}", text_of(context, goal),
        goal.reward == terrain::Goods() ? "" : ", and brought " + terrain::describe(goal.reward));
    for (const Good good : sky::kAll<Good>) add_stock(settlement, good, goal.reward[good]);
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
    const int amount = amount_of(context, goal);
    goals.push_back({text_of(context, goal),
                     is_met ? amount : std::min(amount, progress_of(context, goal)), amount, is_met,
                     would_unlock(context, goal) ? goal.unlocks : std::nullopt, goal.reward,
                     must_wait(context, goal)});
  });
  return goals;
}

Result<void> may_build(const TickContext& context, terrain::Building building) {
  if (is_known(context.rules, building) || context.settlement.unlocked[building]) return {};
  const auto name = sky::spoken(building);
  const auto goal = std::ranges::find(context.rules.goals, building, &config::Goal::unlocks);
  if (goal == context.rules.goals.end())
    return refuse(Reason::kUnknownName, "This world has no {}.", name);
  return refuse(Reason::kNotEnough, "A goal of {} unlocks the {}: \"{}\".", sky::name(goal->season),
                name, text_of(context, *goal));
}

}  // namespace almanac::settlement
