#include "tests/balance/bot.hpp"

namespace almanac::test {
namespace {

using client::Destination;
using play::Verb;
using terrain::Condition;
using terrain::Good;
using terrain::Tile;
using terrain::TilePos;

constexpr int kHeavyWork = 8;
constexpr int kBedtime = 21;

}  // namespace

std::optional<play::Input> Bot::decide() {
  if (around_.self.rest != play::Rest::kAwake) return std::nullopt;
  for (const auto choose : {&Bot::see_to_needs, &Bot::settle, &Bot::brace, &Bot::tend,
                            &Bot::give_orders, &Bot::sleep, &Bot::fetch}) {
    if (!job_) job_ = (this->*choose)();
  }
  if (!job_) return std::nullopt;
  const auto route = around_.land.route(around_.self.position, job_->place, 0, around_.terms.map,
                                        around_.self.gait.swims);
  if (route && route->first_step)
    return play::Input{.verb = Verb::kStep, .direction = route->first_step};
  const play::Input input = std::exchange(job_, {})->input;
  return route && input.verb != Verb::kWake ? std::optional(input) : std::nullopt;
}

Bot::Choice Bot::at(Destination goal, Verb verb) const {
  const auto route = around_.route_to(goal);
  return route ? Choice({route->end, {verb}}) : std::nullopt;
}

// The middle of its own nine tiles.
TilePos Bot::bed() const { return {around_.self.home->x - 4, around_.self.home->y - 1}; }

int Bot::held(Good good) const { return around_.self.pack[good] + around_.settlement->stock[good]; }

bool Bot::is_evening() const {
  return around_.frame.sky.date.hour >= kBedtime || around_.frame.sky.date.hour < 5;
}

Bot::Choice Bot::see_to_needs() {
  const play::Self& self = around_.self;
  if (!style_.farms && !style_.prepares) return std::nullopt;
  if (self.thirst < 45) return at(Destination::kWater, Verb::kDrink);
  if (self.hunger < 40 && self.pack[Good::kFood] > 0) return here({Verb::kEat});
  if (self.hunger < 20 && is_forageable(around_.here())) return here({Verb::kForage});
  return std::nullopt;
}

Bot::Choice Bot::settle() {
  if (around_.settlement) return std::nullopt;
  if (!style_.is_founder)
    return here({around_.self.invitations.empty() ? Verb::kWake : Verb::kJoin});
  return Job{*around_.self.free_glade, {.verb = Verb::kFound, .text = "Botham"}};
}

Bot::Choice Bot::brace() {
  if (!style_.braces || !around_.is_time_to_brace()) return std::nullopt;
  std::vector<TilePos> sites;
  for (const auto& building : around_.settlement->buildings) {
    if (needs_bracing(around_.land.at(building.position).value_or(Tile())))
      sites.push_back(building.position);
  }
  if (sites.empty()) return std::nullopt;
  const bool can_work = around_.self.stamina >= kHeavyWork;
  return Job{style_.is_founder ? sites.front() : sites.back(),
             {can_work ? Verb::kBrace : Verb::kWake}};
}

bool Bot::needs_cover() const {
  const sky::Date& date = around_.frame.sky.date;
  if (style_.covers_nightly) return date.hour >= kBedtime && covered_on_day_ != date.day;
  if (around_.frame.sky.local_season().like == sky::Season::kWinter) return false;
  const GameDuration lead = style_.sleeps && is_evening() ? 11 * kHour : 2 * kHour;
  return style_.reads_forecast &&
         std::ranges::any_of(around_.prospects.warnings, [&](const play::Threat& warning) {
           return (warning.harm == terrain::Harm::kFrost ||
                   warning.harm == terrain::Harm::kStorm) &&
                  warning.time - date.time < lead && is_within(warning.position, bed(), 1);
         });
}

Bot::Choice Bot::tend() {
  if (!style_.farms) return std::nullopt;
  Choice sowing;
  bool is_dry = false;
  bool has_crops = false;
  for (int i = 0; i < 9; ++i) {
    const TilePos place{bed().x + i % 3 - 1, bed().y + i / 3 - 1};
    const Tile tile = around_.land.at(place).value_or(Tile());
    if (is_ripe(tile) && around_.self.pack[Good::kFood] < 80)
      return Job{bed(), {.verb = Verb::kHarvest, .target = place}};
    if (!sowing && (is_open_meadow(tile) || is_dead(tile))) sowing = sow(place);
    is_dry |= tile.condition == Condition::kDry;
    has_crops |= tile.feature == terrain::Feature::kCrop && !is_dead(tile);
  }
  if (sowing) return sowing;
  if (is_dry) return Job{bed(), {Verb::kWater}};
  const auto hour = whole(around_.frame.sky.date.time, kHour);
  if (!has_crops || !needs_cover() || std::exchange(covered_in_hour_, hour) == hour ||
      held(Good::kWood) == 0)
    return std::nullopt;
  covered_on_day_ = around_.frame.sky.date.day;
  return Job{bed(), {Verb::kCover}};
}

Bot::Choice Bot::sow(TilePos tile) {
  if (around_.self.pack[Good::kSeeds] == 0) return std::nullopt;
  if (const auto hour = whole(around_.frame.sky.date.time, kHour);
      style_.reads_forecast && std::exchange(looked_in_hour_, hour) != hour)
    return Job{bed(), {Verb::kLook}};
  auto crop = best_crop();
  if (crop.empty()) return std::nullopt;
  return Job{bed(), {.verb = Verb::kPlant, .target = tile, .crop = std::move(crop)}};
}

// The most food for the time. With no forecast, it takes the present temperature to last.
std::string Bot::best_crop() const {
  const sky::Sky& sky = around_.frame.sky;
  std::pair<double, std::string> best{0, ""};
  for (const terrain::CropKind& kind : around_.terms.crops) {
    if (!style_.only_crop.empty() && kind.id != style_.only_crop) continue;
    const sky::Micro now(sky.temperature_c);
    double rate =
        now >= kind.grows_above_c && now <= kind.grows_below_c ? 1.0 / kind.hours.value() : 0;
    const auto sowing = std::ranges::find(around_.sowings, kind.id, &play::Sowing::crop);
    if (style_.reads_forecast && sowing != around_.sowings.end()) {
      const GameTime end =
          sowing->ripens.value_or(sky.date.time + around_.prospects.forecast_hours * kHour);
      const double hours = std::chrono::duration<double>(end - sky.date.time) / kHour;
      // One that must be nursed through the cold, and grows little, would only hold the ground.
      rate = sowing->harm && sowing->growth < 0.45 ? 0 : sowing->growth / hours;
    }
    if (rate > 0) best = std::max(best, {rate * kind.food, kind.id});
  }
  return best.second;
}

Bot::Choice Bot::give_orders() {
  const play::SettlementReport& home = *around_.settlement;
  if (style_.strips_forest && home.clearings.empty() &&
      std::exchange(marked_on_day_, home.day) != home.day)
    return here({.verb = Verb::kMark, .count = 40});
  if (!style_.prepares || !style_.is_founder) return std::nullopt;
  const std::string crop =
      around_.frame.sky.local_season().like == sky::Season::kSummer ? "grain" : "roots";
  if (home.field_crop != crop) return here({.verb = Verb::kFarm, .crop = crop});
  if (const int seeds = around_.self.pack[Good::kSeeds]; home.stock[Good::kSeeds] < 3 && seeds > 18)
    return Job{bed(), {.verb = Verb::kStore, .count = 9, .good = Good::kSeeds}};
  return std::nullopt;
}

Bot::Choice Bot::sleep() {
  if (!style_.sleeps || !is_evening()) return std::nullopt;
  return Job{style_.farms || style_.prepares ? bed() : around_.self.position, {Verb::kSleep}};
}

Bot::Choice Bot::gather_stores() {
  const play::SettlementReport& home = *around_.settlement;
  Choice job;
  if (style_.braces && held(Good::kStone) < 10) job = at(Destination::kStone, Verb::kGather);
  if (style_.prepares && home.provisions && held(Good::kFood) < home.provisions->food_needed)
    job = at(Destination::kBerries, Verb::kGather);
  return job;
}

Bot::Choice Bot::fetch() {
  if (!style_.farms && !style_.prepares) return std::nullopt;
  const play::Self& self = around_.self;
  const play::SettlementReport& home = *around_.settlement;
  Job store{bed(), {Verb::kStore}};
  if (self.pack[Good::kFood] > 40 || self.pack[Good::kWood] > 40) return store;
  // It rests before a trial.
  const bool saves_strength = style_.braces && home.trial &&
                              home.trial->preparing.start - around_.frame.sky.date.time < 4 * kHour;
  const int wood =
      15 + (style_.prepares && home.provisions ? home.provisions->firewood_needed * 4 / 3 : 0);
  Choice job;
  if (!saves_strength && self.stamina >= kHeavyWork) {
    if (held(Good::kWood) < wood)
      return (job = at(Destination::kWood, Verb::kGather)) ? job : explore();
    job = gather_stores();
  }
  if (!job && style_.farms && self.pack[Good::kSeeds] == 0)
    job = at(Destination::kWildPlant, Verb::kHarvest);
  if (job && steps_between(job->place, bed()) < 40) return job;
  if (style_.prepares && (self.pack[Good::kWood] > 12 || self.pack[Good::kFood] > 15) &&
      held(Good::kWood) >= wood)
    return store;
  return held(Good::kWood) >= wood || saves_strength ? Choice({bed(), {Verb::kWake}})
                                                     : std::nullopt;
}

// Each trip goes a little further from home, and another way.
Bot::Choice Bot::explore() {
  constexpr std::array<TilePos, 8> kWays{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  const TilePos way = kWays.at(static_cast<std::size_t>(trips_ % 8));
  const int plots = 1 + trips_++ / 8 % 3;
  const terrain::PlotId home = plot_of(bed());
  // The border of a plot can always be walked on.
  return Job{
      terrain::tile_at({home.x + way.x * plots, home.y + way.y * plots}, terrain::kPlotWidth / 2),
      {Verb::kWake}};
}

}  // namespace almanac::test
