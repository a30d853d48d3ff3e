#include "client/gfx/actions.hpp"

#include "client/core/keys.hpp"

namespace almanac::gfx {
namespace {

using client::ClientGame;
using play::Verb;
using terrain::Tile;

constexpr double kZoomStep = 1.2;

// Where a button is: on the bar, there unless room is short, or in the bar's More menu.
enum class Shelf { kBar, kRoomyBar, kMore };

struct Button {
  char key;
  std::string_view label;
  Shelf shelf = Shelf::kBar;
};

// Another button, for new buildings, is already called Build.
std::string label_of_use(Verb verb) {
  return verb == Verb::kBuild ? "Work" : text::capitalize(sky::spoken(verb));
}

constexpr char kEscape = 27;
constexpr auto kButtons = std::to_array<Button>({{'e', "Use"},
                                                 {'r', "Drink"},
                                                 {'f', "Eat"},
                                                 {'o', "Forage"},
                                                 {'p', "Plant"},
                                                 {'c', "Fire"},
                                                 {'C', "Cover"},
                                                 {'W', "Water"},
                                                 {'B', "Brace"},
                                                 {'n', "Found"},
                                                 {'b', "Build"},
                                                 {'y', "Store"},
                                                 {'$', "Trade"},
                                                 {client::kChoresKey, "Chores"},
                                                 {'g', "Go to"},
                                                 {'z', "Sleep", Shelf::kRoomyBar},
                                                 {'.', "Wait", Shelf::kRoomyBar},
                                                 {kEscape, "Get up"},
                                                 {'t', "Talk"},
                                                 {'T', "Shout", Shelf::kMore},
                                                 {'m', "Map", Shelf::kRoomyBar},
                                                 {'S', "Settlement", Shelf::kRoomyBar},
                                                 {'P', "Players", Shelf::kRoomyBar},
                                                 {'v', "Forecast", Shelf::kMore},
                                                 {'i', "Pack", Shelf::kMore},
                                                 {'G', "Warnings and goals", Shelf::kMore},
                                                 {'M', "Messages", Shelf::kMore},
                                                 {'?', "Help", Shelf::kRoomyBar}});

bool is_on_bar(const Button& button, bool is_compact) {
  return button.shelf == Shelf::kBar || (button.shelf == Shelf::kRoomyBar && !is_compact);
}

// Empty where the button is of no use.
std::string label_of(const Button& button, const client::Surroundings& around) {
  const bool is_home = around.self.settlement && around.self.settlement->is_yours;
  const auto only_if = [&](bool is_of_use) { return std::string(is_of_use ? button.label : ""); };
  switch (button.key) {
    case 'e': {
      const auto verb = obvious_verb(around);
      return verb && *verb != Verb::kDrink ? label_of_use(*verb) : only_if(true);
    }
    case 'C':
    case 'W':
      return only_if(
          around.can_reach([&](const Tile& tile) { return around.can_be_tended(tile); }));
    case 'B':
      return only_if(is_home && around.is_time_to_brace());
    case '$':
      return only_if(around.settlement && around.settlement->trader &&
                     around.settlement->trader->is_here);
    case 'n':
      return only_if(around.is_in_free_glade());
    case 'b':
      return only_if(is_home);
    case 'y':
      return around.self.settlement && !is_home ? "Leave a gift" : only_if(is_home);
    case 'S':
      return only_if(around.settlement.has_value());
    case kEscape:
      return only_if(around.self.rest != play::Rest::kAwake);
    default:
      return only_if(true);
  }
}

// True if one was pressed.
bool draw_buttons(const Ui& ui, bool of_bar, double width) {
  bool is_pressed = false;
  bool is_first = true;
  for (const Button& button : kButtons) {
    const auto label = label_of(button, ui.around());
    if (label.empty() || is_on_bar(button, ui.is_compact) != of_bar) continue;
    if (!std::exchange(is_first, false)) ui.flow(label, width);
    if (ImGui::Button(fmt::format("{}###{}", label, button.key).c_str())) {
      is_pressed = true;
      ui.choices.menus.menu = Menu::kNone;  // or the key would choose from it
      button.key == kEscape ? ui.game.act({Verb::kWake}) : press(ui.game, ui.choices, button.key);
    }
    if (!ui.is_touched)
      ui.tooltip(button.key == kEscape ? "Key: Escape" : fmt::format("Key: {}", button.key));
  }
  return is_pressed;
}

client::Controls button_controls(bool is_compact) {
  return {.to_do =
              [=](Verb verb) {
                const char key = client::key_for(verb);
                const auto button = std::ranges::find(kButtons, key, &Button::key);
                if (key == 'e' || button == kButtons.end())
                  return fmt::format("[{}]", label_of_use(verb));
                return fmt::format("[{}{}]", is_on_bar(*button, is_compact) ? "" : "More > ",
                                   button->label);
              },
          .to_go =
              [](client::Destination destination) {
                return fmt::format("[Go to > {}]", text::capitalize(sky::spoken(destination)));
              },
          .to_repeat = [](const client::ChoreOrder&) { return std::string("[Chores]"); }};
}

}  // namespace

void draw_action_bar(const Ui& ui, double width) {
  draw_buttons(ui, true, width);
  ui.flow("More", width);
  if (ImGui::Button("More")) {
    ui.choices.menus.menu = Menu::kNone;
    ImGui::OpenPopup("more");
  }
  const float above = ImGui::GetWindowPos().y - ui.points(4);
  ImGui::SetNextWindowPos({ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), above},
                          ImGuiCond_Always, {1, 1});
  if (!ImGui::BeginPopup("more")) return;
  if (draw_buttons(ui, false, std::min(width, 400.0))) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

const client::Controls& controls_of(const Ui& ui) {
  static const client::Controls kCompact = button_controls(true);
  static const client::Controls kRoomy = button_controls(false);
  if (!ui.is_touched) return client::key_controls();
  return ui.is_compact ? kCompact : kRoomy;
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
