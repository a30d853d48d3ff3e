// The settlement page: its status, its settlers and their moods, its chronicle, and order buttons.
#include <fmt/ranges.h>

#include "client/core/settlement_text.hpp"
#include "client/gfx/actions.hpp"
#include "client/gfx/pages.hpp"

namespace almanac::gfx {
namespace {

using play::SettlementReport;
using play::Verb;

Colour colour_of_mood(int mood) { return mood > 0 ? kGood : mood < 0 ? kBad : kFaint; }

// Those about fields begin a second row.
void draw_orders(const Ui& ui) {
  bool is_first = true;
  for (client::Action& order : settlement_orders(ui.around())) {
    if (!order.is_shown) continue;
    if (!std::exchange(is_first, false) && order.key != 'f') ui.flow(order.label);
    if (const auto* input = std::get_if<play::Input>(&order.effect);
        input != nullptr && input->building)
      order.detail += fmt::format(" To choose its site, {} a tile.",
                                  ui.is_touched ? "press and hold" : "right-click");
    ui.button(order);
  }
}

// The strongest come first.
void draw_moods(const Ui& ui, const play::SettlerReport& settler) {
  std::vector<std::string> all;
  ImGui::BeginGroup();
  for (const auto& mood : settler.moods) {
    const auto words = fmt::format("{} {:+} ", mood.label, mood.value);
    if (!all.empty() &&
        ImGui::GetItemRectMax().x + ImGui::CalcTextSize(words.c_str()).x <
            ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x - ui.points(14))
      ImGui::SameLine();
    ui.text(words, colour_of_mood(mood.value));
    all.push_back(client::describe(mood));
  }
  ImGui::EndGroup();
  ui.tooltip(fmt::format("{}", fmt::join(all, "\n")));
}

// A narrow page has one column, in which a settler takes three lines.
void draw_settler(const Ui& ui, const play::SettlerReport& settler) {
  const auto next_cell = [&](bool begins_line) {
    if (!ui.is_narrow()) ImGui::TableNextColumn();
    if (ui.is_narrow() && !begins_line) ImGui::SameLine();
  };
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  ui.text(settler.name, settler.is_ill ? kBad : kText);
  ui.tooltip(text::capitalize(client::describe_skills(settler)));
  next_cell(false);
  ImGui::SetNextItemWidth(ui.points(118));
  if (ImGui::BeginCombo("##role", std::string(sky::name(settler.role)).c_str())) {
    for (const auto role : sky::kAll<play::Role>) {
      if (ImGui::Selectable(std::string(sky::name(role)).c_str(), role == settler.role))
        ui.order({.verb = Verb::kAssign, .text = settler.name, .role = role});
    }
    ImGui::EndCombo();
  }
  next_cell(false);
  ui.text(sky::name(settler.activity), kFaint);
  next_cell(true);
  const double bar_height = ui.is_narrow() ? 18 : ImGui::GetFrameHeight() / ui.unit;
  for (const auto& [level, colour] : {std::pair{settler.rest, rgb(0x5878d8)},
                                      {settler.sustenance, rgb(0xc88030)},
                                      {settler.beauty, rgb(0xb060b8)}}) {
    ui.bar(level / 100.0, colour, {40, bar_height}, std::to_string(level));
    ImGui::SameLine(0, ui.points(3));
  }
  next_cell(false);
  if (!ui.is_narrow()) ImGui::AlignTextToFramePadding();
  ui.text(fmt::format("{} {}", settler.morale, sky::name(settler.tier)),
          settler.tier == play::MoraleTier::kNormal
              ? kText
              : colour_of_mood(settler.tier == play::MoraleTier::kInspired ? 1 : -1));
  next_cell(true);
  draw_moods(ui, settler);
}

void draw_settlers(const Ui& ui, const SettlementReport& report) {
  if (!ImGui::BeginTable("settlers", ui.is_narrow() ? 1 : 6,
                         ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return;
  if (!ui.is_narrow()) {
    for (const auto& [title, width] : {std::pair{"Settler", 62},
                                       {"Role", 118},
                                       {"Doing", 74},
                                       {"Rest, food, beauty", 130},
                                       {"Morale", 84}})
      ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed, ui.points(width));
    ImGui::TableSetupColumn("Moods", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableHeadersRow();
  }
  for (const auto& settler : report.settlers) {
    ImGui::PushID(settler.name.c_str());
    draw_settler(ui, settler);
    ImGui::PopID();
  }
  ImGui::EndTable();
}

void draw_list(const Ui& ui, const char* title, const std::vector<std::string>& items) {
  if (!ImGui::BeginTabItem(title)) return;
  ImGui::BeginChild("list", {0, std::max(ImGui::GetContentRegionAvail().y, ui.points(220))});
  for (const auto& item : items) ui.wrapped(item);
  if (items.empty()) ui.text("Nothing yet.", kFaint);
  follow_end();
  ImGui::EndChild();
  ImGui::EndTabItem();
}

}  // namespace

void draw_settlement(const Ui& ui) {
  const auto& report = ui.around().settlement;
  if (!report)
    return ui.page("No settlement", {420, 120}, [&] {
      const client::Controls& controls = controls_of(ui);
      ui.wrapped(
          fmt::format("Find a free glade {}, and found one there {}. Or ask a friend to invite you "
                      "to theirs {}.",
                      controls.to_go(client::Destination::kGlade), controls.to_do(Verb::kFound),
                      controls.to_do(Verb::kJoin)));
    });
  ui.page("Settlement", {960, 640}, [&] {
    ui.heading(report->name, kGold);
    if (!ui.is_narrow()) ImGui::SameLine();
    ui.wrapped(client::headline(*report));
    for (const auto& fact : client::facts_of(*report, ui.game.sky().date.time)) {
      ui.text(fact.label, kFaint);
      ImGui::SameLine(ui.points(92));
      ui.wrapped(fact.text, fact.is_worrying ? kBad : kText);
    }
    draw_orders(ui);
    draw_order_note(ui);
    if (!ImGui::BeginTabBar("parts")) return;
    if (ImGui::BeginTabItem("Settlers")) {
      draw_settlers(ui, *report);
      ImGui::EndTabItem();
    }
    std::vector<std::string> pieces;
    pieces.reserve(report->compositions.size());
    for (const auto& piece : report->compositions) pieces.push_back(client::describe(piece));
    draw_list(ui, "Music", pieces);
    draw_list(ui, "Chronicle", client::describe_chronicle(*report, ui.today().calendar));
    ImGui::EndTabBar();
  });
}

}  // namespace almanac::gfx
