#include "client/core/hints.hpp"

#include <cmath>
#include <numbers>

#include "client/core/hud.hpp"
#include "client/core/settlement_text.hpp"

namespace almanac::client {
namespace {

using play::Deed;
using play::Verb;
using sky::State;
using terrain::Good;

constexpr double kLow = 25;
constexpr int kFoodToSpare = 15;

class Adviser {
 public:
  Adviser(const Surroundings& around, const WatchedWorld& watched, const Controls& controls,
          Units units)
      : units_(units),
        around_(around),
        self_(around.self),
        sky_(around.frame.sky),
        watched_(watched),
        forecast_(*watched.forecast),
        controls_(controls) {}

  std::string urgent() const {
    if (around_.is_marked(self_.position) && !self_.sheltered)
      return "Lightning is about to strike this tile. Move!";
    if (self_.gait.swims && around_.can_reach([](const Tile& tile) {
          return is_drinkable(tile) && !is_walkable(tile);
        }))
      return "The water has cut you off. Swim for it: you can cross deep water until you are out.";
    if (self_.thirst < kLow)
      return "You are thirsty. " + lead_to(Destination::kWater, "Water", "drink", Verb::kDrink);
    if (self_.hunger >= kLow) return "";
    const bool has_stock = self_.settlement && self_.settlement->stock[Good::kFood] > 0;
    if (self_.pack[Good::kFood] > 0 || has_stock)
      return "You are hungry: eat " + key(Verb::kEat) + ".";
    return fmt::format("You are hungry: forage {}, or find berries {}.", key(Verb::kForage),
                       controls_.to_go(Destination::kBerries));
  }

  std::string resting() const {
    if (self_.others_resting > 0) {
      auto names = self_.resting_names;
      if (std::ssize(names) < self_.others_resting)
        names.emplace_back(names.empty() ? "Others" : "others");
      return fmt::format("{} {} resting. Time skips if you sleep {} or wait {} too.",
                         text::list(names),
                         self_.resting_names.size() == 1 && names.size() == 1 ? "is" : "are",
                         key(Verb::kSleep), key(Verb::kWait));
    }
    if (self_.rest == play::Rest::kAwake || self_.others_awake == 0) return "";
    return fmt::format("Time will skip when {} more {} too. Move to get up.", self_.others_awake,
                       self_.others_awake == 1 ? "player rests" : "players rest");
  }

  std::string warning() const {
    using terrain::Harm;
    const play::Threat* pressing = around_.pressing_warning();
    if (pressing == nullptr) return "";
    const play::Threat& first = *pressing;
    const auto words = with_hours_in(units_, first.text);
    if (first.harm == Harm::kFlood) return fmt::format("{} {}", words, key(Verb::kQueue));
    const bool lacks_food = first.text.ends_with("food.");
    if (lacks_food)
      return fmt::format("{} {} {}", words, controls_.to_go(Destination::kThreat),
                         key(Verb::kStore));
    if (first.text.ends_with("wells.")) return fmt::format("{} {}", words, key(Verb::kQueue));
    const Verb remedy = first.harm == Harm::kFrost || first.harm == Harm::kStorm ? Verb::kCover
                        : first.harm == Harm::kDrought                           ? Verb::kWater
                        : first.harm == Harm::kRot                               ? Verb::kHarvest
                        : first.harm == Harm::kTrial                             ? Verb::kBrace
                                                                                 : Verb::kGather;
    return fmt::format("{} {}", words, controls_.to_repeat({.verb = remedy, .amount = 30}));
  }

