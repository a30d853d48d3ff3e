#include "server/sim/game/settlement/hardship.hpp"

#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/ordeals.hpp"
#include "server/sim/game/settlement/traits.hpp"
#include "server/sim/game/settlement/trials.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::settlement {
namespace {

using terrain::Harm;

constexpr std::int64_t kTicksPerDay = kDay / kTick;
// A day's rate in millionths is owed in each tick, so this much is one piece of wood.
constexpr std::int64_t kOwedPerWood = kTicksPerDay * sky::Micro::kPerUnit;
// What a tick of hunger adds to hardship. A tick of ease takes off 1.
constexpr int kPerHardTick = 2;
constexpr int kPerTickOfOrdeal = 6;

// Only as many dwellings are heated as the settlers fill.
int hearths_needed(const TickContext& context) {
  const int beds = context.rules.settlement.beds_per_dwelling;
  return (context.settlement.population() + beds - 1) / beds;
}

std::int64_t owed_per_tick(const config::HardshipSettings& rules, sky::Micro celsius, int hearths) {
  return (rules.firewood * std::max(sky::Micro(), rules.burns_below_c - celsius)).millionths() *
         hearths;
}

int spoilt(const TickContext& context, int food) {
  return context.has(&terrain::FeatureFacts::keeps_food)
             ? 0
             : food * context.rules.hardship.spoil_percent / 100;
}

// The rest of this winter or, in autumn, the whole of the next. Empty in any other season.
Interval winter_ahead(const TickContext& context) {
  const sky::Calendar& calendar = context.now.calendar();
  Interval winter{context.now.date.time, context.now.date.time};
  sky::SeasonSpan season = calendar.season_at(winter.start);
  for (std::size_t i = 0; i < calendar.seasons().size(); ++i) {
    const auto like = calendar[calendar.local_season(season.index, context.now.latitude_deg)].like;
    if (like != sky::Season::kWinter && (like != sky::Season::kAutumn || !winter.empty())) break;
    winter.end = std::min(season.span.end, calendar.last_moment());
    if (like == sky::Season::kAutumn) winter.start = winter.end;
    season = calendar.season(successor(season.number));
  }
  return winter;
}

void count_firewood(const TickContext& context, Interval winter, play::Provisions& provisions) {
  constexpr std::int64_t kMostSamples = 200;
  const std::int64_t stride = winter.length() / kTick / kMostSamples + 1;
  const std::int64_t held = context.settlement.stock[Good::kWood] * kOwedPerWood;
  provisions.firewood_days = provisions.days;
  std::int64_t owed = wood_for_freeze(context, winter) * kOwedPerWood;
  for (GameTime time = winter.start; time < winter.end; time += stride * kTick) {
    const sky::Micro celsius = temperature_at(context.timeline, context.zone, time).celsius;
    owed += stride * owed_per_tick(context.rules.hardship, celsius, hearths_needed(context));
    if (owed > held)
      provisions.firewood_days =
          std::min(provisions.firewood_days, Interval{winter.start, time}.days());
  }
  provisions.firewood_needed = static_cast<int>(
      std::min<std::int64_t>((owed + kOwedPerWood - 1) / kOwedPerWood, terrain::kMaxStocked));
}

void count_food(const TickContext& context, play::Provisions& provisions) {
  const auto& rules = context.rules.settlers;
  const int per_meal = rules.sustenance_ticks * rules.meal;
  const int eaten =
      static_cast<int>((context.settlement.population() * kTicksPerDay + per_meal - 1) / per_meal);
  const auto days_fed_by = [&](int food) {
    int days = 0;
    for (; days < provisions.days && food >= eaten; ++days)
      food -= eaten + spoilt(context, food - eaten);
    return days;
  };
  provisions.food_days = days_fed_by(context.settlement.stock[Good::kFood]);
  int& enough = provisions.food_needed = terrain::kMaxStocked;
  for (int too_little = -1; enough - too_little > 1;) {
    const int middle = (too_little + enough) / 2;
    (days_fed_by(middle) == provisions.days ? enough : too_little) = middle;
  }
}

void update_illness(const TickContext& context, Settler& settler, const Want& want) {
  const int ill_from = kPerHardTick * context.rules.hardship.ill_ticks;
  if (!settler.is_ill && ill_from > 0 && settler.hardship >= ill_from) {
    settler.is_ill = true;
    context.note(Topic::kIllness, "{} fell ill from {}", settler.name, want.cause);
    context.report({Harm::kIllness, context.settlement.at, settler.name, 1, settler.position,
                    std::string(want.remedy)});
  } else if (settler.is_ill && settler.hardship <= ill_from / 2) {
    settler.is_ill = false;
    context.note("{} was well again", settler.name);
  }
}

}  // namespace

