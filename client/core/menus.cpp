#include "client/core/menus.hpp"

#include "client/core/keys.hpp"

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
  if (menu != Menu::kNone) return choose(game, key);
  if (const auto verb = meaning_of(kVerbKeys, key)) use_verb(game, *verb, units);
  if (const auto wanted = meaning_of(kPageKeys, key)) toggle(*wanted);
  if (key == 'e' || key == ' ') game.use();
  if (key == 'g') open(Menu::kGo, destinations(game.around()));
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

void Menus::open_tile_menu(const ClientGame& game, TilePos at) {
  menu_tile = at;
  open(Menu::kTile, actions_on_tile(game.around(), at));
}

void Menus::submit(ClientGame& game, const std::string& typed) {
  if (prompt && !typed.empty()) game.act({.verb = prompt->verb, .text = typed});
  prompt.reset();
}

void Menus::order(ClientGame& game, const Action& action) {
  if (const auto* input = std::get_if<play::Input>(&action.effect)) return note.give(game, *input);
  perform(game, action);
  if (std::holds_alternative<Friend>(action.effect)) page = Page::kNone;
}

void Menus::refresh(ClientGame& game, Units units) {
  // How each crop would fare comes from the server after the menu has opened.
  if (menu == Menu::kPlant) items = things_to_plant(game.around(), units);
  if (page != Page::kNone || menu != Menu::kNone || prompt) return;
  if (auto news = game.take_homecoming(); !news.empty()) {
    homecoming = std::move(news);
    page = Page::kHomecoming;
  }
}

std::string_view Menus::title() const {
  constexpr auto kTitles =
      sky::words("", "Go to", "Build", "Plant (p again for the last kind)", "Wait", "");
  return kTitles.at(static_cast<std::size_t>(menu));
}

void Menus::use_verb(ClientGame& game, play::Verb verb, Units units) {
  using play::Verb;
  const Surroundings& around = game.around();
  if (verb == Verb::kSay) {
    prompt = {verb, "Say:", text::kMaxLineLength};
  } else if (verb == Verb::kShout) {
    prompt = {verb, "Shout:", text::kMaxLineLength};
  } else if (verb == Verb::kFound && around.is_in_free_glade()) {
    prompt = {verb, "Name your settlement:", text::kMaxNameLength};
  } else if (verb == Verb::kPlant && around.terms.crops.size() > 1) {
    open(Menu::kPlant, things_to_plant(around, units));
    game.act({Verb::kLook});
  } else if (verb == Verb::kBuild) {
    open(Menu::kBuild, things_to_build(around));
  } else if (verb == Verb::kWait) {
    open(Menu::kWait, ways_to_wait());
  } else {
    game.act({verb});
  }
}

void Menus::choose(ClientGame& game, char32_t key) {
  const bool plants = std::exchange(menu, Menu::kNone) == Menu::kPlant;
  const Action* chosen =
      find_action(items, plants && key == 'p' ? static_cast<char32_t>(last_planted_) : key);
  if (chosen == nullptr) return;
  if (plants) last_planted_ = chosen->key;
  perform(game, *chosen);
}

void Menus::open(Menu opened, Actions actions) {
  menu = opened;
  items = std::move(actions);
}

}  // namespace almanac::client