  // What a settlement can do something about today, and will regret if it does not.
  std::string openings() const {
    constexpr GameDuration kPrepareWithin = 3 * kDay;
    const auto& home = around_.settlement;
    if (!home) return "";
    const GameTime now = sky_.date.time;
    if (home->trader && home->trader->is_here && sky_.date.hour % 2 == 0)
      return fmt::format("{} {}.", describe(*home->trader, now), key(Verb::kBuy));
    if (!home->queue.empty() && home->lacking != terrain::Goods()) {
      const Good good = home->lacking[Good::kStone] > 0 ? Good::kStone : Good::kWood;
      return fmt::format(
          "The {} that you ordered waits for {}{}.", sky::spoken(home->queue.front().kind),
          terrain::describe(home->lacking),
          home->lacking[good] > 0
              ? " " + controls_.to_repeat({.good = good, .amount = home->lacking[good]})
              : "");
    }
    const auto& trial = home->trial;
    if (!trial || trial->is_ready || is_braced_for(trial->kind) ||
        trial->preparing.end - now > kPrepareWithin || !home->queue.empty() ||
        (around_.site_to_build() && sky_.date.hour % 2 == 0))
      return "";
    const int wood = trial->cost[Good::kWood] - home->stock[Good::kWood];
    return fmt::format("{}. {} {}", describe(*trial, now), trial->advice,
                       wood > 0 ? controls_.to_repeat({.amount = wood}) : key(Verb::kQueue));
  }

  std::string famine() const {
    const auto& home = around_.settlement;
    if (!home) return "";
    const auto hungry = std::ranges::count_if(
        home->settlers, [](const play::SettlerReport& settler) { return settler.is_hungry; });
    if (2 * hungry <= home->population || home->stock[Good::kFood] >= 3 * home->population)
      return "";
    return fmt::format(
        "{} of {}'s {} settlers are going hungry. {} store food there {}.", hungry, home->name,
        home->population,
        self_.pack[Good::kFood] > kFoodToSpare ? "Go and" : "Grow or gather more, and",
        key(Verb::kStore));
  }

  // They take the place of the standing hints, and come in turn by the hour.
  std::string goals() const {
    const auto& home = around_.settlement;
    if (!home || home->goals.empty()) return "";
    if (auto text = bedtime(); !text.empty()) return text;
    std::vector<std::string> ideas;
    if (const auto& held = home->provisions; held && held->is_short())
      ideas.push_back(
          held->food_days < held->firewood_days
              ? fmt::format("{}. Store food {}.", describe(*held), key(Verb::kStore))
              : fmt::format(
                    "{}. Gather wood {}.", describe(*held),
                    controls_.to_repeat({.amount = std::max(1, held->firewood_needed -
                                                                   home->stock[Good::kWood])})));
    if (home->field_yield_percent <= 75)
      ideas.push_back(
          fmt::format("The fields are tired of {}, and would give {}%. Change the crop {}.",
                      sky::spaced(home->field_crop), home->field_yield_percent, key(Verb::kFarm)));
    if (const auto& work = home->great_work;
        work && !work->is_finished() && !work->is_under_way && work->trials_lacking == 0)
      ideas.push_back(fmt::format("{} {}.", describe(*work), key(Verb::kQueue)));
    if (around_.site_to_build())
      ideas.push_back(
          fmt::format("Building goes faster if you help {}.", controls_.to_repeat({Verb::kBuild})));
    if (self_.pack[Good::kFood] > kFoodToSpare)
      ideas.push_back(
          fmt::format("Your harvest feeds the settlers once you store it {}.", key(Verb::kStore)));
    if (home->fields.empty() && around_.terms.has_fields)
      ideas.push_back(fmt::format("Settlers farm the fields that you mark {}.", key(Verb::kFarm)));
    if (!home->fields.empty() && home->stock[Good::kSeeds] == 0 && self_.pack[Good::kSeeds] > 3)
      ideas.push_back(
          fmt::format("The settlers are out of seeds. Store some {}.", key(Verb::kStore)));
    const auto losses =
        std::ranges::count_if(home->chronicle, [&](const play::ChronicleEntry& entry) {
          return entry.topic == play::Topic::kCropLoss && home->day - entry.day < 3 &&
                 entry.text.ends_with(sky::spaced(home->field_crop));
        });
    if (!home->fields.empty() && losses > 1)
      ideas.push_back(fmt::format(
          "The {} keep dying. Cover them, or have the settlers sow something hardier {}.",
          "fields of " + sky::spaced(home->field_crop), key(Verb::kFarm)));
    for (const play::GoalReport& goal : home->goals) {
      if (!goal.is_met && !goal.must_wait)
        ideas.push_back(fmt::format("Goal: {}.", describe(goal)));
    }
    return ideas.empty() ? "" : ideas[static_cast<std::size_t>(sky_.date.hour) % ideas.size()];
  }

