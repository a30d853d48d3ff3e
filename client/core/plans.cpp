#include "client/core/plans.hpp"

#include <fmt/format.h>

#include "client/core/settlement_text.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::client {

std::vector<PlanLine> warning_lines(const Surroundings& around, Units units) {
  std::vector<PlanLine> lines;
  lines.reserve(around.prospects.warnings.size());
  for (const play::Threat& warning : around.prospects.warnings)
    lines.push_back({with_hours_in(units, warning.text), PlanLine::Tone::kBad});
  return lines;
}

std::vector<PlanLine> goal_lines(const Surroundings& around) {
  using enum PlanLine::Tone;
  std::vector<PlanLine> lines;
  const auto& home = around.settlement;
  if (!home) return lines;
  const GameTime now = around.frame.sky.date.time;
  for (const play::GoalReport& goal : home->goals)
    lines.push_back({describe(goal), goal.is_met ? kGood : kPlain});
  if (home->provisions)
    lines.push_back({describe(*home->provisions), home->provisions->is_short() ? kBad : kGood});
  if (const auto& trial = home->trial)
    lines.push_back({fmt::format("{}. {}", describe(*trial, now), trial->advice),
                     trial->is_ready ? kGood : kPlain});
  if (const auto& trader = home->trader)
    lines.push_back({describe(*trader, now), trader->is_here ? kGood : kPlain});
  if (const auto& work = home->great_work)
    lines.push_back({describe(*work), work->is_finished() ? kGood : kPlain});
  return lines;
}

std::string describe(const terrain::CropKind& kind, Units units) {
  const terrain::CropKind neutral;
  const auto degrees = [&](sky::Micro celsius) {
    return format_temperature(celsius.value(), units);
  };
  auto words = fmt::format("{} food in {} hours", kind.food, kind.hours.value());
  if (kind.grows_below_c != neutral.grows_below_c) {
    words += fmt::format(" at {} to {}", degrees(kind.grows_above_c), degrees(kind.grows_below_c));
  } else if (kind.grows_above_c != neutral.grows_above_c) {
    words += " above " + degrees(kind.grows_above_c);
  }
  std::vector<std::string> deaths;
  if (kind.dies_below_c != neutral.dies_below_c)
    deaths.push_back("under " + degrees(kind.dies_below_c));
  if (kind.storm_hours > 0) deaths.emplace_back("in storms");
  if (!deaths.empty()) words += fmt::format("; dies {}", fmt::join(deaths, " or "));
  if (kind.keeps_hours > 0) words += fmt::format("; keeps {}h", kind.keeps_hours);
  return words;
}

std::string outlook_of(const terrain::CropKind& kind, const Surroundings& around, Units units) {
  const auto sowing = std::ranges::find(around.sowings, kind.id, &play::Sowing::crop);
  return sowing == around.sowings.end() ? "" : with_hours_in(units, sowing->text);
}

std::vector<terrain::Building> buildings_of(const play::Terms& terms) {
  std::vector<terrain::Building> offered;
  std::ranges::copy_if(sky::kAll<terrain::Building>, std::back_inserter(offered),
                       [&](terrain::Building each) { return terms.offered[each]; });
  return offered;
}

std::string describe(terrain::Building building, const Surroundings& around) {
  if (facts_of(building).has_stages)
    return around.settlement && around.settlement->great_work
               ? describe(*around.settlement->great_work)
               : std::string(facts_of(building).purpose);
  const bool is_locked =
      around.settlement ? around.settlement->locked[building] : facts_of(building).needs_unlocking;
  return fmt::format(
      "{}; {}", is_locked ? "a goal unlocks it" : terrain::describe(around.terms.costs[building]),
      facts_of(building).purpose);
}

Shortfall wanted_in_stock(const Surroundings& around, terrain::Good good) {
  using terrain::Good;
  const auto& home = around.settlement;
  if (!home) return {};
  int lacking = -home->stock[good];
  std::vector<std::string> uses;
  const auto need = [&](int amount, std::string use) {
    lacking += amount;
    if (amount > 0) uses.push_back(std::move(use));
  };
  int queued = 0;
  for (const play::BuildOrder& order : home->queue) queued += around.terms.costs[order.kind][good];
  need(queued, "the queue");
  if (const auto& winter = home->provisions)
    need(good == Good::kWood   ? winter->firewood_needed
         : good == Good::kFood ? winter->food_needed
                               : 0,
         "the winter");
  if (const auto& work = home->great_work; work && !work->is_under_way)
    need(work->cost[good], work->name);
  if (lacking <= 0) return {};
  return {lacking, fmt::format("{} short for {}", lacking, text::list(uses))};
}

std::vector<terrain::Good> goods_to_list(const Surroundings& around) {
  std::vector<terrain::Good> goods;
  std::ranges::copy_if(sky::kAll<terrain::Good>, std::back_inserter(goods),
                       [&](terrain::Good good) {
                         return !is_rare(good) || around.self.pack[good] > 0 ||
                                (around.settlement && around.settlement->stock[good] > 0);
                       });
  return goods;
}

}  // namespace almanac::client
