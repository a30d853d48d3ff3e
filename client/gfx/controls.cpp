#include "client/gfx/controls.hpp"

#include "client/core/keys.hpp"
#include "client/gfx/actions.hpp"
#include "client/gfx/menu.hpp"

namespace almanac::gfx {
namespace {

using terrain::Direction;

// On a layout of another script, a letter key counts as the Latin letter in its place.
SDL_Keycode latin_key(const SDL_Keysym& key) {
  const bool is_letter_key = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  const bool is_other_script = key.sym > SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
  return is_letter_key && is_other_script
             ? SDLK_a + (static_cast<int>(key.scancode) - SDL_SCANCODE_A)
             : key.sym;
}

std::optional<Direction> direction_of(SDL_Keycode key) {
  constexpr std::array kArrows{SDLK_UP, SDLK_RIGHT, SDLK_DOWN, SDLK_LEFT};
  const auto arrow = std::ranges::find(kArrows, key);
  return arrow != kArrows.end() ? static_cast<Direction>(arrow - kArrows.begin())
                                : meaning_of(client::kWalkKeys, static_cast<char32_t>(key));
}

}  // namespace

void Controls::handle(const SDL_Event& event, client::ClientGame& game, Choices& choices) {
  const bool is_typing = choices.menus.prompt || ImGui::GetIO().WantTextInput;
  if (event.type == SDL_KEYUP) {
    if (const auto direction = direction_of(latin_key(event.key.keysym)))
      std::erase(held_, *direction);
  } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) {
    // A text field of the operator's panel takes this key for itself.
    if (!is_typing || choices.menus.prompt) choices.menus.escape(game);
  } else if (is_typing) {
    held_.clear();
  } else if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
    press_key(event.key.keysym, game, choices);
  } else if (event.type == SDL_TEXTINPUT && event.text.text[1] == '\0') {
    press(game, choices, event.text.text[0]);
  } else if (event.type == SDL_TEXTINPUT && last_letter_) {
    press(game, choices, *last_letter_);
  } else if (event.type == SDL_MOUSEWHEEL && !ImGui::GetIO().WantCaptureMouse) {
    choices.zoom *= std::pow(1.15, std::clamp(event.wheel.y, -5, 5));
  }
}

void Controls::press_key(const SDL_Keysym& key, client::ClientGame& game, Choices& choices) {
  const SDL_Keycode latin = latin_key(key);
  const auto letter = static_cast<char>((key.mod & KMOD_SHIFT) != 0 ? latin - 'a' + 'A' : latin);
  last_letter_ = latin >= SDLK_a && latin <= SDLK_z ? std::optional(letter) : std::nullopt;
  const auto direction = direction_of(latin);
  if (direction && choices.menus.menu == Menu::kNone && (key.mod & (KMOD_SHIFT | KMOD_CTRL)) == 0) {
    std::erase(held_, *direction);
    held_.push_back(*direction);
    game.walk(*direction, 1);
  }
  if (key.sym == SDLK_TAB) choices.menus.toggle(Page::kSettlement);
  if (key.sym == SDLK_RETURN) press(game, choices, 't');
  if (key.sym == SDLK_F1) choices.menus.toggle(Page::kHelp);
  if (key.sym == SDLK_F2) choices.shows_operator = !choices.shows_operator;
  if (key.sym == SDLK_F3) choices.shows_interface = !choices.shows_interface;
  if (key.sym == SDLK_F4) choices.is_muted = !choices.is_muted;
}

void Controls::keep_walking(client::ClientGame& game, client::Steady::time_point now) const {
  // A step that is blocked is not tried again, or its refusals would fill the messages.
  if (held_.empty() || !game.is_ready_to_step(now)) return;
  const client::Surroundings& around = game.around();
  const auto ahead = around.land.at(toward(around.self.position, held_.back()));
  if (ahead && step_time(*ahead, around.self.gait)) game.walk(held_.back(), 1);
}

std::optional<terrain::TilePos> Controls::point(const Ui& ui) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid() ||
      (!ui.is_touched && SDL_GetMouseFocus() == nullptr))
    return std::nullopt;
  const Vec at = ui.renderer.camera().to_land(from_im(io.MousePos) * ui.density);
  const auto position = scene::tile_under(at);
  const auto tile = ui.around().land.at(position);
  Choices& choices = ui.choices;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      std::exchange(choices.menus.menu, Menu::kNone) == Menu::kNone) {
    const auto verb = clicked_verb(ui.around(), position);
    verb ? ui.game.act_at(position, {*verb}) : ui.game.walk_to(position);
  }
  if (!tile) return std::nullopt;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Right))
    choices.menus.open_tile_menu(ui.game, position);
  if (choices.menus.menu == Menu::kNone && choices.shows_interface && !ui.is_touched) {
    ImGui::BeginTooltip();
    describe_tile(ui, at, *tile);
    if (const auto verb = clicked_verb(ui.around(), position))
      ui.text(fmt::format("Click to {}", sky::name(*verb)), kFaint);
    ImGui::EndTooltip();
  }
  return position;
}

}  // namespace almanac::gfx