  std::string bedtime() const {
    if (sky_.part_of_day != sky::PartOfDay::kNight || !around_.terms.skips) return "";
    return fmt::format("Night. Sleep {} until dawn: crops grow on, and your needs {}.",
                       key(Verb::kSleep), around_.terms.rest_drains ? "drain slowly" : "rest");
  }

  std::string invitation() const {
    if (self_.invitations.empty()) return "";
    return fmt::format("You are invited to join {} {}.", self_.invitations.front(),
                       key(Verb::kJoin));
  }

  std::string first_steps() const {
    const auto& done = self_.deeds;
    if (is_visiting() && !self_.home && self_.free_glade) {
      return fmt::format("This land is {}'s, who can invite you. A free glade lies {} {}.",
                         self_.settlement->owner, bearing(self_.position, *self_.free_glade),
                         controls_.to_go(Destination::kGlade));
    }
    if (!done[Deed::kPlanted] && self_.pack[Good::kSeeds] > 0 && !is_visiting())
      return "Crops take time, so start one now. " + sow();
    if (!done[Deed::kDrank]) return lead_to(Destination::kWater, "Water", "drink", Verb::kDrink);
    if (!done[Deed::kGathered]) {
      return around_.terms.berries_keep
                 ? lead_to(Destination::kBerries, "A berry bush", "gather", Verb::kGather)
                 : lead_to(Destination::kWood, "Deadwood", "gather", Verb::kGather);
    }
    if (!self_.home && self_.free_glade) {
      if (around_.is_in_free_glade())
        return "This glade is free: found a settlement " + key(Verb::kFound) + ".";
      return fmt::format("A free glade to settle lies {} {}.",
                         bearing(self_.position, *self_.free_glade),
                         controls_.to_go(Destination::kGlade));
    }
    if (const auto& home = around_.settlement; home && !done[Deed::kBuiltDwelling] &&
                                               home->beds < home->population &&
                                               !around_.terms.has_fields) {
      return is_home() ? "Build a dwelling " + key(Verb::kBuild) +
                             " on open meadow: it shelters you from heat and cold."
                       : way_home("Go home to build a dwelling");
    }
    if (const auto& home = around_.settlement;
        home && home->fields.empty() && !done[Deed::kSteered] && around_.terms.has_fields)
      return "Your settlers will need food. Choose a crop for their fields " + key(Verb::kFarm) +
             ".";
    if (self_.home && !done[Deed::kSteered] && !around_.terms.has_fields)
      return "Your settlers work by themselves, and do better if you steer them " +
             key(Verb::kQueue) + ".";
    return "";
  }

  std::string settlement_advice() const {
    if (!around_.settlement) return "";
    const play::SettlementReport& home = *around_.settlement;
    if (!home.spirit_cost.empty())
      return "Felling has angered the forest. Gardens " + key(Verb::kQueue) + " and time calm it.";
    if (home.stock[Good::kFood] < 3 * home.population && self_.pack[Good::kFood] > kFoodToSpare)
      return fmt::format("{} is short of food: store yours there {}.", home.name,
                         key(Verb::kStore));
    return "";
  }

  std::string ripeness() const {
    const auto crop = around_.route_to(Destination::kCrop);
    if (crop && is_ripe(around_.land.at(crop->end).value_or(Tile())))
      return lead_to(Destination::kCrop, "A ripe crop", "harvest", Verb::kHarvest);
    return "";
  }

