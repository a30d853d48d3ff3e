#include "tests/balance/bot.hpp"

#include <algorithm>

#include "client/core/plans.hpp"

namespace almanac::test {
namespace {

using client::ChoreOrder;
using play::Verb;
using terrain::Building;
using terrain::Good;
using terrain::Tile;
using terrain::TilePos;
using terrain::TrialKind;

int count_of(const play::SettlementReport& home, Building kind) {
  return static_cast<int>(std::ranges::count(home.buildings, kind, &play::PlacedBuilding::kind) +
                          std::ranges::count(home.queue, kind, &play::BuildOrder::kind));
}

bool is_anything_unbuilt(const play::SettlementReport& home, Building kind) {
  return std::ranges::count(home.queue, kind, &play::BuildOrder::kind) > 0 ||
         std::ranges::any_of(home.buildings, [&](const auto& each) {
           return each.kind == kind && each.work < 100;
         });
}

}  // namespace

std::optional<Bot::Step> Bot::decide(const client::Surroundings& around, bool was_refused) {
  around_ = &around;
  if (was_refused) chore_.reset();
  if (around.self.rest != play::Rest::kAwake) return std::nullopt;
  if (style_.is_hermit) return sleep();
  if (!around.settlement) return settle();
  if (chore_ && (!is_labouring_ || !is_time_for("looking up", kHour))) {
    if (const Choice step = go_on(); step || chore_) return step;
  }
  for (const auto choose :
       {&Bot::see_to_needs, &Bot::cover, &Bot::defend, &Bot::tend, &Bot::steer_fields, &Bot::trade,
        &Bot::aspire, &Bot::sleep, &Bot::labour}) {
    if (Choice step = (this->*choose)()) {
      if (choose != &Bot::labour) done_at_.erase("looking up");
      return step;
    }
  }
  return std::nullopt;
}

bool Bot::is_time_for(const std::string& purpose, GameDuration gap) {
  const auto [done, is_first] = done_at_.try_emplace(purpose, now());
  if (!is_first && now() - done->second < gap) return false;
  done->second = now();
  return true;
}

Bot::Choice Bot::begin(ChoreOrder order) {
  is_labouring_ = order.verb == Verb::kGather || order.verb == Verb::kBuild;
  chore_.emplace(std::move(order), *around_);
  return go_on();
}

Bot::Choice Bot::go_on() {
  const auto next = chore_.value().next(*around_);
  if (std::holds_alternative<client::Chore::End>(next)) chore_.reset();
  const auto* step = std::get_if<Step>(&next);
  return step != nullptr ? Choice(*step) : std::nullopt;
}

Bot::Choice Bot::order(Building kind, int wanted) {
  if (count_of(home(), kind) >= wanted || home().locked[kind] ||
      !is_time_for(sky::spoken(kind), kHour / 4))
    return std::nullopt;
  return here({.verb = Verb::kQueue, .building = kind});
}

// The middle of its own nine tiles, west of the buildings and the fields.
TilePos Bot::bed() {
  if (bed_) return *bed_;
  const TilePos middle = middle_of(home().plot);
  const TilePos wanted =
      style_.is_founder ? TilePos{middle.x - 4, middle.y} : TilePos{middle.x - 1, middle.y - 4};
  return bed_.emplace(wanted);
}

// The most food for the time. With no forecast, it takes the present temperature to last.
std::string Bot::best_crop(const std::string& last) const {
  if (const auto& turns = style_.crops; !turns.empty()) {
    const auto found = std::ranges::find(turns, last);
    return turns.end() - found > 1 ? found[1] : turns.front();
  }
  const auto season = around_->frame.sky.local_season().like;
  const int day = around_->frame.sky.date.day_of_season;
  const bool is_ground_idle =
      (season == sky::Season::kAutumn && day >= 7) || (season == sky::Season::kWinter && day <= 2);
  std::pair<double, std::string> best{0, ""};
  for (const terrain::CropKind& kind : around_->terms.crops) {
    // A crop that takes a season goes in only when little else would grow.
    if (kind.hours > sky::Micro(100) && !is_ground_idle) continue;
    const sky::Micro celsius(around_->frame.sky.temperature_c);
    double rate = celsius >= kind.grows_above_c && celsius <= kind.grows_below_c
                      ? kind.food * (kind.id == last ? 0.7 : 1) / kind.hours.value()
                      : 0;
    const auto sowing = std::ranges::find(around_->sowings, kind.id, &play::Sowing::crop);
    if (style_.reads_forecast && sowing != around_->sowings.end()) {
      const GameTime end =
          sowing->ripens.value_or(now() + around_->prospects.forecast_hours * kHour);
      const double hours = std::chrono::duration<double>(end - now()) / kHour;
      // One that must be nursed through the cold, and grows little, would only hold the ground.
      rate = sowing->harm && sowing->growth < 0.35 ? 0 : sowing->food * sowing->growth / hours;
    }
    if (rate > 0) best = std::max(best, {rate, kind.id});
  }
  return best.second;
}

int Bot::food_to_keep() const {
  const auto season = around_->frame.sky.local_season().like;
  const int day = around_->frame.sky.date.day_of_season;
  if (!home().provisions) return 25;
  return season == sky::Season::kWinter
             ? home().provisions->food_needed + 25
             : (home().provisions->food_needed + 25) * std::min(day + 4, 8) / 8;
}

Bot::Choice Bot::see_to_needs() {
  const play::Self& self = around_->self;
  if (!style_.farms) return std::nullopt;
  if (const auto water =
          self.thirst < 45 ? around_->route_to(client::Destination::kWater) : std::nullopt)
    return Step{water->end, 0, play::Input{Verb::kDrink}};
  if (self.hunger < 30 && self.pack[Good::kFood] > 0) return here({Verb::kEat});
  if (self.hunger < 25 && is_forageable(around_->here())) return here({Verb::kForage});
  const bool is_laden = self.pack[Good::kFood] > 14 || self.pack[Good::kWood] > 60 ||
                        self.pack[Good::kStone] > 30 ||
                        (home().stock[Good::kSeeds] < 3 && self.pack[Good::kSeeds] > 12);
  if (is_laden && is_time_for("storing", kHour)) return Step{bed(), 0, play::Input{Verb::kStore}};
  return std::nullopt;
}

Bot::Choice Bot::settle() {
  if (!style_.is_founder)
    return around_->self.invitations.empty() ? std::nullopt : Choice(here({Verb::kJoin}));
  return Step{around_->self.free_glade.value(), 0,
              play::Input{.verb = Verb::kFound, .text = "Botham"}};
}

Bot::Choice Bot::cover() {
  using enum Style::Covers;
  const bool is_winter = around_->frame.sky.local_season().like == sky::Season::kWinter;
  const bool is_warned =
      std::ranges::any_of(around_->prospects.warnings, [&](const play::Threat& warning) {
        return (warning.harm == terrain::Harm::kFrost || warning.harm == terrain::Harm::kStorm) &&
               warning.time - now() <= play::kTimeToAct;
      });
  const int hour = around_->frame.sky.date.hour;
  const bool is_due = style_.covers == kWhenWarned ? is_warned && is_time_for("covering", kHour)
                                                   : style_.covers == kNightly && hour == 23 &&
                                                         is_time_for("covering", 2 * kHour);
  if (!is_due || is_winter || !style_.is_founder) return std::nullopt;
  if (plot_of(around_->self.position) == home().plot) return begin({Verb::kCover});
  done_at_.erase("covering");
  return Step{bed()};
}

Bot::Choice Bot::defend() {
  using enum Style::Defence;
  const auto& trial = home().trial;
  if (!trial || style_.defence == kNone || trial->is_ready) return std::nullopt;
  TrialKind met = trial->kind;
  if (style_.defence == kFirstTwo && met != TrialKind::kFlood && met != TrialKind::kDrought)
    return std::nullopt;
  // The defence of the trial before.
  if (style_.defence == kWrong)
    met = met == TrialKind::kFlood ? TrialKind::kFreeze : static_cast<TrialKind>(raw(met) - 1);
  if (met == TrialKind::kGale)
    return trial->preparing.contains(now()) && is_time_for("bracing", kHour) ? begin({Verb::kBrace})
                                                                             : std::nullopt;
  if (!style_.is_founder) return std::nullopt;
  if (met == TrialKind::kFreeze) {
    const bool lacks_wood = home().stock[Good::kWood] < 70 + trial->cost[Good::kWood];
    return lacks_wood && !chore_ && is_time_for("banking", 6 * kHour) ? begin({.amount = 60})
                                                                      : std::nullopt;
  }
  const Building kind = met == TrialKind::kFlood ? Building::kDyke : Building::kWell;
  if (is_anything_unbuilt(home(), kind)) return std::nullopt;
  return order(kind, style_.defence == kWrong ? 2 : 6);
}

Bot::Choice Bot::tend() {
  if (!style_.farms) return std::nullopt;
  int ripe = 0;
  int open = 0;
  int dry = 0;
  int growing = 0;
  for (int i = 0; i < 9; ++i) {
    const TilePos at{bed().x + i % 3 - 1, bed().y + i / 3 - 1};
    if (std::ranges::count(home().fields, at) > 0) continue;
    const Tile tile = around_->land.at(at).value_or(Tile());
    const bool is_crop = tile.feature == terrain::Feature::kCrop && !is_dead(tile);
    ripe += static_cast<int>(is_crop && is_ripe(tile));
    growing += static_cast<int>(is_crop);
    open += is_open_meadow(tile) || is_dead(tile) ? 1 : 0;
    dry += tile.condition == terrain::Condition::kDry ? 1 : 0;
  }
  // What it knows of its bed grows stale while it is out of sight.
  const bool is_there = around_->self.position == bed();
  if (!is_there && (ripe + dry > 0 || is_time_for("visiting", 3 * kHour))) return Step{bed()};
  if (ripe > 0 && is_time_for("harvesting", kHour / 4)) return begin({Verb::kHarvest});
  if (dry > 0 && is_time_for("watering", kHour / 2)) return begin({Verb::kWater});
  if (!is_there || open <= growing ||
      around_->self.pack[Good::kSeeds] + home().stock[Good::kSeeds] == 0)
    return std::nullopt;
  if (is_time_for("looking at the bed", kHour)) {
    done_at_.erase("sowing");
    return here({Verb::kLook});
  }
  const auto crop = is_time_for("sowing", kDay) ? best_crop(last_crop_) : "";
  if (crop.empty()) return std::nullopt;
  last_crop_ = crop;
  return begin({.verb = Verb::kPlant, .crop = crop});
}

Bot::Choice Bot::steer_fields() {
  if (!style_.farms || !style_.is_founder) return std::nullopt;
  if (home().fields.empty())
    return here(
        {.verb = Verb::kFarm, .crop = style_.crops.empty() ? "greens" : style_.crops.front()});
  if (is_time_for("looking at the fields", 4 * kHour)) {
    done_at_.erase("choosing");
    return here({.verb = Verb::kLook, .target = home().fields.front()});
  }
  const bool is_tired = home().field_yield_percent < 100;
  if (!is_time_for("choosing", kDay) || (!style_.crops.empty() && !is_tired)) return std::nullopt;
  const auto crop = best_crop(is_tired ? home().field_crop : "");
  if (crop.empty() || crop == home().field_crop) return std::nullopt;
  return here({.verb = Verb::kFarm, .crop = crop});
}

// It buys what only the trader has, for the next stage and then for those after it.
Bot::Choice Bot::trade() {
  const auto& trader = home().trader;
  const auto& work = home().great_work;
  if (!style_.is_ambitious || !style_.is_founder || !trader || !trader->is_here || !work)
    return std::nullopt;
  const int spare = home().stock[Good::kFood] - food_to_keep();
  for (const play::WareReport& ware : trader->wares) {
    const bool is_needed =
        is_rare(ware.good) && client::wanted_in_stock(*around_, ware.good).amount > 0;
    const bool is_lacking =
        (ware.good == Good::kSeeds && home().stock[ware.good] + around_->self.pack[ware.good] < 9);
    const bool will_be_needed = (ware.good == Good::kGlass || ware.good == Good::kSalt) &&
                                home().stock[ware.good] < (ware.good == Good::kGlass ? 10 : 4);
    if (ware.lots > 0 &&
        spare >= ware.price + (is_needed || is_lacking ? 0
                               : work->is_under_way    ? 20
                                                       : work->cost[Good::kFood]) &&
        (is_needed || is_lacking || will_be_needed))
      return here({.verb = Verb::kBuy, .good = ware.good});
  }
  return std::nullopt;
}

Bot::Choice Bot::aspire() {
  const auto& work = home().great_work;
  if (!style_.farms || !style_.is_founder || !work) return std::nullopt;
  if (const Choice granary = order(Building::kGranary, 1); granary || !style_.is_ambitious)
    return granary;
  const int firewood = home().provisions ? home().provisions->firewood_needed : 0;
  const bool can_pay = terrain::shortfall(work->cost, home().stock) == terrain::Goods() &&
                       home().stock[Good::kFood] - work->cost[Good::kFood] >= food_to_keep() &&
                       (work->cost[Good::kWood] == 0 ||
                        home().stock[Good::kWood] - work->cost[Good::kWood] >= firewood);
  if (work->is_finished() || work->is_under_way || work->trials_lacking > 0 || !can_pay ||
      !is_time_for("a stage", kHour))
    return std::nullopt;
  return here({.verb = Verb::kQueue, .building = Building::kGreatWork});
}

Bot::Choice Bot::sleep() {
  const int hour = around_->frame.sky.date.hour;
  const int bedtime = style_.covers == Style::Covers::kNightly ? 23 : 21;
  if (!style_.sleeps || (hour < bedtime && hour >= 5)) return std::nullopt;
  chore_.reset();
  // Roused by a warning, it stays up until it has seen to it.
  if (!is_time_for("sleeping", kHour / 8)) return std::nullopt;
  return Step{style_.farms ? bed() : around_->self.position, 0, play::Input{Verb::kSleep}};
}

Bot::Choice Bot::labour() {
  if (chore_) return go_on();
  if (!style_.farms || !is_time_for("labouring", kHour / 2)) return std::nullopt;
  const auto plant = around_->self.pack[Good::kSeeds] + home().stock[Good::kSeeds] < 12
                         ? around_->route_to(client::Destination::kWildPlant)
                         : std::nullopt;
  if (plant) {
    done_at_.erase("labouring");
    return Step{plant->end, 0, play::Input{.verb = Verb::kHarvest, .target = plant->end}};
  }
  const auto lacks = [&](Good good) {
    const int spare = good == Good::kWood ? 25 : 0;
    const int wanted = client::wanted_in_stock(*around_, good).amount - around_->self.pack[good];
    return std::max(wanted > 0 ? wanted + spare : 0,
                    spare - home().stock[good] - around_->self.pack[good]);
  };
  if (around_->self.pack[Good::kWood] + around_->self.pack[Good::kStone] +
              around_->self.pack[Good::kFineWood] >
          6 &&
      is_time_for("storing", kHour))
    return Step{bed(), 0, play::Input{Verb::kStore}};
  if (home().stock[Good::kWood] < 10 || (style_.stocks_wood && lacks(Good::kWood) > 0))
    return begin({.amount = std::clamp(lacks(Good::kWood), 15, 60)});
  if (style_.defence == Style::Defence::kNone) return std::nullopt;
  for (const Good good : {Good::kStone, Good::kFineWood}) {
    if (lacks(good) > 0) return begin({.good = good, .amount = std::min(lacks(good), 40)});
  }
  return around_->site_to_build() ? begin({Verb::kBuild}) : std::nullopt;
}

}  // namespace almanac::test
