#include "client/core/actions.hpp"

#include "client/core/keys.hpp"
#include "client/core/plans.hpp"
#include "client/core/settlement_text.hpp"
#include "shared/base/text/integer.hpp"

namespace almanac::client {
namespace {

using play::Input;
using play::Verb;

// 1 to 9, and then letters.
char next_key(const Actions& actions) {
  const std::size_t index = actions.size();
  return static_cast<char>(index < 9 ? '1' + index : 'a' + index - 9);
}

bool has_site(const play::SettlementReport& home, terrain::Building kind) {
  return std::ranges::count(home.buildings, kind, &play::PlacedBuilding::kind) > 0;
}

void add_orders_on_tile(const Surroundings& around, TilePos at, const Tile& tile,
                        Actions& actions) {
  const auto order = [&](std::string label, Input input) {
    input.target = at;
    actions.push_back({next_key(actions), std::move(label), std::move(input)});
  };
  if (std::ranges::count(around.settlement->fields, at) > 0) {
    order("Leave it fallow", {Verb::kFallow});
  } else if (is_open_meadow(tile) && around.terms.has_fields) {
    order("Have settlers farm it", {Verb::kFarm});
  }
  if (is_clearable(tile)) order("Have settlers clear it", {Verb::kMark});
  for (const auto kind : buildings_of(around.terms)) {
    if (is_open_meadow(tile) && !around.settlement->locked[kind] &&
        (!facts_of(kind).has_stages || !has_site(*around.settlement, kind)))
      order("Have settlers build a " + sky::spoken(kind), {.verb = Verb::kQueue, .building = kind});
  }
}

}  // namespace

const Action* find_action(const Actions& actions, char32_t key) {
  const auto found = std::ranges::find_if(
      actions, [&](const Action& each) { return static_cast<char32_t>(each.key) == key; });
  return found == actions.end() ? nullptr : &*found;
}

void perform(ClientGame& game, const Action& action) {
  std::visit(
      [&]<class Effect>(const Effect& effect) {
        if constexpr (std::is_same_v<Effect, Input>) {
          game.act(effect);
        } else if constexpr (std::is_same_v<Effect, Action::AtTile>) {
          game.act_at(effect.tile, effect.input);
        } else if constexpr (std::is_same_v<Effect, Action::Mute>) {
          game.mute(effect.name, effect.is_muted);
        } else if constexpr (std::is_same_v<Effect, ChoreOrder>) {
          game.begin_chore(effect);
        } else if constexpr (!std::is_same_v<Effect, Action::Ask> &&
                             !std::is_same_v<Effect, Menu>) {
          game.walk_to(effect);
        }
      },
      action.effect);
}

Actions destinations(const Surroundings& around) {
  Actions actions;
  for (const auto& [key, destination] : kDestinationKeys) {
    const auto route = around.route_to(destination);
    actions.push_back({key, text::capitalize(sky::spoken(destination)), destination,
                       route ? bearing(around.self.position, route->end) : "none known"});
  }
  return actions;
}

Actions things_to_build(const Surroundings& around, Verb verb) {
  Actions actions;
  for (const auto kind : buildings_of(around.terms)) {
    actions.push_back({next_key(actions), text::capitalize(sky::spoken(kind)),
                       Input{.verb = verb, .building = kind}, describe(kind, around)});
  }
  return actions;
}

Actions things_to_plant(const Surroundings& around, Units units, Menu menu) {
  Actions actions;
  for (const terrain::CropKind& kind : around.terms.crops) {
    actions.push_back(
        {next_key(actions), text::capitalize(kind.id),
         Input{.verb = menu == Menu::kFields ? Verb::kFarm : Verb::kPlant, .crop = kind.id},
         outlook_of(kind, around, units), describe(kind, units)});
    if (menu == Menu::kPlantAround)
      actions.back().effect = ChoreOrder{.verb = Verb::kPlant, .crop = kind.id};
  }
  return actions;
}

Actions chores(const Surroundings& around) {
  using terrain::Good;
  const auto gather = [&](char key, Good good) {
    const auto [wanted, why] = wanted_in_stock(around, good);
    return Action{
        key, "Gather " + sky::spoken(good),
        Action::Ask{fmt::format("How much {}?", sky::spoken(good)),
                    wanted > 0 ? std::min(wanted, kMostToGather) : 30, ChoreOrder{.good = good}},
        why};
  };
  Actions actions{{'p', "Plant here and all around", Menu::kPlantAround},
                  {'h', "Harvest what is ripe", ChoreOrder{Verb::kHarvest}},
                  {'c', "Cover threatened crops", ChoreOrder{Verb::kCover}},
                  {'w', "Water dry crops", ChoreOrder{Verb::kWater}},
                  gather('d', Good::kWood),
                  gather('s', Good::kStone)};
  if (around.terms.berries_keep) actions.push_back(gather('f', Good::kFood));
  if (around.settlement) actions.push_back({'b', "Help the builders", ChoreOrder{Verb::kBuild}});
  if (around.is_time_to_brace())
    actions.push_back({'B', "Brace what is threatened", ChoreOrder{Verb::kBrace}});
  return actions;
}

Actions things_to_buy(const Surroundings& around) {
  Actions actions;
  if (!around.settlement || !around.settlement->trader) return actions;
  for (const play::WareReport& ware : around.settlement->trader->wares) {
    const auto [wanted, why] = wanted_in_stock(around, ware.good);
    actions.push_back(
        {next_key(actions), text::capitalize(describe(ware)),
         Input{.verb = Verb::kBuy, .good = ware.good},
         fmt::format("{} left{}", text::count_of(ware.lots, "lot"), wanted > 0 ? "; " + why : "")});
  }
  return actions;
}

Action gift(const Surroundings& around, const std::string& taker, terrain::Good good) {
  return {.effect = Action::Ask{fmt::format("Amount of {} to give, of your {}?", sky::spoken(good),
                                            around.self.pack[good]),
                                1, Input{.verb = Verb::kGive, .text = taker, .good = good}}};
}

Actions ways_to_wait() {
  const auto until = [](const char* text) { return Input{.verb = Verb::kWait, .text = text}; };
  return {{'1', "For an hour", until("1h")},
          {'2', "For the weather to turn", Input{Verb::kWaitForWeather}},
          {'3', "Until dawn", until("dawn")},
          {'4', "Until noon", until("noon")},
          {'5', "Until dusk", until("dusk")},
          {'6', "Until the next warning", until("warning")}};
}

Actions actions_on_tile(const Surroundings& around, TilePos at, Units units) {
  const Tile tile = around.land.at(at).value_or(Tile());
  const bool is_own = around.settlement && around.settlement->plot == plot_of(at);
  Actions actions{{'1', "Walk here", at}};
  const auto there = [&](std::string label, Input input) {
    actions.push_back({next_key(actions), std::move(label), Action::AtTile{at, std::move(input)}});
  };
  if (const auto verb = verb_for(tile)) there(text::capitalize(sky::spoken(*verb)), {*verb});
  if (gives_water(tile)) there("Drink", {Verb::kDrink});
  for (const terrain::CropKind& kind : around.terms.crops) {
    if (!is_open_meadow(tile) && !is_dead(tile)) break;
    there("Plant " + kind.id, {.verb = Verb::kPlant, .crop = kind.id});
    actions.back().summary = outlook_of(kind, around, units);
  }
  if (around.can_be_tended(tile)) there("Cover", {Verb::kCover});
  if (around.needs_bracing(at)) there("Brace", {Verb::kBrace});
  if (tile.feature == terrain::Feature::kCampfire || is_open_meadow(tile))
    there("Light a campfire", {Verb::kLightFire});
  if (is_own && is_clearable(tile)) there("Clear", {Verb::kClear});
  if (is_own) add_orders_on_tile(around, at, tile, actions);
  return actions;
}

Actions settlement_orders(const Surroundings& around) {
  const play::SettlementReport& report = *around.settlement;
  Actions orders;
  const auto order = [&](char key, std::string label, Input input, bool is_possible,
                         std::string detail) {
    const bool is_farming = input.verb == Verb::kFarm || input.verb == Verb::kFallow;
    orders.push_back({.key = key,
                      .label = std::move(label),
                      .effect = std::move(input),
                      .detail = std::move(detail),
                      .is_shown = !is_farming || around.terms.has_fields,
                      .is_possible = is_possible});
  };
  for (const auto kind : buildings_of(around.terms)) {
    order(next_key(orders), "+ " + sky::spoken(kind), {.verb = Verb::kQueue, .building = kind},
          !report.locked[kind], fmt::format("Queue one: {}.", describe(kind, around)));
  }
  order('u', "Undo", {Verb::kUnqueue}, !report.queue.empty(),
        "Take the last order out of the queue.");
  orders.push_back(
      {.key = 'f',
       .label = "Fields",
       .effect = Menu::kFields,
       .detail =
           "Choose what the settlers sow. They water and harvest it, but only you can cover it.",
       .is_shown = around.terms.has_fields});
  order('+', "+ 3 fields", {.verb = Verb::kFarm, .count = 3}, true, "Mark three more.");
  orders.push_back({.key = 'p', .effect = Menu::kFields, .is_shown = false});
  orders.push_back({.key = 'b', .effect = Menu::kQueue, .is_shown = false});
  orders.push_back({.key = '$',
                    .label = "Trade",
                    .effect = Menu::kTrade,
                    .is_shown = report.trader.has_value()});
  order('F', "Fallow", {Verb::kFallow}, !report.fields.empty(), "Stop farming every field.");
  order('x', "Clear forest", {Verb::kMark}, true,
        "Mark the nearest young forest. It gives wood, and angers the forest.");
  order('X', "Spare it", {Verb::kUnmark}, !report.clearings.empty(), "Unmark all of it.");
  order('v', "Hold a revel", {Verb::kRevel}, report.revel_needs.empty(),
        report.revel_needs.empty() ? "It lifts morale, and a fine one draws a newcomer."
                                   : fmt::format("It needs {}.", report.revel_needs));
  return orders;
}

Actions actions_on_person(const ClientGame& game, const Person& person) {
  const bool is_muted = game.has_muted(person.name);
  const bool leads = is_founder(game.around());
  const bool is_invited = person.standing == Standing::kInvited;
  return {{.key = 'g',
           .label = "Go to",
           .effect = Friend{person.name},
           .is_possible = person.position.has_value()},
          {'m', is_muted ? "Unmute" : "Mute", Action::Mute{person.name, !is_muted}},
          {.key = 'i',
           .label = "Invite",
           .effect = Input{.verb = Verb::kInvite, .text = person.name},
           .is_shown = leads && person.standing == Standing::kNone},
          {.key = 'x',
           .label = is_invited ? "Withdraw" : "Expel",
           .effect = Input{.verb = Verb::kExpel, .text = person.name},
           .question = (is_invited ? "Withdraw the invitation to " : "Expel ") + person.name + "?",
           .is_shown = leads && person.standing != Standing::kNone},
          {.key = 'H',
           .label = "Hand over",
           .effect = Input{.verb = Verb::kHandOver, .text = person.name},
           .question = fmt::format("Hand the settlement over to {}?", person.name),
           .is_shown = leads && person.standing == Standing::kMember}};
}

Actions membership_actions(const Surroundings& around) {
  Actions actions;
  for (const std::string& name : around.self.invitations) {
    actions.push_back({'J', "Join", Input{.verb = Verb::kJoin, .text = name}, name});
    actions.push_back({'L', "Decline", Input{.verb = Verb::kLeave, .text = name}, name});
  }
  actions.push_back({.key = 'J', .effect = Input{Verb::kJoin}, .is_shown = false});
  if (const auto& home = around.settlement) {
    actions.push_back({.key = 'L',
                       .label = "Leave",
                       .effect = Input{.verb = Verb::kLeave, .text = home->name},
                       .summary = home->name,
                       .question = fmt::format("Leave {}?", home->name),
                       .is_shown = !is_founder(around)});
  }
  return actions;
}

}  // namespace almanac::client
