// The settlement page: its status, its settlers and their moods, its chronicle, and order buttons.
#include <fmt/ranges.h>

#include "client/core/settlement_text.hpp"
#include "client/gfx/pages.hpp"

namespace almanac::gfx {
namespace {

using play::SettlementReport;
using play::Verb;

Colour colour_of_mood(int mood) { return mood > 0 ? kGood : mood < 0 ? kBad : kFaint; }

// Those about fields begin a second row.
void draw_orders(const Ui& ui) {
  for (client::Action& order : settlement_orders(ui.around())) {
    if (!order.is_shown) continue;
    if (order.key == 'f') ImGui::NewLine();
    if (std::get<play::Input>(order.effect).building)
      order.detail += " To choose its site, right-click a tile.";
    ui.button(order);
    ImGui::SameLine();
  }
  ImGui::NewLine();
}

// On one line, the strongest first, so that every settler takes one row.
void draw_moods(const Ui& ui, const play::SettlerReport& settler) {
  std::vector<std::string> all;
  ImGui::BeginGroup();
  ImGui::AlignTextToFramePadding();
  for (const auto& mood : settler.moods) {
    if (!all.empty()) ImGui::SameLine(0, ui.points(10));
    ui.text(fmt::format("{} {:+}", mood.label, mood.value), colour_of_mood(mood.value));
    all.push_back(client::describe(mood));
  }
  ImGui::EndGroup();
  ui.tooltip(fmt::format("{}", fmt::join(all, "\n")));
}

void draw_settler(const Ui& ui, const play::SettlerReport& settler) {
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  ui.text(settler.name, settler.is_ill ? kBad : kText);
  ui.tooltip(text::capitalize(client::describe_skills(settler)));
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(ui.points(108));
  if (ImGui::BeginCombo("##role", std::string(sky::name(settler.role)).c_str())) {
    for (const auto role : sky::kAll<play::Role>) {
      if (ImGui::Selectable(std::string(sky::name(role)).c_str(), role == settler.role))
        ui.order({.verb = Verb::kAssign, .text = settler.name, .role = role});
    }
    ImGui::EndCombo();
  }
  ImGui::TableNextColumn();
  ui.text(sky::name(settler.activity), kFaint);
  ImGui::TableNextColumn();
  for (const auto& [level, colour] : {std::pair{settler.rest, rgb(0x5878d8)},
                                      {settler.sustenance, rgb(0xc88030)},
                                      {settler.beauty, rgb(0xb060b8)}}) {
    ui.bar(level / 100.0, colour, {40, 20}, std::to_string(level));
    ImGui::SameLine(0, ui.points(3));
  }
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  ui.text(fmt::format("{} {}", settler.morale, sky::name(settler.tier)),
          settler.tier == play::MoraleTier::kNormal
              ? kText
              : colour_of_mood(settler.tier == play::MoraleTier::kInspired ? 1 : -1));
  ImGui::TableNextColumn();
  draw_moods(ui, settler);
}

void draw_settlers(const Ui& ui, const SettlementReport& report) {
  if (!ImGui::BeginTable("settlers", 6,
                         ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY |
                             ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const auto& [title, width] : {std::pair{"Settler", 62},
                                     {"Role", 108},
                                     {"Doing", 74},
                                     {"Rest, food, beauty", 130},
                                     {"Morale", 84}})
    ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed, ui.points(width));
  ImGui::TableSetupColumn("Moods", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableHeadersRow();
  for (const auto& settler : report.settlers) {
    ImGui::PushID(settler.name.c_str());
    draw_settler(ui, settler);
    ImGui::PopID();
  }
  ImGui::EndTable();
}

void draw_list(const Ui& ui, const char* title, const std::vector<std::string>& items) {
  if (!ImGui::BeginTabItem(title)) return;
  ImGui::BeginChild("list");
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
    return ui.page("No settlement", {420, 90}, [&] {
      ui.wrapped(
          "Find a free glade [g g], and found one there [n]. Or ask a friend to invite you to "
          "theirs [P].");
    });
  ui.page("Settlement", {960, 640}, [&] {
    ui.heading(report->name, kGold);
    ImGui::SameLine();
    ui.text(client::headline(*report));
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
