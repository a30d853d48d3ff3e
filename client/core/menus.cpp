#include "client/core/menus.hpp"

#include "client/core/keys.hpp"
#include "shared/base/text/integer.hpp"

namespace almanac::client {
namespace {

constexpr auto kPageKeys = std::to_array<Binding<Page>>({{'?', Page::kHelp},
                                                         {'i', Page::kPack},
                                                         {'M', Page::kMessages},
                                                         {'G', Page::kPlans},
                                                         {'m', Page::kWorldMap},
                                                         {'v', Page::kForecast},
                                                         {'P', Page::kPeople},
                                                         {'S', Page::kSettlement},
                                                         {'\t', Page::kSettlement}});

}  // namespace

void Menus::press(ClientGame& game, char32_t key, Units units) {
  units_ = units;
  if (menu != Menu::kNone) return choose(game, key);
  if (const auto verb = meaning_of(kVerbKeys, key)) use_verb(game, *verb);
  if (key == kChoresKey) open(game, Menu::kChores);
  if (const auto wanted = meaning_of(kPageKeys, key)) toggle(*wanted);
  if (key == 'e' || key == ' ') game.use();
  if (key == 'g') open(game, Menu::kGo);
}

void Menus::escape(ClientGame& game) {
  if (std::exchange(prompt, std::nullopt) || std::exchange(menu, Menu::kNone) != Menu::kNone)
    return;
  if (std::exchange(page, Page::kNone) == Page::kNone) game.act({play::Verb::kWake});
}

void Menus::toggle(Page wanted) {
  page = page == wanted ? Page::kNone : wanted;
  note.forget();
}

void Menus::open_tile_menu(ClientGame& game, TilePos at) {
  menu_tile = at;
  open(game, Menu::kTile);
}

void Menus::submit(ClientGame& game, const std::string& typed) {
  const auto asked = std::exchange(prompt, {});
  if (!asked) return;
  if (!asked->amount) {
    if (!typed.empty()) game.act({.verb = asked->verb, .text = typed});
    return;
  }
  const auto digits = text::trim(typed);
  const auto amount =
      digits.empty() ? asked->amount->usual : text::parse_integer<int>(digits).value_or(0);
  if (amount < 1) {
    prompt = asked;
    prompt->question = "Type a number from 1 to 999:";
  } else if (const auto* input = std::get_if<play::Input>(&asked->amount->then)) {
    play::Input counted = *input;
    counted.count = amount;
    note.give(game, std::move(counted));
  } else {
    ChoreOrder chore = std::get<ChoreOrder>(asked->amount->then);
    chore.amount = amount;
    game.begin_chore(std::move(chore));
  }
}

void Menus::order(ClientGame& game, const Action& action) {
  constexpr std::size_t kDigits = 3;
  if (const auto* input = std::get_if<play::Input>(&action.effect)) return note.give(game, *input);
  if (const auto* opened = std::get_if<Menu>(&action.effect)) return open(game, *opened);
  if (const auto* ask = std::get_if<Action::Ask>(&action.effect))
    prompt = {{}, fmt::format("{} (Enter for {})", ask->question, ask->usual), kDigits, *ask};
  perform(game, action);
  if (std::holds_alternative<Friend>(action.effect)) page = Page::kNone;
}

void Menus::refresh(ClientGame& game, Units units) {
  units_ = units;
  // How each crop would fare, and what is left to buy, come from the server while a menu is open.
  if (menu != Menu::kGo) list_items(game.around());
  if (page != Page::kNone || menu != Menu::kNone || prompt) return;
  if (auto news = game.take_homecoming(); !news.empty()) {
    homecoming = std::move(news);
    page = Page::kHomecoming;
  }
}

std::string Menus::title(const Surroundings& around) const {
  if (menu == Menu::kTrade && around.settlement && around.settlement->trader)
    return fmt::format("{}: {} food in stock",
                       around.settlement->trader->is_here ? "Buy" : "The trader's next wares",
                       around.settlement->stock[terrain::Good::kFood]);
  constexpr auto kTitles = sky::words("", "Go to", "Build here", "Plant", "Wait", "",
                                      "Do until it is done", "Plant here and all around",
                                      "Have the settlers build", "Have the settlers sow", "");
  return std::string(kTitles.at(static_cast<std::size_t>(menu)));
}

std::string_view Menus::homecoming_title() const {
  return std::ranges::any_of(homecoming, &play::Tidings::while_away) ? "Welcome back"
                                                                     : "The great work is done";
}

void Menus::use_verb(ClientGame& game, play::Verb verb) {
  using play::Verb;
  const Surroundings& around = game.around();
  if (verb == Verb::kSay) {
    prompt = {verb, "Say:", text::kMaxLineLength};
  } else if (verb == Verb::kShout) {
    prompt = {verb, "Shout:", text::kMaxLineLength};
  } else if (verb == Verb::kFound && around.is_in_free_glade()) {
    prompt = {verb, "Name your settlement:", text::kMaxNameLength};
  } else if (verb == Verb::kPlant && around.terms.crops.size() > 1) {
    open(game, Menu::kPlant);
  } else if (verb == Verb::kBuild) {
    open(game, Menu::kBuild);
  } else if (verb == Verb::kWait) {
    open(game, Menu::kWait);
  } else if (verb == Verb::kBuy) {
    open(game, Menu::kTrade);
  } else {
    game.act({verb});
  }
}

void Menus::choose(ClientGame& game, char32_t key) {
  const Menu was = std::exchange(menu, Menu::kNone);
  const Action* found = find_action(
      items, was == Menu::kPlant && key == 'p' ? static_cast<char32_t>(last_planted_) : key);
  if (found == nullptr) return;
  const Action chosen = *found;
  if (was == Menu::kPlant) last_planted_ = chosen.key;
  if (was == Menu::kTrade) menu = was;  // one seldom buys only once
  order(game, chosen);
}

void Menus::open(ClientGame& game, Menu opened) {
  const Surroundings& around = game.around();
  const auto& home = around.settlement;
  if (opened == Menu::kTrade && !(home && home->trader))
    return game.act(
        {.verb = play::Verb::kBuy, .good = terrain::Good::kWood});  // the refusal explains
  menu = opened;
  list_items(around);
  if (opened == Menu::kPlant || opened == Menu::kPlantAround) game.act({play::Verb::kLook});
  if (opened == Menu::kTile) game.act({.verb = play::Verb::kLook, .target = menu_tile});
  if (opened == Menu::kFields && home)
    game.act({.verb = play::Verb::kLook,
              .target = home->fields.empty() ? terrain::usual_field_of(home->plot)
                                             : home->fields.front()});
}

void Menus::list_items(const Surroundings& around) {
  switch (menu) {
    case Menu::kNone:
      return;
    case Menu::kGo:
      items = destinations(around);
      return;
    case Menu::kBuild:
    case Menu::kQueue:
      items =
          things_to_build(around, menu == Menu::kBuild ? play::Verb::kBuild : play::Verb::kQueue);
      return;
    case Menu::kPlant:
    case Menu::kPlantAround:
    case Menu::kFields:
      items = things_to_plant(around, units_, menu);
      return;
    case Menu::kWait:
      items = ways_to_wait();
      return;
    case Menu::kTile:
      items = actions_on_tile(around, menu_tile, units_);
      return;
    case Menu::kChores:
      items = chores(around);
      return;
    case Menu::kTrade:
      items = things_to_buy(around);
      return;
  }
}

}  // namespace almanac::client