Want want_of(const TickContext& context, const Settler& settler, bool is_cold) {
  const bool is_exposed = is_exposed_to_ordeal(context, settler);
  if (is_exposed && is_parched(context.settlement)) return {"thirst", "wells"};
  if (!is_cold && !is_exposed) return {"hunger", "food"};
  const auto& ordeal = context.settlement.ordeal;
  const bool lacks_wood = context.settlement.is_hearth_cold || (ordeal && ordeal->unwarmed > 0);
  const bool has_bed = std::cmp_less(context.number_of(settler), context.beds());
  if (has_bed) return {"the cold", "firewood"};
  return {"the cold", lacks_wood ? "beds and firewood" : "beds"};
}

void burn_firewood(const TickContext& context) {
  const auto& rules = context.rules.hardship;
  SettlementState& settlement = context.settlement;
  const int hearths =
      std::min(hearths_needed(context), context.count(terrain::Building::kDwelling));
  settlement.firewood_owed += owed_per_tick(rules, context.now.celsius, hearths);
  int& wood = settlement.stock[Good::kWood];
  const auto burnt = std::min<std::int64_t>(wood, settlement.firewood_owed / kOwedPerWood);
  wood -= static_cast<int>(burnt);
  settlement.firewood_owed =
      std::min(settlement.firewood_owed - burnt * kOwedPerWood, kOwedPerWood);

  // The wood that was laid in for a freeze lasts as long as that does.
  const auto& ordeal = settlement.ordeal;
  const bool is_laid_in =
      ordeal && ordeal->kind == terrain::TrialKind::kFreeze && ordeal->unwarmed == 0;
  const bool is_cold = !is_laid_in && settlement.firewood_owed == kOwedPerWood &&
                       rules.firewood > sky::Micro() && context.now.celsius < rules.chills_below_c;
  if (std::exchange(settlement.is_hearth_cold, is_cold) || !is_cold) return;
  context.report({.harm = Harm::kColdHearths,
                  .time = settlement.at,
                  .count = 1,
                  .position = context.ground.middle()});
  if (!std::exchange(settlement.season.has_lacked_firewood, true))
    context.note(Topic::kCold, "the firewood ran out, and the hearths went cold");
}

int firewood_until(const TickContext& context, GameTime end) {
  constexpr std::int64_t kMostSamples = 50;
  const GameTime now = context.now.date.time;
  const std::int64_t stride = (end - now) / kTick / kMostSamples + 1;
  std::int64_t owed = 0;
  for (GameTime time = now; time < end; time += stride * kTick) {
    const sky::Micro celsius = temperature_at(context.timeline, context.zone, time).celsius;
    owed += stride * owed_per_tick(context.rules.hardship, celsius, hearths_needed(context));
  }
  return static_cast<int>(
      std::min<std::int64_t>((owed + kOwedPerWood - 1) / kOwedPerWood, terrain::kMaxStocked));
}

void bear_hardship(const TickContext& context) {
  const auto& rules = context.rules.hardship;
  const int most = kPerHardTick * std::max(rules.ill_ticks, rules.leave_ticks);
  const bool chills = context.now.celsius < rules.chills_below_c;
  for (Settler& settler : context.settlement.settlers) {
    if (most == 0 && settler.hardship == 0) continue;
    const bool is_hungry = settler.sustenance < context.rules.settlers.urgent_below;
    const bool is_exposed = is_exposed_to_ordeal(context, settler);
    const bool is_cold =
        context.settlement.is_hearth_cold || (is_exposed && !is_parched(context.settlement)) ||
        (chills && std::cmp_greater_equal(context.number_of(settler), context.beds()));
    const int borne = (is_hungry ? kPerHardTick : 0) + (is_exposed ? kPerTickOfOrdeal : 0) +
                      (is_cold ? kPerHardTick + extra_chill(context, settler) : 0);
    settler.hardship = std::clamp(settler.hardship + (borne > 0 ? borne : -1), 0, most);
    if (is_cold) give(context, settler, Mood::kColdHearth);

    update_illness(context, settler, want_of(context, settler, is_cold));
    if (settler.is_ill) give(context, settler, Mood::kIll);
  }
}

void spoil_food(const TickContext& context) {
  int& food = context.settlement.stock[Good::kFood];
  food -= spoilt(context, food);
}

std::optional<std::size_t> next_to_leave(const TickContext& context) {
  const auto& rules = context.rules.hardship;
  const SettlementState& settlement = context.settlement;
  const int gone = settlement.season.departures;
  if (rules.leave_ticks == 0 || settlement.population() <= rules.least_settlers ||
      100 * (gone + 1) > rules.leave_percent * (settlement.population() + gone))
    return std::nullopt;
  const auto worst = std::ranges::max_element(settlement.settlers, {}, &Settler::hardship);
  if (worst->hardship < kPerHardTick * rules.leave_ticks) return std::nullopt;
  return context.number_of(*worst);
}

std::optional<play::Provisions> provisions_of(const TickContext& context) {
  if (context.rules.hardship.ill_ticks == 0) return std::nullopt;
  const Interval winter = winter_ahead(context);
  if (winter.empty()) return std::nullopt;
  play::Provisions provisions{
      static_cast<int>(std::chrono::ceil<std::chrono::days>(winter.length()).count())};
  count_firewood(context, winter, provisions);
  count_food(context, provisions);
  return provisions;
}

}  // namespace almanac::settlement
