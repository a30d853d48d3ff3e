#include "client/gfx/menu.hpp"

#include "client/core/settlement_text.hpp"
#include "client/gfx/actions.hpp"

namespace almanac::gfx {
namespace {

std::string line_of(const client::Action& item) {
  return item.summary.empty() ? item.label : item.label + ": " + item.summary;
}

// The whole of it can be clicked, however its lines wrap. `width` is in units.
void draw_item(const Ui& ui, const client::Action& item, double width) {
  const float padding = ui.is_touched ? ui.points(7) : 0;
  const float left = ImGui::GetCursorPosX();
  const float top = ImGui::GetCursorPosY();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  ImGui::SetCursorPosY(top + padding);
  if (!ui.is_touched) {
    ui.text(std::string(1, item.key), kGold);
    ImGui::SameLine(ui.points(30));
  }
  ImGui::BeginGroup();
  ui.wrapped(line_of(item), kText, width);
  if (!item.detail.empty()) ui.wrapped(item.detail, kFaint, width);
  ImGui::EndGroup();
  const float height = ImGui::GetItemRectSize().y + 2 * padding;
  list.ChannelsSetCurrent(0);
  ImGui::SetCursorPos({left, top});
  if (ImGui::Selectable(fmt::format("##{}", item.key).c_str(), false, 0, {0, height}))
    press(ui.game, ui.choices, item.key);
  list.ChannelsMerge();
}

}  // namespace

void draw_menu(const Ui& ui) {
  const client::Menus& menus = ui.choices.menus;
  if (menus.menu == Menu::kNone) return;
  const bool is_at_tile = menus.menu == Menu::kTile;
  const Vec screen = ui.screen();
  const Vec tile_centre = scene::centre_of(menus.menu_tile);
  Vec place = is_at_tile ? ui.renderer.camera().to_screen(tile_centre) * (1 / ui.density / ui.unit)
                         : Vec{screen.x / 2, screen.y - 90};
  Vec anchor = is_at_tile
                   ? Vec{place.x > 0.7 * screen.x ? 1.0 : 0.0, place.y > 0.6 * screen.y ? 1.0 : 0.0}
                   : Vec{0.5, 1};
  if (ui.is_compact || ui.is_touched || menus.page != Page::kNone) {
    anchor = {0.5, 0.5};
    place = screen * 0.5;
  }
  ImGui::SetNextWindowBgAlpha(0.96F);
  ImGui::SetNextWindowFocus();
  ui.panel("menu", place, anchor, [&] {
    if (!is_at_tile) ui.text(menus.title(ui.around()), kFaint);
    if (const auto tile = ui.around().land.at(menus.menu_tile);
        is_at_tile && tile && ui.is_touched) {
      describe_tile(ui, tile_centre, *tile);
      ImGui::Separator();
    }
    for (const client::Action& item : client::Actions(menus.items))
      draw_item(ui, item, screen.x - 100);
  });
}

void describe_tile(const Ui& ui, Vec at, const terrain::Tile& tile) {
  const double width = ui.screen().x - 100;
  for (const scene::Figure* figure : ui.renderer.figures().all()) {
    if ((at - (figure->foot - Vec{0, 0.45})).length() > 0.6) continue;
    ui.wrapped(figure->settler
                   ? fmt::format("{}, {}: {}", figure->name, sky::name(figure->settler->role),
                                 client::describe_doing(*figure->settler))
                   : figure->name,
               kGold, width);
  }
  ui.wrapped(text::capitalize(client::describe(tile, ui.around().terms)), kText, width);
  if (ui.around().is_marked(scene::tile_under(at)))
    ui.text("Lightning is about to strike here", kBad);
  if (tile.is_anothers) ui.text("It is another's", kFaint);
}

}  // namespace almanac::gfx
