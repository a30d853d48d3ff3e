#include "server/sim/game/settlement/trials.hpp"
#include <set>
#include "server/sim/game/settlement/ordeals.hpp"
#include "server/sim/game/settlement/wreckage.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::settlement {
namespace {

using terrain::Condition;
using terrain::TrialKind;

// Weather that returns within this many ticks is the same trial, and does not strike again.
constexpr Age kSameTrial = 200;

const config::Trial* trial_of(const TickContext& context, std::string_view event) {
  const auto found = std::ranges::find(context.rules.trials, event, &config::Trial::event);
  return found == context.rules.trials.end() ? nullptr : &*found;
}

int strength_of(const TickContext& context, const config::Trial& trial) {
  return trial.strength + trial.harder * context.hard_years();
}

// "2 dwellings and a well"
std::string counted(const std::vector<std::string>& buildings) {
  std::vector<std::string> groups;
  for (const std::string& name : std::set(buildings.begin(), buildings.end())) {
    const auto count = std::ranges::count(buildings, name);
    groups.push_back(count == 1 ? "a " + name : text::count_of(count, name));
  }
  return text::list(groups);
}

bool is_braced(const TickContext& context, TilePos site) {
  return context.ground.thing(site).condition == Condition::kBraced;
}

// Each building that the trial's first blow falls on, braced or not.
std::vector<Blow> blows_of(const TickContext& context, const config::Trial& trial) {
  if (trial.kind == TrialKind::kGale) return falling_trees(context, strength_of(context, trial));
  std::vector<Blow> blows;
  for (const TilePos site : standing(context)) blows.push_back({site});
  return blows;
}

void weather_it(const TickContext& context, const config::Trial& trial, std::string_view why) {
  const GameTime now = context.now.date.time;
  for (const auto& event : context.zone.event_weather->events()) {
    if (*event.id == trial.event && context.now.calendar().season_span(now).contains(
                                        event.schedule.around(context.settlement.at).start))
      context.settlement.season.has_weathered_trial = true;
  }
  ++context.settlement.trials_weathered;
  context.note(Topic::kTrialWeathered, "{} did no harm, for {}", trial.name, why);
}

void strike(const TickContext& context, const config::Trial& trial, GameTime start) {
  const auto blows = blows_of(context, trial);
  if (standing(context).empty()) return;
  std::vector<std::string> harmed;
  for (const auto& [site, tree] : blows) {
    if (tree) fell_by_wind(context, *tree);
    if (is_braced(context, site)) continue;
    harmed.push_back(sky::spoken(context.ground[site].feature));
    tree ? context.ground.put(site, {}) : damage(context, site, trial);
    context.report({terrain::Harm::kTrial, start, trial.name, 1, site});
  }
  for (const TilePos site : standing(context)) {
    land::Thing building = context.ground.thing(site);
    building.bracing = 0;
    building.condition = Condition::kSound;
    context.ground.put(site, building);
  }
  const bool is_gale = trial.kind == TrialKind::kGale;
  if (harmed.empty())
    return weather_it(
        context, trial,
        is_gale ? "no tree fell on a roof that was not braced" : "every building was braced");
  const auto cost = ruin_stock(context, trial, std::ssize(harmed), std::ssize(blows));
  if (is_gale)
    return context.note(Topic::kDamage, "{} brought trees down, which wrecked {}{}", trial.name,
                        counted(harmed), cost);
  context.note(Topic::kDamage, "{} damaged {} of {} buildings{}", trial.name, harmed.size(),
               blows.size(), cost);
}

void end_trial(const TickContext& context) {
  const Ordeal over = end_ordeal(context);
  const config::Trial* trial = trial_of(context, context.settlement.last_trial);
  if (trial == nullptr || over.harmed > 0) return;
  weather_it(context, *trial,
             over.kind == TrialKind::kFlood     ? "every building stayed dry"
             : over.kind == TrialKind::kDrought ? "the wells held out"
                                                : "everyone had a bed and a fire");
}

// A trial of next year is told of as it will be then.
int coming_strength(const TickContext& context, const ComingTrial& trial) {
  const sky::Calendar& calendar = context.now.calendar();
  const auto seasons =
      context.settlement.seasons_lived +
      raw(calendar.season_at(std::min(trial.preparing.end, calendar.last_moment())).number) -
      raw(calendar.season_at(context.now.date.time).number);
  const auto years = std::min<std::int64_t>(seasons / std::ssize(calendar.seasons()),
                                            context.rules.settlement.hardest_year - 1);
  return trial.rules->strength + trial.rules->harder * static_cast<int>(years);
}

std::string advice_on_bracing(const TickContext& context, const ComingTrial& trial,
                              const play::TrialReport& report) {
  const config::Trial& rules = *trial.rules;
  std::vector<std::string> roofs;
  roofs.reserve(report.exposed.size());
  for (const TilePos site : report.exposed)
    roofs.push_back(sky::spoken(context.ground[site].feature));
  if (roofs.empty()) return "No building is in its way.";
  return fmt::format(
      "{} Brace each{}, {}.",
      rules.kind == TrialKind::kGale
          ? fmt::format("Falling trees would wreck {}.", counted(roofs))
          : fmt::format("It would damage {}.", text::count_of(roofs.size(), "building")),
      rules.cost == terrain::Goods() ? "" : " with " + terrain::describe(rules.cost),
      trial.preparing.contains(context.now.date.time)
          ? "now"
          : fmt::format("in the {} before it", text::count_of(rules.prepare_hours, "hour")));
}

}  // namespace

