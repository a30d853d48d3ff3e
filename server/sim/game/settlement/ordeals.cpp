#include "server/sim/game/settlement/ordeals.hpp"

#include <algorithm>
#include <set>

#include "server/sim/game/settlement/dykes.hpp"
#include "server/sim/game/settlement/fields.hpp"
#include "server/sim/game/settlement/hardship.hpp"
#include "server/sim/game/settlement/wreckage.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::settlement {
namespace {

using terrain::Building;
using terrain::TrialKind;

constexpr int kFloodDepth = 50;  // it can be waded

int thirsty(const TickContext& context, int strength) {
  const int lacking = std::max(0, strength - context.count(Building::kWell));
  return (context.settlement.population() * lacking + strength - 1) / strength;
}

int unbedded(const TickContext& context) {
  return std::max(0, context.settlement.population() - context.beds());
}

int unwarmed(const TickContext& context, int strength) {
  return std::max(
      0, context.settlement.population() - context.settlement.stock[Good::kWood] / strength);
}

int exposed_settlers(const TickContext& context) {
  const auto& ordeal = context.settlement.ordeal;
  if (!ordeal || ordeal->kind == TrialKind::kFlood) return 0;
  return ordeal->kind == TrialKind::kDrought ? thirsty(context, ordeal->strength)
                                             : std::max(ordeal->unwarmed, unbedded(context));
}

// Without an ordeal, it takes the water back to what the ground holds.
void set_waters(const TickContext& context, TrialKind kind, const std::optional<Ordeal>& ordeal) {
  land::PlotRecord& plot = context.ground.record();
  const auto parts = [](int depth) {
    return static_cast<std::uint16_t>(depth * land::kPartsPerDepth);
  };
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    land::Pool& pool = plot.waters[static_cast<std::size_t>(index)];
    const std::uint16_t full = parts(context.ground.basin().capacity(index));
    const bool is_water = context.ground[index].terrain == terrain::Terrain::kWater;
    if (kind == TrialKind::kFlood && !is_water) {
      const bool floods = ordeal && would_flood(context, tile_at(plot.id, index),
                                                std::min(ordeal->strength, ordeal->hours));
      pool = {floods ? parts(kFloodDepth) : std::min(pool.depth, full)};
    } else if (kind == TrialKind::kDrought && is_water) {
      pool = {ordeal ? std::uint16_t{0} : full};
    } else if (kind == TrialKind::kFreeze && is_water && ordeal &&
               is_drinkable(context.ground[index])) {
      pool.ice = std::max(pool.ice, static_cast<std::uint8_t>(context.rules.water.bearing_ice));
    }
  }
  context.ground.read_water(context.rules.water);
}

void drown_crops(const TickContext& context) {
  for (auto& [index, thing] : context.ground.record().things) {
    if (thing.is_mortal_crop() && is_flooded(context.ground[index]))
      thing.crop->death = {terrain::Harm::kFlood, context.settlement.at};
  }
  note_crop_losses(context, true);
}

void raise_flood(const TickContext& context, const config::Trial& trial, Ordeal& flood,
                 GameTime start) {
  auto dry = valuables(context);
  std::erase_if(dry, [&](TilePos at) { return is_flooded(context.ground[at]); });
  set_waters(context, TrialKind::kFlood, flood);
  drown_crops(context);
  std::vector<std::string> reached;
  std::string cost;
  for (const TilePos site : dry) {
    if (!is_flooded(context.ground[site])) continue;
    const bool is_stock = site == context.ground.middle();
    reached.push_back(is_stock ? "the stock" : "a " + sky::spoken(context.ground[site].feature));
    if (is_stock) cost = ruin_stock(context, trial, 1, 1);
    if (is_finished(context.ground[site])) damage(context, site, trial);
    context.report({terrain::Harm::kTrial, start, trial.name, 1, site});
  }
  flood.harmed += static_cast<int>(reached.size());
  if (!reached.empty())
    context.note(Topic::kDamage, "{} reached {}{}", trial.name, text::list(reached), cost);
}

// Only ground that is farmed keeps a record of it.
void leave_silt(const TickContext& context) {
  if (context.rules.farming.silt_percent == 0) return;
  std::vector<TilePos> farmed = context.settlement.fields;
  const land::PlotRecord& plot = context.ground.record();
  for (const auto& [index, thing] : plot.things) {
    if (thing.crop || thing.soil != land::Soil()) farmed.push_back(tile_at(plot.id, index));
  }
  int patches = 0;
  for (const TilePos at : std::set(farmed.begin(), farmed.end())) {
    if (!is_flooded(context.ground[at])) continue;
    land::Thing thing = context.ground.thing(at);
    thing.soil = {.has_silt = true};
    context.ground.put(at, thing);
    ++patches;
  }
  if (patches > 0)
    context.note("the flood left silt on {} of farmland", text::count_of(patches, "tile"));
}