  std::string farming() const {
    if (self_.pack[Good::kSeeds] == 0 || is_visiting()) return "";
    if (sky_.growth_mult < 0.6)
      return fmt::format("Crops barely grow in {}. Seeds will keep.",
                         sky_.weather.kind.in_sentence());
    if (sky_.growth_mult > 1)
      return fmt::format("Crops grow faster in this {}. {}", land_is_wet() ? "wet" : "weather",
                         sow());
    if (const auto* rain = next(State::kRain); rain != nullptr && !rain->kind().is_own())
      return fmt::format("Rain at {} will speed crops. {}", hour_of(*rain), sow());
    return "You have seeds. " + sow();
  }

  std::string weather() const {
    if (self_.sheltered) return "";
    if (self_.exposure.thirst_mult > 1)
      return "The heat makes you thirsty. Stay near water or shelter.";
    if (self_.exposure.hunger_mult > 1) {
      if (land_is_wet())
        return self_.home ? way_home("Too wet for a fire, and cold")
                          : "Cold, and too wet for a fire. Keep some food.";
      if (self_.pack[Good::kWood] >= around_.terms.fire_wood)
        return "The cold makes you hungry: light a fire " + key(Verb::kLightFire) + ".";
      return "Cold: a fire needs wood. " +
             lead_to(Destination::kWood, "Deadwood", "gather", Verb::kGather);
    }
    if (sky_.weather.traits().lightning)
      return "Keep off tiles marked by lightning. Shelter is safe.";
    const auto* storm = next(State::kStorm);
    if (storm == nullptr) return "";
    if (storm->kind().is_own())
      return fmt::format("{} is due at {}.", storm->kind().label(), hour_of(*storm));
    return fmt::format("A storm is due at {}. It will slow you and put out fires.",
                       hour_of(*storm));
  }

  std::string pastime() const {
    if (auto text = bedtime(); !text.empty()) return text;
    // Nothing is pressing, so the suggestions take turns by the hour.
    std::vector<std::string> ideas;
    if (self_.home && !self_.deeds[Deed::kBuiltMore]) {
      ideas.push_back(fmt::format("Build more {}, with wood {} and stone {}.", key(Verb::kBuild),
                                  controls_.to_go(Destination::kWood),
                                  controls_.to_go(Destination::kStone)));
    }
    if (const auto& home = around_.settlement) {
      if (home->beds <= home->population)
        ideas.push_back("Newcomers need spare beds: queue a dwelling " + key(Verb::kQueue) + ".");
      if (home->revel_needs.empty())
        ideas.push_back("A revel " + key(Verb::kRevel) +
                        " lifts morale, and a fine one draws a newcomer.");
    }
    if (around_.route_to(Destination::kWildPlant)) {
      ideas.push_back("Wild plants give seeds. " +
                      lead_to(Destination::kWildPlant, "One", "pick it", Verb::kHarvest));
    }
    if (around_.terms.skips) {
      ideas.push_back(
          fmt::format("To hurry the crops or the weather along, wait {}.", key(Verb::kWait)));
    }
    if (auto place = elsewhere(); !place.empty()) ideas.push_back(std::move(place));
    return ideas.empty() ? "" : ideas[static_cast<std::size_t>(sky_.date.hour) % ideas.size()];
  }

 private:
  std::string key(Verb verb) const { return controls_.to_do(verb); }
  bool is_home() const { return self_.settlement && self_.settlement->is_yours; }
  bool is_visiting() const {
    return self_.settlement && !is_home() && !self_.settlement->owner.empty();
  }
  bool land_is_wet() const { return sky_.weather.traits().wets_ground; }

  std::string sow() const {
    return is_open_meadow(around_.here()) ? "Plant here " + key(Verb::kPlant) + "."
                                          : "Plant " + key(Verb::kPlant) + " on open meadow.";
  }

