// The page of other players: where they are, and buttons to walk to them, give, invite and mute.
#include "client/core/people.hpp"
#include "client/gfx/pages.hpp"

namespace almanac::gfx {
namespace {

void draw_gifts(const Ui& ui, const client::Person& person) {
  const play::Self& self = ui.around().self;
  const bool is_near =
      person.position && is_within(*person.position, self.position, play::kGivingReach);
  ImGui::BeginDisabled(!is_near);
  if (ImGui::Button("Give")) ImGui::OpenPopup("gifts");
  ImGui::EndDisabled();
  if (!is_near) ui.tooltip(fmt::format("Come within {} tiles first.", play::kGivingReach));
  if (!ImGui::BeginPopup("gifts")) return;
  for (const auto good : sky::kAll<terrain::Good>) {
    ImGui::AlignTextToFramePadding();
    ui.text(fmt::format("{} ({})", text::capitalize(sky::spoken(good)), self.pack[good]));
    bool is_first = true;
    for (const auto& [label, count] : {std::pair{"1", 1}, {"5", 5}, {"All", self.pack[good]}}) {
      ImGui::SameLine(std::exchange(is_first, false) ? ui.points(120) : 0);
      ImGui::BeginDisabled(count == 0 || count > self.pack[good]);
      if (ImGui::Button(fmt::format("{}##{}", label, sky::name(good)).c_str()))
        ui.order({.verb = play::Verb::kGive, .text = person.name, .count = count, .good = good});
      ImGui::EndDisabled();
    }
    ImGui::SameLine();
    if (ImGui::Button(fmt::format("Other##{}", sky::name(good)).c_str())) {
      ui.choices.typed.clear();
      ui.choices.menus.order(ui.game, gift(ui.around(), person.name, good));
      ImGui::CloseCurrentPopup();
    }
  }
  ImGui::EndPopup();
}

void draw_person(const Ui& ui, const client::Person& person) {
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  ui.text(person.name, person.is_fellow() ? kGold : kText);
  ui.is_narrow() ? ImGui::SameLine() : static_cast<void>(ImGui::TableNextColumn());
  ui.wrapped(describe(person, ui.around()), kFaint);
  if (!ui.is_narrow()) ImGui::TableNextColumn();
  draw_gifts(ui, person);
  for (const client::Action& action : actions_on_person(ui.game, person)) {
    if (!action.is_shown) continue;
    ImGui::SameLine();
    ui.button(action);
  }
}

// Each settlement's buttons end with the one to decline or leave it.
void draw_own_standing(const Ui& ui) {
  for (const client::Action& action : membership_actions(ui.around())) {
    if (!action.is_shown) continue;
    ImGui::PushID(action.summary.c_str());
    ui.button(action);
    ImGui::PopID();
    ImGui::SameLine();
    if (action.key != 'L') continue;
    action.question.empty() ? ui.wrapped(action.summary + " invites you.", kGold)
                            : ui.wrapped(fmt::format("You are a member of {}.", action.summary));
  }
}

}  // namespace

void draw_people(const Ui& ui) {
  ui.page("Players", {820, 420}, [&] {
    ui.heading(fmt::format("{} in the game", std::max(1, ui.around().online.count)), kGold);
    draw_own_standing(ui);
    draw_order_note(ui);
    const auto people = people_of(ui.around());
    if (people.empty()) return ui.text("Nobody else is here.", kFaint);
    if (!ImGui::BeginTable("people", ui.is_narrow() ? 1 : 3,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
      return;
    if (!ui.is_narrow()) {
      ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, ui.points(150));
      ImGui::TableSetupColumn("where", ImGuiTableColumnFlags_WidthStretch);
      ImGui::TableSetupColumn("buttons", ImGuiTableColumnFlags_WidthFixed, ui.points(380));
    }
    for (const client::Person& person : people) {
      ImGui::PushID(person.name.c_str());
      draw_person(ui, person);
      ImGui::PopID();
    }
    ImGui::EndTable();
  });
}

}  // namespace almanac::gfx