void describe_flood(const TickContext& context, int strength, play::TrialReport& report) {
  const auto floods = [&](TilePos at) { return would_flood(context, at, strength); };
  std::ranges::copy_if(valuables(context), std::back_inserter(report.exposed), floods);
  for (const TilePos site : context.ground.unfinished()) {
    const terrain::FeatureFacts& facts = facts_of(context.ground[site].feature);
    if (floods(site) && facts.dykes_within == 0 && !facts.has_stages &&
        std::ranges::count(report.exposed, site) == 0)
      report.exposed.push_back(site);
  }
  report.is_ready = report.exposed.empty();
  const bool has_stock = floods(context.ground.middle());
  std::vector<std::string> wet;
  if (has_stock) wet.emplace_back("the stock");
  if (const auto count = std::ssize(report.exposed) - (has_stock ? 1 : 0); count > 0)
    wet.push_back(text::count_of(count, "building"));
  if (const auto count = std::ranges::count_if(context.settlement.fields, floods); count > 0)
    wet.push_back(text::count_of(count, "field"));
  const land::PlotRecord& plot = context.ground.record();
  const auto crops = std::ranges::count_if(plot.things, [&](const auto& each) {
    const TilePos at = tile_at(plot.id, each.first);
    return each.second.is_mortal_crop() && floods(at) &&
           std::ranges::count(context.settlement.fields, at) == 0;
  });
  if (crops > 0) wet.push_back(text::count_of(crops, "crop"));
  report.advice =
      fmt::format("It rises {} tiles from the water, {}.", strength,
                  wet.empty() ? "and would reach nothing of yours" : "over " + text::list(wet));
  if (!report.is_ready) report.advice += " " + advice_on_dykes(context, strength);
  if (const int silt = context.rules.farming.silt_percent; silt > 0) {
    report.advice += fmt::format(
        " Crops that no dyke guards will drown, but silt adds {}% to the next there.", silt);
  } else if (report.is_ready && !wet.empty()) {
    report.advice += " No building is at risk, and dykes would save crops.";
  }
}

}  // namespace

void begin_ordeal(const TickContext& context, const config::Trial& trial, int strength) {
  SettlementState& settlement = context.settlement;
  Ordeal& ordeal = settlement.ordeal.emplace(Ordeal{trial.kind, strength});
  if (trial.kind == TrialKind::kFreeze) {
    ordeal.unwarmed = unwarmed(context, strength);
    settlement.stock[Good::kWood] -= strength * (settlement.population() - ordeal.unwarmed);
  }
  hold_waters(context);
}

void endure_ordeal(const TickContext& context, const config::Trial& trial, GameTime start) {
  if (!context.settlement.ordeal) return;
  Ordeal& ordeal = *context.settlement.ordeal;
  // Crops have been brought up to the present only in the tick that ends an hour.
  if (ordeal.kind == TrialKind::kFlood && into(context.settlement.at, kHour) < kTick) {
    ++ordeal.hours;
    raise_flood(context, trial, ordeal, start);
  }
  const int exposed = exposed_settlers(context);
  if (exposed == 0 || std::exchange(ordeal.harmed, std::max(ordeal.harmed, exposed)) > 0) return;
  context.report({terrain::Harm::kTrial, start, trial.name, exposed, context.ground.middle()});
  context.note(Topic::kDamage, "{} left {} without {}{}", trial.name,
               text::count_of(exposed, "settler"),
               ordeal.kind == TrialKind::kDrought ? "water" : "a bed or a fire",
               ruin_stock(context, trial, exposed, context.settlement.population()));
}

Ordeal end_ordeal(const TickContext& context) {
  const Ordeal over = std::exchange(context.settlement.ordeal, {}).value_or(Ordeal());
  if (over.kind == TrialKind::kFlood) leave_silt(context);
  set_waters(context, over.kind, std::nullopt);
  if (over.kind != TrialKind::kFlood) return over;
  const auto standing_dykes = context.ground.finished(Building::kDyke);
  const std::vector dykes(standing_dykes.begin(), standing_dykes.end());
  for (const TilePos dyke : dykes) context.ground.put(dyke, {});
  if (!dykes.empty())
    context.note("the water went down, and took {} with it", text::count_of(dykes.size(), "dyke"));
  return over;
}

void hold_waters(const TickContext& context) {
  if (const auto& ordeal = context.settlement.ordeal) set_waters(context, ordeal->kind, ordeal);
}

bool is_exposed_to_ordeal(const TickContext& context, const Settler& settler) {
  return std::cmp_greater_equal(context.number_of(settler),
                                context.settlement.population() - exposed_settlers(context));
}

void describe_ordeal(const TickContext& context, int strength, play::TrialReport& report) {
  if (report.kind == TrialKind::kFlood) return describe_flood(context, strength, report);
  const int people = context.settlement.population();
  if (report.kind == TrialKind::kDrought) {
    report.is_ready = thirsty(context, strength) == 0;
    report.advice = fmt::format("The stream will dry up. It takes {}, and you have {}.",
                                text::count_of(strength, "well"), context.count(Building::kWell));
  } else {
    const int burnt = firewood_until(context, report.preparing.end);
    const int wood = context.settlement.stock[Good::kWood];
    report.is_ready = wood - burnt >= strength * people && unbedded(context) == 0;
    report.cost[Good::kWood] = strength * people;
    report.advice =
        fmt::format("It takes {} wood in stock and {}, and you have {} and {}.", strength * people,
                    text::count_of(people, "bed"), wood, context.beds());
    if (burnt > 0)
      report.advice += fmt::format(" The hearths will burn about {} before then.", burnt);
  }
}

}  // namespace almanac::settlement
