#include "client/gfx/ui.hpp"

#include "client/core/hud.hpp"

namespace almanac::gfx {
namespace {

// The sign of a storm has a bolt in it.
std::size_t sign_of(const sky::Kind& kind) {
  const bool lacks_bolt = kind.look() == sky::Look::kStorm && !kind.traits().lightning;
  const auto without = kind.traits().wets_ground ? sky::Look::kHeavyRain : sky::Look::kFog;
  return static_cast<std::size_t>(lacks_bolt ? without : kind.look());
}

// Lightened, because the panels are dark.
Colour icon_tint(const sky::Kind& kind) {
  return kind.facts().colour ? mix(colour_of(kind), art::kWhite, 0.35) : art::kWhite;
}

}  // namespace

ImVec4 im(Colour colour) {
  return {static_cast<float>(colour.red), static_cast<float>(colour.green),
          static_cast<float>(colour.blue), static_cast<float>(colour.alpha)};
}

ImU32 packed(Colour colour) { return ImGui::ColorConvertFloat4ToU32(im(colour)); }

Colour colour_of(const sky::Kind& kind) { return scene::to_colour(client::swatch(kind).colour); }

ImTextureID handle_of(const scene::Texture& texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui takes OpenGL's number as a pointer
  return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(texture.id()));
}

void apply_style(double unit, bool is_for_fingers) {
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.WindowRounding = style.PopupRounding = 9;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 5;
  style.WindowPadding = {11, 9};
  style.FramePadding = is_for_fingers ? ImVec2(11, 11) : ImVec2(8, 4);
  style.ScrollbarSize = 9;
  style.ItemSpacing = {7, 5};
  style.WindowMinSize = {8, 8};
  style.ScaleAllSizes(static_cast<float>(unit));
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, Colour colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = im(colour);
  };
  paint({ImGuiCol_Text}, kText);
  paint({ImGuiCol_WindowBg}, rgb(0x151b22, 0.84));
  paint({ImGuiCol_PopupBg}, rgb(0x151b22, 0.96));
  paint({ImGuiCol_Border, ImGuiCol_Separator}, rgb(0xf2e2b4, 0.2));
  paint(
      {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_TableHeaderBg},
      rgb(0x26313c));
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_Header, ImGuiCol_ResizeGrip},
        rgb(0xffffff, 0.1));
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered,
         ImGuiCol_HeaderHovered},
        kGold.fade(0.35));
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_TabActive, ImGuiCol_HeaderActive},
        kGold.fade(0.45));
  paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, kGold.fade(0.45));
  paint({ImGuiCol_CheckMark}, kGold);
}

