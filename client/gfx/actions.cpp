#include "client/gfx/actions.hpp"

namespace almanac::gfx {
namespace {

using client::ClientGame;
using play::Verb;
using terrain::Tile;

constexpr double kZoomStep = 1.2;

}  // namespace

void draw_action_bar(const Ui& ui) {
  const client::Surroundings& around = ui.around();
  const auto verb = obvious_verb(around);
  const bool is_home = around.self.settlement && around.self.settlement->is_yours;
  std::vector<std::pair<char, std::string>> buttons{
      {'e', verb && *verb != Verb::kDrink ? text::capitalize(sky::spoken(*verb)) : "Use"},
      {'r', "Drink"},
      {'f', "Eat"},
      {'o', "Forage"},
      {'p', "Plant"},
      {'c', "Fire"}};
  if (around.can_reach([&](const Tile& tile) { return around.can_be_tended(tile); }))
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
  if (choices.menus.menu == Menu::kNone) return;
  const bool is_at_tile = choices.menus.menu == Menu::kTile;
  const Vec by_tile = ui.renderer.camera().to_screen(scene::centre_of(choices.menus.menu_tile)) *
                      (1 / ui.density / ui.unit);
  const Vec place = is_at_tile ? by_tile : Vec{ui.screen().x / 2, ui.screen().y - 90};
  const Vec anchor = is_at_tile ? Vec{place.x > 0.7 * ui.screen().x ? 1.0 : 0.0,
                                      place.y > 0.6 * ui.screen().y ? 1.0 : 0.0}
                                : Vec{0.5, 1};
  ImGui::SetNextWindowBgAlpha(0.96F);
  ImGui::SetNextWindowFocus();
  ui.panel("menu", place, anchor, [&] {
    if (!is_at_tile) ui.text(choices.menus.title(), kFaint);
    for (const client::Action& item : client::Actions(choices.menus.items)) {
      ui.text(std::string(1, item.key), kGold);
      ImGui::SameLine(ui.points(30));
      const auto line = item.summary.empty() ? item.label : item.label + ": " + item.summary;
      if (ImGui::Selectable(fmt::format("{}##{}", ui.shown(line), item.key).c_str()))
        press(ui.game, choices, item.key);
      if (item.detail.empty()) continue;
      ImGui::SetCursorPosX(ui.points(30));
      ui.text(item.detail, kFaint);
    }
  });
}

void press(ClientGame& game, Choices& choices, char key) {
  const auto character = static_cast<char32_t>(key);
  const bool was_in_menu = choices.menus.menu != Menu::kNone;
  choices.typed.clear();
  choices.menus.press(game, character, choices.units);
  if (was_in_menu) return;
  choices.units.press(character);
  if (key == '+' || key == '=') choices.zoom *= kZoomStep;
  if (key == '-') choices.zoom /= kZoomStep;
}

}  // namespace almanac::gfx