std::optional<ComingTrial> next_trial(const TickContext& context, std::optional<TrialKind> kind) {
  std::optional<ComingTrial> next;
  for (const auto& event : context.zone.event_weather->events()) {
    const config::Trial* trial = trial_of(context, *event.id);
    if (trial == nullptr || event.delay > GameDuration(0) ||
        kind.value_or(trial->kind) != trial->kind ||
        event.zone.value_or(context.zone.number) != context.zone.number)
      continue;
    const GameTime strikes = event.schedule.around(context.now.date.time).end;
    if (strikes < (next ? next->preparing.end : context.now.calendar().last_moment()))
      next = {trial, {strikes - trial->prepare_hours * kHour, strikes}};
  }
  return next;
}

int next_flood_strength(const TickContext& context) {
  const auto flood = next_trial(context, TrialKind::kFlood);
  return flood ? coming_strength(context, *flood) : 0;
}

play::TrialReport describe(const TickContext& context, const ComingTrial& trial) {
  const config::Trial& rules = *trial.rules;
  play::TrialReport report{.name = rules.name, .preparing = trial.preparing, .kind = rules.kind};
  if (!is_braced_for(rules.kind)) {
    describe_ordeal(context, coming_strength(context, trial), report);
    return report;
  }
  report.cost = rules.cost;
  for (const Blow& blow : blows_of(context, rules)) {
    ++report.buildings;
    is_braced(context, blow.site) ? static_cast<void>(++report.braced)
                                  : report.exposed.push_back(blow.site);
  }
  report.is_ready = report.exposed.empty();
  report.advice = advice_on_bracing(context, trial, report);
  return report;
}

int wood_for_freeze(const TickContext& context, Interval span) {
  const auto freeze = next_trial(context, TrialKind::kFreeze);
  return freeze && span.contains(freeze->preparing.end)
             ? coming_strength(context, *freeze) * context.settlement.population()
             : 0;
}

std::optional<GameTime> end_of_near_trial(const TickContext& context, GameDuration within) {
  const GameTime now = context.now.date.time;
  const auto end_of_weather_at = [&](GameTime time) {
    return context.zone.event_weather->at(context.zone.number, time).span.end;
  };
  if (const auto trial = next_trial(context); trial && trial->preparing.end - now <= within)
    return end_of_weather_at(trial->preparing.end);
  return context.settlement.ordeal ? std::optional(end_of_weather_at(now)) : std::nullopt;
}

void sleep_through_trial(const TickContext& context) {
  if (!context.now.event || trial_of(context, *context.now.event) == nullptr) return;
  context.settlement.last_trial = *context.now.event;
  context.settlement.trial_seen = context.settlement.age;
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
  SettlementState& settlement = context.settlement;
  const config::Trial* trial = context.now.event ? trial_of(context, *context.now.event) : nullptr;
  if (settlement.ordeal && (trial == nullptr || trial->event != settlement.last_trial))
    end_trial(context);
  if (trial == nullptr) return;
  const bool is_new =
      settlement.last_trial != trial->event || settlement.age - settlement.trial_seen > kSameTrial;
  settlement.last_trial = trial->event;
  settlement.trial_seen = settlement.age;
  const GameTime start =
      context.zone.event_weather->at(context.zone.number, context.now.date.time).span.start;
  if (is_new && is_braced_for(trial->kind)) strike(context, *trial, start);
  if (is_new && !is_braced_for(trial->kind))
    begin_ordeal(context, *trial, strength_of(context, *trial));
  if (settlement.ordeal) endure_ordeal(context, *trial, start);
}

}  // namespace almanac::settlement
