#include "client/gfx/actions.hpp"

#include "client/core/keys.hpp"

namespace almanac::gfx {
namespace {

using client::ClientGame;
using play::Verb;
using terrain::Tile;

constexpr double kZoomStep = 1.2;

struct Item {
  char key = 0;
  std::string label;
  std::function<void()> choose;
};

std::string spoken(auto named) { return sky::spaced(sky::name(named)); }

std::vector<Item> tile_items(ClientGame& game, terrain::TilePos at) {
  const client::Surroundings& around = game.around();
  const Tile tile = around.land.at(at).value_or(Tile());
  const bool is_own = around.settlement && around.settlement->plot == plot_of(at);
  std::vector<Item> items{{0, "Walk here", [&game, at] { game.walk_to(at); }}};
  const auto there = [&](std::string label, const play::Input& input) {
    items.push_back({0, std::move(label), [&game, at, input] { game.act_at(at, input); }});
  };
  const auto order = [&](std::string label, const play::Input& input) {
    items.push_back({0, std::move(label), [&game, input] { game.act(input); }});
  };
  if (const auto verb = client::verb_for(tile)) there(text::capitalize(spoken(*verb)), {*verb});
  if (is_drinkable(tile)) there("Drink", {Verb::kDrink});
  if (is_open_meadow(tile)) there("Plant", {Verb::kPlant});
  if (tile.feature == terrain::Feature::kCampfire || is_open_meadow(tile))
    there("Light a campfire", {Verb::kLightFire});
  if (is_own && is_clearable(tile)) {
    there("Clear", {Verb::kClear});
    order("Have settlers clear it", {.verb = Verb::kMark, .target = at});
  }
  for (const auto kind : sky::kAll<terrain::Building>) {
    if (is_own && is_open_meadow(tile))
      order("Have settlers build a " + spoken(kind),
            {.verb = Verb::kQueue, .target = at, .building = kind});
  }
  for (std::size_t i = 0; i < items.size(); ++i) items[i].key = static_cast<char>('1' + i);
  return items;
}

std::vector<Item> items_of(ClientGame& game, const Choices& choices) {
  if (choices.menu == Menu::kTile) return tile_items(game, choices.menu_tile);
  std::vector<Item> items;
  const auto number = [&] { return static_cast<char>('1' + items.size()); };
  if (choices.menu == Menu::kGo) {
    for (const auto& binding : client::kGoalKeys)
      items.push_back({binding.key, text::capitalize(spoken(binding.meaning)),
                       [&game, binding] { game.walk_to(binding.meaning); }});
  } else if (choices.menu == Menu::kBuild) {
    for (const auto kind : sky::kAll<terrain::Building>) {
      items.push_back({number(),
                       fmt::format("{}: {}", text::capitalize(spoken(kind)),
                                   terrain::describe(game.around().terms.costs[kind])),
                       [&game, kind] { game.act({.verb = Verb::kBuild, .building = kind}); }});
    }
  } else if (choices.menu == Menu::kWait) {
    for (const auto& choice : client::kWaitChoices)
      items.push_back({number(), fmt::format("Wait {}", choice.label), [&game, choice] {
                         game.act({.verb = choice.verb, .text = std::string(choice.until)});
                       }});
  }
  return items;
}

void use_verb(ClientGame& game, Choices& choices, Verb verb) {
  choices.typed.clear();
  if (verb == Verb::kSay || verb == Verb::kShout) {
    choices.prompt = verb == Verb::kSay ? Prompt::kChat : Prompt::kShout;
  } else if (verb == Verb::kFound && game.around().is_in_free_glade()) {
    choices.prompt = Prompt::kNaming;
  } else if (verb == Verb::kBuild || verb == Verb::kWait) {
    choices.menu = verb == Verb::kBuild ? Menu::kBuild : Menu::kWait;
  } else {
    game.act({verb});
  }
}

}  // namespace

void draw_action_bar(const Ui& ui) {
  const client::Surroundings& around = ui.around();
  const auto verb = obvious_verb(around);
  const bool is_home = around.self.settlement && around.self.settlement->is_yours;
  std::vector<std::pair<char, std::string>> buttons{
      {'e', verb && *verb != Verb::kDrink ? text::capitalize(spoken(*verb)) : "Use"},
      {'r', "Drink"},
      {'f', "Eat"},
      {'o', "Forage"},
      {'p', "Plant"},
      {'c', "Fire"}};
  if (around.is_in_free_glade()) buttons.emplace_back('n', "Found");
  if (is_home) buttons.emplace_back('b', "Build");
  if (around.self.settlement) buttons.emplace_back('y', is_home ? "Store" : "Leave a gift");
  buttons.insert(buttons.end(),
                 {{'g', "Go to"}, {'z', "Sleep"}, {'.', "Wait"}, {'t', "Talk"}, {'m', "Map"}});
  if (around.settlement) buttons.emplace_back('S', "Settlement");
  buttons.insert(buttons.end(), {{'P', "Players"}, {'?', "Help"}});
  for (const auto& [key, label] : buttons) {
    if (key != 'e') ImGui::SameLine(0, ui.points(4));
    if (ImGui::Button(fmt::format("{}###{}", label, key).c_str())) press(ui.game, ui.choices, key);
    ui.tooltip(fmt::format("Key: {}", key));
  }
}

void draw_menu(const Ui& ui) {
  Choices& choices = ui.choices;
  if (choices.menu == Menu::kNone) return;
  const bool is_at_tile = choices.menu == Menu::kTile;
  const Vec by_tile = ui.renderer.camera().to_screen(scene::centre_of(choices.menu_tile)) *
                      (1 / ui.density / ui.unit);
  const Vec place = is_at_tile ? by_tile : Vec{ui.screen().x / 2, ui.screen().y - 90};
  const Vec anchor = is_at_tile ? Vec{place.x > 0.7 * ui.screen().x ? 1.0 : 0.0,
                                      place.y > 0.6 * ui.screen().y ? 1.0 : 0.0}
                                : Vec{0.5, 1};
  ImGui::SetNextWindowBgAlpha(0.96F);
  ImGui::SetNextWindowFocus();
  ui.panel("menu", place, anchor, [&] {
    for (const Item& item : items_of(ui.game, choices)) {
      ui.text(std::string(1, item.key), kGold);
      ImGui::SameLine(ui.points(30));
      if (ImGui::Selectable(item.label.c_str())) press(ui.game, choices, item.key);
    }
  });
}

void press(ClientGame& game, Choices& choices, char key) {
  if (choices.menu != Menu::kNone) {
    const auto items = items_of(game, choices);
    choices.menu = Menu::kNone;
    const auto chosen = std::ranges::find(items, key, &Item::key);
    if (chosen != items.end()) chosen->choose();
    return;
  }
  constexpr auto kPages = std::to_array<client::Binding<Page>>({{'?', Page::kHelp},
                                                                {'M', Page::kMessages},
                                                                {'m', Page::kWorldMap},
                                                                {'v', Page::kForecast},
                                                                {'i', Page::kPack},
                                                                {'P', Page::kPeople},
                                                                {'S', Page::kSettlement}});
  const auto character = static_cast<char32_t>(key);
  if (const auto verb = meaning_of(client::kVerbKeys, character)) use_verb(game, choices, *verb);
  if (const auto page = meaning_of(kPages, character)) choices.toggle(*page);
  if (key == 'e' || key == ' ') game.use();
  if (key == 'g') choices.menu = Menu::kGo;
  choices.units.press(character);
  if (key == '+' || key == '=') choices.zoom *= kZoomStep;
  if (key == '-') choices.zoom /= kZoomStep;
}

}  // namespace almanac::gfx
