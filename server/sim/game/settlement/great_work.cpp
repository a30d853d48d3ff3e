#include "server/sim/game/settlement/great_work.hpp"

#include <algorithm>

#include "server/sim/game/settlement/moods.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::settlement {
namespace {

// Of the first stages.
std::int64_t work_of(const config::GreatWorkSettings& rules, std::int64_t stages) {
  std::int64_t work = 0;
  for (const config::Stage& stage : rules.stages) work += stages-- > 0 ? stage.work : 0;
  return work;
}

// A reload may have changed the stages, so the last of them always has some work left.
std::int64_t work_paid_for(const TickContext& context, const land::Thing& work) {
  const int paid = context.settlement.stages_paid;
  return paid >= std::ssize(context.rules.great_work.stages)
             ? work.goal
             : std::min(work.goal - 1, work_of(context.rules.great_work, paid));
}

}  // namespace

std::optional<TilePos> great_work_in_hand(const TickContext& context) {
  const auto site = context.ground.great_work();
  const land::Thing* work = site ? context.ground.changed(*site) : nullptr;
  const bool is_in_hand = work != nullptr && !context.rules.great_work.stages.empty() &&
                          work->progress < work_paid_for(context, *work);
  return is_in_hand ? site : std::nullopt;
}

Result<std::string> begin_stage(const TickContext& context, std::optional<TilePos> site,
                                terrain::Goods& pack) {
  const auto report = great_work_of(context);
  if (!report) return refuse(Reason::kUnknownName, "This world has no great work.");
  if (report->is_finished())
    return refuse(Reason::kNotNeeded, "{} is finished.", text::capitalize(report->name));
  const auto stage = text::capitalize(report->stage);
  if (report->is_under_way)
    return refuse(Reason::kNotNeeded, "Work on {} is under way.", report->stage);
  if (report->trials_lacking > 0)
    return refuse(Reason::kNotEnough, "{} must wait until you have weathered {} without harm.",
                  stage, text::count_of(report->trials_lacking, "more trial"));
  SettlementState& settlement = context.settlement;
  if (settlement.stages_paid == 0 && !site)
    return refuse(Reason::kNothingThere, "It needs open meadow.");
  if (const auto paid = pay(report->cost, "Building " + report->stage, settlement.stock, pack);
      !paid)
    return pass_on(paid);
  if (settlement.stages_paid++ == 0 && site)
    context.ground.put(*site, {.feature = terrain::Feature::kGreatWork,
                               .goal = work_of(context.rules.great_work, report->stages)});
  return fmt::format("Work begins on {} of {}: stage {} of {}.", report->stage, report->name,
                     settlement.stages_paid, report->stages);
}

bool raise_great_work(const TickContext& context, int work) {
  const auto site = great_work_in_hand(context);
  const auto before = great_work_of(context);
  if (!site || !before) return true;
  land::Thing thing = context.ground.thing(*site);
  thing.progress = std::min(thing.progress + work, work_paid_for(context, thing));
  context.ground.put(*site, thing);
  if (great_work_in_hand(context)) return false;
  give_all(context, Mood::kProud);
  if (thing.is_grown()) {
    context.note(Topic::kEnding, "{} was finished", before->name);
  } else {
    context.note(Topic::kBuilding, "{} of {} stood complete", before->stage, before->name);
  }
  return true;
}

std::optional<play::GreatWorkReport> great_work_of(const TickContext& context) {
  const config::GreatWorkSettings& rules = context.rules.great_work;
  if (rules.stages.empty()) return std::nullopt;
  const auto site = context.ground.great_work();
  play::GreatWorkReport report{.name = rules.name,
                               .stages = static_cast<int>(rules.stages.size()),
                               .percent = site ? context.ground[*site].level : 0,
                               .is_under_way = great_work_in_hand(context).has_value()};
  const int paid = std::min(context.settlement.stages_paid, report.stages);
  report.stages_done =
      report.percent == terrain::kFinished ? report.stages : paid - (report.is_under_way ? 1 : 0);
  if (report.is_finished()) return report;
  const config::Stage& next = rules.stages[static_cast<std::size_t>(report.stages_done)];
  report.stage = next.name;
  report.cost = next.cost;
  report.trials_lacking = std::max(0, next.trials - context.settlement.trials_weathered);
  if (report.stages_done + 1 < report.stages)
    report.following_cost = rules.stages[static_cast<std::size_t>(report.stages_done) + 1].cost;
  if (site && report.is_under_way) {
    const auto done = context.ground.thing(*site).progress - work_of(rules, report.stages_done);
    report.stage_percent =
        static_cast<int>(std::clamp<std::int64_t>(100 * done / next.work, 0, 99));
  }
  return report;
}

}  // namespace almanac::settlement
