#include "client/gfx/hud.hpp"

#include "client/core/hud.hpp"
#include "client/core/plans.hpp"
#include "client/core/settlement_text.hpp"
#include "client/gfx/actions.hpp"
#include "client/gfx/menu.hpp"
#include "client/gfx/pages.hpp"
#include "client/gfx/sky_panels.hpp"

namespace almanac::gfx {
namespace {

constexpr double kMessageWidth = 380;
constexpr double kMessageSeconds = 20;

double side_width(const Ui& ui) { return ui.is_compact ? 120 : 196; }

void draw_plan_lines(const Ui& ui, const std::vector<client::PlanLine>& lines, double width) {
  using Tone = client::PlanLine::Tone;
  for (const auto& [words, tone] : lines)
    ui.wrapped(words, tone == Tone::kPlain ? kText : tone == Tone::kGood ? kGood : kBad, width);
}

void draw_plans(const Ui& ui) {
  ui.page("Warnings and goals", {660, 420}, [&] {
    if (!ui.around().terms.aim.empty()) ui.wrapped(ui.around().terms.aim, kGold);
    if (ui.around().prospects.warnings.empty())
      ui.text("Nothing in the forecast threatens you.", kFaint);
    draw_plan_lines(ui, warning_lines(ui.around(), ui.choices.units), 0);
    ImGui::Separator();
    draw_plan_lines(ui, goal_lines(ui.around()), 0);
  });
}

void draw_goods(const Ui& ui) {
  const play::Self& self = ui.around().self;
  const int goods_in_row = ui.is_compact ? 3 : 5;
  int listed = 0;
  for (const auto good : goods_to_list(ui.around())) {
    if (const int column = listed++ % goods_in_row; column > 0)
      ImGui::SameLine(ui.points(11 + 40.0 * column));
    ImGui::BeginGroup();
    ui.icon(Art::kGood, static_cast<std::size_t>(good), 17);
    ImGui::SameLine(0, ui.points(2));
    ui.text(std::to_string(self.pack[good]), self.pack[good] > 0 ? kText : kFaint);
    ImGui::EndGroup();
    ui.tooltip(fmt::format("{} in your pack", text::capitalize(sky::spoken(good))));
  }
}

void draw_home(const Ui& ui, double width) {
  if (const auto& home = ui.around().settlement) {
    ImGui::Separator();
    ui.wrapped(fmt::format("{} · morale {}", home->name, home->morale), kGold, width);
    ui.wrapped(client::describe_festival(home->next_festival, ui.around().frame.sky.date.time),
               kFaint, width);
    for (const play::GoalReport& goal : home->goals)
      ui.wrapped(goal.is_met || goal.progress == 0
                     ? goal.text
                     : fmt::format("{}: {}", goal.text, goal.progress),
                 goal.is_met ? kGood : kText, width);
    if (const auto& held = home->provisions)
      ui.wrapped(client::describe(*held), held->is_short() ? kBad : kGood, width);
    if (const auto& trial = home->trial)
      ui.wrapped(client::describe(*trial, ui.today().time), trial->is_ready ? kGood : kGold, width);
  }
}

void draw_needs(const Ui& ui, double top) {
  const double width = side_width(ui);
  constexpr std::array kColours{rgb(0x3c9ce0), rgb(0xd88c38), rgb(0x58b05c)};
  ui.panel("needs", {kMargin, top}, {0, 0}, [&] {
    if (!ui.is_compact) ui.heading(ui.around().terms.name);
    const Colour* colour = kColours.data();
    for (const auto& need : describe_needs(ui.around())) {
      ui.bar(need.level / 100, need.level < 25 ? rgb(0xe04838) : *colour, {width, 17},
             fmt::format("{} {:.0f}", need.name, need.level));
      ui.tooltip("100 is full. An empty need halves your speed and stops heavy work.");
      ++colour;
    }
    draw_goods(ui);
    if (ui.is_compact) return;  // the pages of the pack and of goals have the rest
    draw_pressures(ui);
    draw_home(ui, width);
  });
}

void draw_warnings(const Ui& ui) {
  constexpr std::size_t kMostShown = 3;
  auto lines = warning_lines(ui.around(), ui.choices.units);
  lines.resize(std::min(lines.size(), kMostShown));
  if (!lines.empty()) ImGui::Separator();
  draw_plan_lines(ui, lines, side_width(ui));
}

// Only other players get a label. Settlers' names appear in tooltips.
void draw_names(const Ui& ui) {
  const scene::Camera& camera = ui.renderer.camera();
  for (const scene::Figure* figure : ui.renderer.figures().all()) {
    if (figure->kind != scene::Figure::Kind::kPlayer) continue;
    ui.label(*ImGui::GetBackgroundDrawList(),
             camera.to_screen(figure->foot - Vec{0, 1.25}) * (1 / ui.density) - Vec{0, 7 * ui.unit},
             figure->name, rgb(0xb8e8ff));
  }
}

}  // namespace

void Hud::draw(const Ui& ui, bool is_preview, const std::function<void()>& platform_help) {
  Choices& choices = ui.choices;
  choices.menus.refresh(ui.game, choices.units);
  draw_names(ui);
  const double side = side_width(ui);
  const double beside_clock = ui.is_narrow() ? kMargin : side + 2 * kMargin + 22;
  const double under_clock = draw_clock(ui, is_preview, ui.screen().x - 2 * beside_clock);
  const double top = ui.is_narrow() ? under_clock + 6 : kMargin;
  draw_needs(ui, top);
  ui.panel("weather", {ui.screen().x - kMargin, top}, {1, 0}, [&] {
    // The compact map is too small to aim at, so it opens the large one.
    map_.draw(ui, {side, side}, ui.is_compact ? WorldMap::Use::kLink : WorldMap::Use::kMinimap);
    if (ui.is_compact) return;
    draw_forecast(ui, side);
    draw_warnings(ui);
  });
  draw_foot(ui);
  draw_menu(ui);
  if (choices.menus.page == Page::kWorldMap)
    ui.page("The world", {700, 612}, [&] {
      map_.draw(ui, from_im(ImGui::GetContentRegionAvail()) * (1 / ui.unit), WorldMap::Use::kPage);
    });
  if (choices.menus.page == Page::kSettlement) draw_settlement(ui);
  if (choices.menus.page == Page::kPlans) draw_plans(ui);
  if (choices.menus.page == Page::kPeople) draw_people(ui);
  if (choices.menus.page == Page::kPack) draw_pack(ui);
  if (choices.menus.page == Page::kForecast) draw_forecast_page(ui);
  if (choices.menus.page == Page::kMessages) draw_messages(ui);
  if (choices.menus.page == Page::kHelp) draw_help(ui, platform_help);
  if (choices.menus.page == Page::kHomecoming) draw_homecoming(ui);
}

void Hud::draw_foot(const Ui& ui) {
  double top = ui.screen().y;
  ui.panel("actions", {ui.screen().x / 2, ui.screen().y - kMargin}, {0.5, 1}, [&] {
    const double width = ui.screen().x - 2 * kMargin - 22;
    const client::Hint& hint =
        hinter_.hint(ui.game, controls_of(ui), ui.choices.units, client::Steady::now());
    ui.wrapped(hint.text, hint.is_urgent ? kBad : kGold, std::min(700.0, width));
    draw_action_bar(ui, width);
    top = ImGui::GetWindowPos().y / ui.unit;
  });
  draw_fresh_messages(ui, top - 6);
}

void Hud::draw_fresh_messages(const Ui& ui, double bottom) {
  const std::size_t most_shown = ui.is_compact && !ui.is_narrow() ? 3 : 5;
  const double width = std::min(ui.is_compact ? 320 : kMessageWidth, ui.screen().x - 110);
  const auto& messages = ui.game.messages();
  const double now = ImGui::GetTime();
  if (!messages.empty() &&
      std::exchange(last_message_, ui.game.messages_version()) != last_message_ &&
      messages.back().repeats > 1)
    heard_at_[messages.back().number] = now;
  std::vector<const client::Message*> fresh;
  const auto latest =
      messages.end() - static_cast<std::ptrdiff_t>(std::min(messages.size(), most_shown));
  for (auto each = latest; each != messages.end(); ++each) {
    if (now - heard_at_.try_emplace(each->number, now).first->second < kMessageSeconds)
      fresh.push_back(&*each);
  }
  std::erase_if(heard_at_, [&](const auto& each) {
    return std::ranges::count(latest, messages.end(), each.first, &client::Message::number) == 0;
  });
  if (fresh.empty()) return;
  ImGui::SetNextWindowBgAlpha(0.6F);
  ui.panel(
      "messages", {kMargin, bottom}, {0, 1},
      [&] {
        for (const client::Message* message : fresh) draw_message(ui, *message, width);
      },
      ImGuiWindowFlags_NoInputs);
}

}  // namespace almanac::gfx
