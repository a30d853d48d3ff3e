#include "server/sim/game/settlement/fields.hpp"

#include "server/sim/game/land/crops.hpp"
#include "server/sim/game/settlement/ordeals.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::settlement {
namespace {

constexpr int kFirstFields = 9;

enum class Chore { kNone, kSow, kWater, kHarvest, kClear };

const terrain::CropKind* field_kind(const TickContext& context) {
  const auto& kinds = context.rules.crops;
  const auto found =
      std::ranges::find(kinds, context.settlement.field_crop, &terrain::CropKind::id);
  return found == kinds.end() ? nullptr : &*found;
}

Chore chore_at(const TickContext& context, TilePos field) {
  if (is_open_meadow(context.ground[field])) {
    const terrain::CropKind* kind = field_kind(context);
    const bool can_sow = kind != nullptr && context.settlement.stock[Good::kSeeds] > 0 &&
                         context.now.celsius >= kind->grows_above_c;
    return can_sow ? Chore::kSow : Chore::kNone;
  }
  const land::Thing* thing = context.ground.changed(field);
  if (thing == nullptr || !thing->crop || thing->planter != land::PlayerId{}) return Chore::kNone;
  if (thing->crop->death) return Chore::kClear;
  if (thing->is_grown()) return Chore::kHarvest;
  const bool has_water =
      !is_parched(context.settlement) || context.count(terrain::Building::kWell) > 0;
  return thing->crop->is_dry() && has_water ? Chore::kWater : Chore::kNone;
}

// Fields grow as a block, so that one cover reaches many. The first has open ground all around it
// if it can, in the south-west of the clearing.
std::optional<TilePos> next_field(const TickContext& context,
                                  const std::function<bool(TilePos)>& suits) {
  const auto& fields = context.settlement.fields;
  const auto rank = [&](TilePos at) {
    if (!fields.empty()) return distance_squared(at, fields.front());
    constexpr int kPerBlockedTile = 10;
    std::int64_t blocked = 0;
    for (int i = 0; i < 9; ++i) blocked += suits({at.x + i % 3 - 1, at.y + i / 3 - 1}) ? 0 : 1;
    return kPerBlockedTile * blocked +
           distance_squared(at, usual_field_of(context.ground.record().id));
  };
  std::optional<std::pair<std::int64_t, TilePos>> best;
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    const TilePos at = tile_at(context.ground.record().id, index);
    if (suits(at) && (!best || rank(at) < best->first)) best = {rank(at), at};
  }
  return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace

std::string_view clause_of(terrain::Harm cause) {
  using terrain::Harm;
  return cause == Harm::kFrost     ? "frost killed"
         : cause == Harm::kStorm   ? "a storm flattened"
         : cause == Harm::kDrought ? "a dry spell withered"
         : cause == Harm::kFlood   ? "the flood drowned"
                                   : "rot took";
}

int field_yield_percent(const TickContext& context) {
  const auto& fields = context.settlement.fields;
  int sum = 0;
  for (const TilePos field : fields) {
    const land::Soil soil = reaped(context.ground.thing(field), context.rules.farming).soil;
    sum += yield_percent(soil, context.settlement.field_crop, context.rules.farming);
  }
  return fields.empty() ? 100 : sum / static_cast<int>(fields.size());
}

Result<const terrain::CropKind*> find_crop(const config::GameSettings& rules,
                                           std::string_view typed) {
  std::vector<std::string> ids;
  for (const terrain::CropKind& kind : rules.crops) {
    if (typed.empty() || sky::name_key(kind.id) == sky::name_key(typed)) return &kind;
    ids.push_back(kind.id);
  }
  return refuse(Reason::kUnknownName, "no crop is called {}; {}", text::quote(typed),
                text::suggest(typed, ids));
}

bool needs_work(const TickContext& context, TilePos field) {
  return chore_at(context, field) != Chore::kNone;
}

void work_field(const TickContext& context, Settler& settler) {
  SettlementState& settlement = context.settlement;
  const TilePos field = settler.position;
  const Chore chore = chore_at(context, field);
  if (const terrain::CropKind* kind = field_kind(context);
      chore == Chore::kSow && kind != nullptr) {
    --settlement.stock[Good::kSeeds];
    return context.ground.put(
        field, land::sown(*kind, {}, context.ground.thing(field), context.rules.farming));
  }
  land::Thing* thing = context.ground.changed(field);
  if (chore == Chore::kNone || thing == nullptr || !thing->crop) return;
  if (chore == Chore::kWater) {
    thing->crop->dry_hours = 0;
    return;
  }
  if (const terrain::CropKind& kind = thing->crop->kind; chore == Chore::kHarvest) {
    add_stock(settlement, Good::kSeeds, kind.seeds);
    settler.load = Good::kFood;
    settler.load_amount = kind.food;
    settlement.field_harvest += kind.food;
    settlement.season.harvest += kind.food;
  }
  // They save the seed of a crop that has died, so the fields outlast a bad week unattended.
  if (chore == Chore::kClear) add_stock(settlement, Good::kSeeds, 1);
  context.ground.put(field, reaped(*thing, context.rules.farming));
}

void note_crop_losses(const TickContext& context, bool of_flood) {
  const land::PlotRecord& plot = context.ground.record();
  std::map<std::pair<terrain::Harm, std::string>, int> lost;
  for (const auto& [index, thing] : plot.things) {
    if (!thing.crop || !thing.crop->death) continue;
    const auto [cause, time] = *thing.crop->death;
    if (time <= context.settlement.at - kTick || time > context.settlement.at ||
        (cause == terrain::Harm::kFlood) != of_flood)
      continue;
    ++lost[{cause, thing.crop->kind.id}];
    // What the settlers have yet to sow counts as none. It brings no warning, but it stops a skip.
    const bool is_sown =
        time - into(time, kHour) - thing.crop->age_hours * kHour <= context.ahead_of;
    context.report({cause, time, thing.crop->kind.id, is_sown ? 1 : 0, tile_at(plot.id, index)});
  }
  for (const auto& [what, count] : lost)
    context.note(Topic::kCropLoss, "{} {}", clause_of(what.first),
                 terrain::patches_of(what.second, count));
}

void note_harvest(const TickContext& context) {
  if (const int food = std::exchange(context.settlement.field_harvest, 0); food > 0)
    context.note(Topic::kHarvest, "the fields gave {} food", food);
}

Result<std::string> mark_fields(const TickContext& context, std::string_view crop,
                                std::optional<TilePos> tile, std::optional<int> count) {
  SettlementState& settlement = context.settlement;
  const int most = context.rules.farming.max_fields;
  if (most == 0) return refuse(Reason::kNotNeeded, "In this world, settlers do not farm.");
  const auto kind = find_crop(
      context.rules, crop.empty() && field_kind(context) != nullptr ? settlement.field_crop : crop);
  if (!kind) return pass_on(kind);
  auto& fields = settlement.fields;
  if (count.value_or(1) < 1)
    return refuse(Reason::kBadArgument, "Mark at least one field, not {}.", *count);
  const int wanted = tile ? 1 : count.value_or(fields.empty() ? std::min(kFirstFields, most) : 0);
  if (wanted > 0 && wanted > most - std::ssize(fields))
    return refuse(
        Reason::kOverLimit, "A settlement farms at most {} fields, and this one has {}.{}", most,
        fields.size(), tile || crop.empty() ? "" : " To change their crop, give no number.");
  const auto suits = [&](TilePos at) {
    return tile.value_or(at) == at && context.ground.can_reach(at) &&
           is_open_meadow(context.ground[at]) && std::ranges::count(fields, at) == 0;
  };
  if (wanted > 0 && !next_field(context, suits))
    return refuse(Reason::kNothingThere,
                  "A field needs open meadow on the settlement's land that settlers can get to.");
  for (int i = 0; i < wanted; ++i) {
    if (const auto found = next_field(context, suits)) fields.push_back(*found);
  }
  settlement.field_crop = (*kind)->id;
  const int yield = field_yield_percent(context);
  return fmt::format(
      "The settlers sow {} in {}, with {} seeds in stock.{}", sky::spaced(settlement.field_crop),
      text::count_of(fields.size(), "field"), settlement.stock[Good::kSeeds],
      yield < 100   ? fmt::format(" The soil is tired of it, and gives {}%.", yield)
      : yield > 100 ? fmt::format(" With the flood's silt, the soil gives {}%.", yield)
                    : "");
}

Result<std::string> unmark_fields(const TickContext& context, std::optional<TilePos> tile) {
  if (std::erase_if(context.settlement.fields,
                    [&](TilePos at) { return tile.value_or(at) == at; }) == 0)
    return refuse(Reason::kNothingThere, "No field is marked{}.", tile ? " there" : "");
  return tile ? "That field lies fallow."
              : "The fields lie fallow. What grows there is yours to harvest.";
}

}  // namespace almanac::settlement