  std::string way_home(std::string_view why) const {
    return fmt::format("{}: home is {} {}.", why,
                       bearing(self_.position, self_.home.value_or(TilePos())),
                       controls_.to_go(Destination::kHome));
  }

  std::string lead_to(Destination goal, std::string_view what, std::string_view deed,
                      Verb verb) const {
    const auto route = around_.route_to(goal);
    if (!route) return fmt::format("{} is not in sight; every glade has some.", what);
    const bool in_reach = !route->first_step ||
                          (goal != Destination::kWater && is_within(route->end, self_.position, 1));
    if (in_reach) return fmt::format("{} is in reach: {} {}.", what, deed, key(verb));
    return fmt::format("{} is {} {}.", what, bearing(self_.position, route->end),
                       controls_.to_go(goal));
  }

  // A hint that points to the nearest zone with different weather.
  std::string elsewhere() const {
    constexpr std::size_t kMaxConsidered = 100;
    std::string nearest;
    double least = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < std::min(watched_.shapes->size(), kMaxConsidered); ++i) {
      const ZoneShape& shape = (*watched_.shapes)[i];
      const auto zone = std::ranges::find(*watched_.zones, shape.zone_id, &ZoneWeather::zone_id);
      if (zone == watched_.zones->end() || zone->kind.name() == sky_.weather.kind.name()) continue;
      for (const auto corner : outline(shape.shape)) {
        const double east = corner.x - self_.position.x;
        const double south = corner.y - self_.position.y;
        if (std::hypot(east, south) >= least) continue;
        least = std::hypot(east, south);
        const double degrees =
            std::fmod(std::atan2(south, east) / std::numbers::pi * 180 + 450, 360);
        nearest = fmt::format("Explore: {} ({}, {}) is {:.0f} tiles {}.", zone_label(*zone),
                              sky::spaced(zone->biome_id), zone->kind.in_sentence(), least,
                              compass_point(degrees));
      }
    }
    return nearest;
  }

  std::string hour_of(const sky::Span& span) const {
    return format_hour(span.interval().start, units_);
  }

  // The next weather that is like `state`, if it begins within six hours.
  const sky::Span* next(State state) const {
    for (const auto& span : forecast_.spans) {
      const GameTime start = span.interval().start;
      const bool is_soon = start > sky_.date.time && start < sky_.date.time + 6 * kHour;
      if (is_soon && span.state() == state && forecast_.zone_id == sky_.zone_id) return &span;
    }
    return nullptr;
  }

  const Units units_;
  const Surroundings& around_;
  const play::Self& self_;
  const sky::Sky& sky_;
  const WatchedWorld& watched_;
  const sky::Forecast& forecast_;
  const Controls& controls_;
};

}  // namespace

Hint hint(const Surroundings& around, const WatchedWorld& watched, const Controls& controls,
          Units units) {
  const Adviser adviser(around, watched, controls, units);
  if (auto text = adviser.urgent(); !text.empty()) return {std::move(text), true};
  if (auto text = adviser.warning(); !text.empty()) return {std::move(text), true};
  for (const auto advice :
       {&Adviser::resting, &Adviser::invitation, &Adviser::ripeness, &Adviser::famine,
        &Adviser::first_steps, &Adviser::openings, &Adviser::goals, &Adviser::weather,
        &Adviser::settlement_advice, &Adviser::farming}) {
    if (auto text = (adviser.*advice)(); !text.empty()) return {std::move(text)};
  }
  return {adviser.pastime()};
}

const Hint& Hinter::hint(const ClientGame& game, const Controls& controls, Units units,
                         Steady::time_point now) {
  constexpr std::chrono::seconds kLifetime{2};
  const Surroundings& around = game.around();
  const std::tuple state{around.self.position, game.messages_version(), around.strikes.size(),
                         around.self.others_resting, now.time_since_epoch() / kLifetime};
  if (std::exchange(hint_for_, state) != state)
    hint_ = client::hint(around, game.watched(), controls, units);
  return hint_;
}

}  // namespace almanac::client