void Ui::flow(const std::string& label, double width) const {
  const float spacing = points(4);
  const float end = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + spacing +
                    ImGui::CalcTextSize(label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
  if (end <= (width > 0 ? ImGui::GetStyle().WindowPadding.x + points(width)
                        : ImGui::GetWindowContentRegionMax().x))
    ImGui::SameLine(0, spacing);
}

void Ui::panel(const char* id, Vec place, Vec anchor, const std::function<void()>& body,
               ImGuiWindowFlags flags) const {
  ImGui::SetNextWindowPos(im(place * unit), ImGuiCond_Always, im(anchor));
  ImGui::SetNextWindowSizeConstraints({0, 0}, im((screen() - Vec{kMargin, kMargin}) * unit));
  if (ImGui::Begin(id, nullptr,
                   flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                       ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                       ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav))
    body();
  ImGui::End();
}

void Ui::page(const char* title, Vec size, const std::function<void()>& body) const {
  const Vec room = screen() - Vec{2 * kMargin, 2 * kMargin};
  ImGui::SetNextWindowPos(im(screen() * (0.5 * unit)),
                          is_compact ? ImGuiCond_Always : ImGuiCond_Appearing, {0.5F, 0.5F});
  // What is made narrower gets as much more height.
  const double width = std::min(size.x, room.x);
  ImGui::SetNextWindowSize(points(width, std::min(size.y * size.x / std::max(width, 1.0), room.y)));
  ImGui::SetNextWindowBgAlpha(0.95F);
  bool is_open = true;
  if (ImGui::Begin(title, &is_open, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize))
    body();
  ImGui::End();
  if (!is_open) choices.menus.page = Page::kNone;
}

std::string Ui::shown(std::string_view words) const {
  return fonts.shape(text::printable_lines(words));
}

void Ui::text(std::string_view words, Colour colour) const {
  ImGui::PushStyleColor(ImGuiCol_Text, im(colour));
  constexpr double kTallestText = 160;
  const bool is_in_view = ImGui::IsRectVisible(points(kTallestText, kTallestText));
  ImGui::TextUnformatted(fonts.shape(text::printable_lines(words), is_in_view).c_str());
  ImGui::PopStyleColor();
}

void Ui::wrapped(std::string_view words, Colour colour, double width) const {
  ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + points(width) : 0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void Ui::heading(std::string_view words, Colour colour) const {
  ImGui::PushFont(fonts.heading());
  text(words, colour);
  ImGui::PopFont();
}

void Ui::tooltip(std::string_view words) const {
  if (words.empty() || !shows_tooltips ||
      !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
    return;
  // A hand would hide it in its usual place.
  if (is_touched) ImGui::SetNextWindowPos(points(screen().x / 2, 90), ImGuiCond_Always, {0.5F, 0});
  ImGui::BeginTooltip();
  wrapped(words, kText, std::min(340.0, screen().x - 40));
  ImGui::EndTooltip();
}

void Ui::label(ImDrawList& list, Vec centre, std::string_view words, Colour colour) const {
  const auto safe = shown(words);
  const Vec corner = centre - from_im(ImGui::CalcTextSize(safe.c_str())) * 0.5;
  for (const Vec offset : {Vec{1, 1}, Vec{-1, 1}, Vec{0, -1}})
    list.AddText(im(corner + offset * unit), packed(art::kBlack.fade(0.6 * colour.alpha)),
                 safe.c_str());
  list.AddText(im(corner), packed(colour), safe.c_str());
}

void Ui::icon(const sky::Kind& kind, double size) const {
  icon(Art::kWeather, sign_of(kind), size, icon_tint(kind));
}

void Ui::icon(ImDrawList& list, const sky::Kind& kind, Vec centre, double size) const {
  icon(list, Art::kWeather, sign_of(kind), centre, size, icon_tint(kind));
}

void Ui::icon(Art art, std::size_t variant, double size, Colour tint) const {
  const double height = ImGui::GetTextLineHeight();
  icon(*ImGui::GetWindowDrawList(), art, variant,
       from_im(ImGui::GetCursorScreenPos()) + Vec{size * unit, height} * 0.5, size, tint);
  ImGui::Dummy(im(Vec{size * unit, height}));
}

void Ui::icon(ImDrawList& list, Art art, std::size_t variant, Vec centre, double size,
              Colour tint) const {
  const art::Sprite& sprite = renderer.atlas().sprite(art, variant);
  const Vec extent = sprite.most - sprite.least;
  const Vec half = extent * (0.5 * size * unit / std::max(extent.x, extent.y));
  list.AddImage(handle_of(renderer.atlas_texture()), im(centre - half), im(centre + half),
                im(sprite.uv_least), im(sprite.uv_most), packed(tint));
}

void Ui::button(const client::Action& action) const {
  const char* label = action.label.c_str();
  ImGui::BeginDisabled(!action.is_possible);
  if (ImGui::Button(label))
    action.question.empty() ? choices.menus.order(game, action) : ImGui::OpenPopup(label);
  ImGui::EndDisabled();
  if (!action.detail.empty()) tooltip(action.detail);
  if (!ImGui::BeginPopup(label)) return;
  text(action.question);
  if (ImGui::Selectable("Yes")) choices.menus.order(game, action);
  ImGui::Selectable("No");
  ImGui::EndPopup();
}

void Ui::bar(double share, Colour colour, Vec size, std::string_view words) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec corner = from_im(ImGui::GetCursorScreenPos());
  const Vec extent = size * unit;
  list.AddRectFilled(im(corner), im(corner + extent), packed(art::kBlack.fade(0.4)), points(4));
  if (share > 0.005)
    list.AddRectFilled(im(corner), im(corner + Vec{extent.x * std::min(share, 1.0), extent.y}),
                       packed(colour), points(4));
  label(list, corner + extent * 0.5, words, kText);
  ImGui::Dummy(im(extent));
}

}  // namespace almanac::gfx
