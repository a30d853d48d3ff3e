#include "client/gfx/people_page.hpp"

#include "client/core/people.hpp"
#include "client/gfx/pages.hpp"

namespace almanac::gfx {
namespace {

// A button that asks before it does what cannot be taken back alone.
void confirmed_button(const Ui& ui, const char* label, const std::string& question,
                      const play::Input& input) {
  if (ImGui::Button(label)) ImGui::OpenPopup(label);
  if (!ImGui::BeginPopup(label)) return;
  ui.text(question);
  if (ImGui::Selectable("Yes")) ui.order(input);
  ImGui::Selectable("No");
  ImGui::EndPopup();
}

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
    ui.text(
        fmt::format("{} ({})", text::capitalize(sky::spaced(sky::name(good))), self.pack[good]));
    double column = 120;
    for (const auto& [label, count] : {std::pair{"1", 1}, {"5", 5}, {"All", self.pack[good]}}) {
      ImGui::SameLine(ui.points(std::exchange(column, column + 32)));
      ImGui::BeginDisabled(count == 0 || count > self.pack[good]);
      if (ImGui::Button(fmt::format("{}##{}", label, sky::name(good)).c_str()))
        ui.order({.verb = play::Verb::kGive, .text = person.name, .count = count, .good = good});
      ImGui::EndDisabled();
    }
  }
  ImGui::EndPopup();
}

void draw_person(const Ui& ui, const client::Person& person) {
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  ui.text(person.name, person.is_fellow() ? kGold : kText);
  ImGui::TableNextColumn();
  ui.text(describe(person, ui.around()), kFaint);
  ImGui::TableNextColumn();
  ImGui::BeginDisabled(!person.position);
  if (ImGui::Button("Go to")) {
    ui.game.walk_to(client::Friend{person.name});
    ui.choices.page = Page::kNone;
  }
  ImGui::EndDisabled();
  ImGui::SameLine();
  draw_gifts(ui, person);
  ImGui::SameLine();
  const bool is_muted = ui.game.has_muted(person.name);
  if (ImGui::Button(is_muted ? "Unmute" : "Mute")) ui.game.mute(person.name, !is_muted);
  if (!is_founder(ui.around())) return;
  ImGui::SameLine();
  if (person.standing != client::Standing::kNone) {
    confirmed_button(
        ui, person.is_fellow() ? "Expel" : "Withdraw",
        fmt::format(
            fmt::runtime(person.is_fellow() ? "Expel {}?" : "Withdraw the invitation to {}?"),
            person.name),
        {.verb = play::Verb::kExpel, .text = person.name});
  } else if (ImGui::Button("Invite")) {
    ui.order({.verb = play::Verb::kInvite, .text = person.name});
  }
}

void draw_own_standing(const Ui& ui) {
  for (const auto& name : ui.around().self.invitations) {
    ImGui::PushID(name.c_str());
    if (ImGui::Button("Join")) ui.order({.verb = play::Verb::kJoin, .text = name});
    ImGui::SameLine();
    if (ImGui::Button("Decline")) ui.order({.verb = play::Verb::kLeave, .text = name});
    ImGui::SameLine();
    ui.text(name + " invites you.", kGold);
    ImGui::PopID();
  }
  if (const auto& home = ui.around().settlement; home && !is_founder(ui.around())) {
    confirmed_button(ui, "Leave", fmt::format("Leave {}?", home->name),
                     {.verb = play::Verb::kLeave, .text = home->name});
    ImGui::SameLine();
    ui.text(fmt::format("You are a member of {}.", home->name));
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
    if (!ImGui::BeginTable(
            "people", 3,
            ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX))
      return;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, ui.points(150));
    ImGui::TableSetupColumn("where", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("buttons", ImGuiTableColumnFlags_WidthFixed, ui.points(280));
    for (const client::Person& person : people) {
      ImGui::PushID(person.name.c_str());
      draw_person(ui, person);
      ImGui::PopID();
    }
    ImGui::EndTable();
  });
}

}  // namespace almanac::gfx
