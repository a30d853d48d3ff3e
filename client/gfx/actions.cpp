#include "client/gfx/actions.hpp"

#include "client/core/keys.hpp"
#include "client/core/plans.hpp"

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
  std::string detail;
};

std::string spoken(auto named) { return sky::spaced(sky::name(named)); }

// 1 to 9, and then letters.
char key_of_item(std::size_t index) {
  return static_cast<char>(index < 9 ? '1' + index : 'a' + index - 9);
}

void add_building_orders(ClientGame& game, terrain::TilePos at, std::vector<Item>& items) {
  for (const auto kind : client::buildings_of(game.around().terms)) {
    if (game.around().settlement->locked[kind]) continue;
    const play::Input input{.verb = Verb::kQueue, .target = at, .building = kind};
    items.push_back(
        {0, "Have settlers build a " + spoken(kind), [&game, input] { game.act(input); }});
  }
}

std::vector<Item> tile_items(ClientGame& game, terrain::TilePos at) {
  const client::Surroundings& around = game.around();
  const Tile tile = around.land.at(at).value_or(Tile());
  const bool is_own = around.settlement && around.settlement->plot == plot_of(at);
  const bool is_own_meadow = is_own && is_open_meadow(tile);
  std::vector<Item> items{{0, "Walk here", [&game, at] { game.walk_to(at); }}};
  const auto there = [&](std::string label, const play::Input& input) {
    items.push_back({0, std::move(label), [&game, at, input] { game.act_at(at, input); }});
  };
  const auto order = [&](std::string label, const play::Input& input) {
    items.push_back({0, std::move(label), [&game, input] { game.act(input); }});
  };
  if (const auto verb = client::verb_for(tile)) there(text::capitalize(spoken(*verb)), {*verb});
  if (is_drinkable(tile)) there("Drink", {Verb::kDrink});
  if (is_open_meadow(tile) && around.terms.crops.empty()) there("Plant", {Verb::kPlant});
  if (is_open_meadow(tile) || is_dead(tile)) {
    for (const terrain::CropKind& kind : around.terms.crops)
      there("Plant " + kind.id, {.verb = Verb::kPlant, .crop = kind.id});
  }
  if (tile.crop > 0 && !is_dead(tile)) there("Cover", {Verb::kCover});
  if (is_own && around.is_time_to_brace() && needs_bracing(tile)) there("Brace", {Verb::kBrace});
  if (is_own && std::ranges::count(around.settlement->fields, at) > 0) {
    order("Leave it fallow", {.verb = Verb::kFallow, .target = at});
  } else if (is_own_meadow && around.terms.has_fields) {
    order("Have settlers farm it", {.verb = Verb::kFarm, .target = at});
  }
  if (tile.feature == terrain::Feature::kCampfire || is_open_meadow(tile))
    there("Light a campfire", {Verb::kLightFire});
  if (is_own && is_clearable(tile)) {
    there("Clear", {Verb::kClear});
    order("Have settlers clear it", {.verb = Verb::kMark, .target = at});
  }
  if (is_own_meadow) add_building_orders(game, at, items);
  for (std::size_t i = 0; i < items.size(); ++i) items[i].key = key_of_item(i);
  return items;
}

std::vector<Item> items_of(ClientGame& game, const Choices& choices) {
  if (choices.menu == Menu::kTile) return tile_items(game, choices.menu_tile);
  std::vector<Item> items;
  const auto number = [&] { return key_of_item(items.size()); };
  if (choices.menu == Menu::kGo) {
    for (const auto& binding : client::kGoalKeys)
      items.push_back({binding.key, text::capitalize(spoken(binding.meaning)),
                       [&game, binding] { game.walk_to(binding.meaning); }});
  } else if (choices.menu == Menu::kBuild) {
    for (const auto kind : client::buildings_of(game.around().terms)) {
      items.push_back({number(),
                       fmt::format("{}: {}", text::capitalize(spoken(kind)),
                                   client::describe(kind, game.around())),
                       [&game, kind] { game.act({.verb = Verb::kBuild, .building = kind}); }});
    }
  } else if (choices.menu == Menu::kPlant) {
    for (const terrain::CropKind& kind : game.around().terms.crops) {
      items.push_back({number(),
                       fmt::format("{}: {}", text::capitalize(kind.id),
                                   outlook_of(kind, game.around(), choices.units)),
                       [&game, id = kind.id] { game.act({.verb = Verb::kPlant, .crop = id}); },
                       client::describe(kind, choices.units)});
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
  } else if (verb == Verb::kPlant && !game.around().terms.crops.empty()) {
    choices.menu = Menu::kPlant;
    game.act({Verb::kLook});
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
  if (around.can_reach([](const Tile& tile) { return tile.crop > 0 && !is_dead(tile); }))
    buttons.insert(buttons.end(), {{'C', "Cover"}, {'W', "Water"}});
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
      if (ImGui::Selectable(fmt::format("{}##{}", ui.shown(item.label), item.key).c_str()))
        press(ui.game, choices, item.key);
      if (item.detail.empty()) continue;
      ImGui::SetCursorPosX(ui.points(30));
      ui.text(item.detail, kFaint);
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
                                                                {'G', Page::kPlans},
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
