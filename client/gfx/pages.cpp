#include "client/gfx/pages.hpp"

#include "client/core/hints.hpp"
#include "client/core/plans.hpp"
#include "client/core/settlement_text.hpp"

namespace almanac::gfx {

void draw_message(const Ui& ui, const client::Message& message, double width) {
  using Kind = client::Message::Kind;
  ui.text(stamp_of(message, ui.game.sky().date, ui.choices.units), kFaint);
  ImGui::SameLine();
  const Colour colour = message.kind == Kind::kRefusal  ? kBad
                        : message.kind == Kind::kAlert  ? kGold
                        : message.kind == Kind::kSpeech ? rgb(0xb8e8ff)
                                                        : kText;
  ui.wrapped(message.full_text(ui.choices.units), colour, width);
}

void draw_messages(const Ui& ui) {
  ui.page("Messages", {640, 440}, [&] {
    for (const auto& message : ui.game.messages()) draw_message(ui, message, 0);
    follow_end();
  });
}

void draw_pack(const Ui& ui) {
  const play::Self& self = ui.around().self;
  const bool is_home = self.settlement && self.settlement->is_yours;
  ui.page("Your pack", {440, 320}, [&] {
    for (const auto good : goods_to_list(ui.around())) {
      ui.icon(Art::kGood, static_cast<std::size_t>(good), 17);
      ImGui::SameLine();
      ui.text(fmt::format("{} {}", self.pack[good], sky::spoken(good)));
      if (!is_home) continue;
      ImGui::SameLine(ui.points(160));
      ui.text(fmt::format("{} in {}", self.settlement->stock[good], self.settlement->name), kFaint);
    }
    ImGui::Separator();
    ui.wrapped(client::describe_senses(self));
  });
}

void draw_order_note(const Ui& ui) {
  const auto answer =
      ui.choices.menus.note.current(ui.game, client::Steady::now()).value_or(play::Outcome());
  ui.text(answer.text, answer.refused ? kBad : kGood);
}

void draw_help(const Ui& ui) {
  constexpr auto kKeys = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"Arrows, wasd, hjkl", "walk"},
      {"Click", "walk there, and use what is there"},
      {"Right click", "all that can be done with a tile"},
      {"Wheel, + and -", "zoom"},
      {"e, Space", "gather, harvest or drink, whichever is here"},
      {"r, f, o", "drink, eat, forage"},
      {"p, c", "plant, light a campfire"},
      {"C, W, B", "cover crops, water them, brace a building"},
      {"n, b", "found a settlement in a glade, build"},
      {"x, y", "clear young forest, store your pack in a settlement"},
      {"g", "go to water, berries, home..."},
      {"z, .", "sleep, wait"},
      {"t or Enter, T", "talk, shout to everyone"},
      {"P", "players: go to, give, invite, join, mute"},
      {"v, i, G", "the forecast, your pack, warnings and goals"},
      {"S or Tab, m, M", "your settlement, the world, all messages"},
      {"F2, F3, F11", "the operator's panel, the picture alone, full screen"},
      {"Ctrl+Q", "quit; you do not change while you are away"},
  });
  ui.page("Help", {600, 600}, [&] {
    for (const auto& [keys, meaning] : kKeys) {
      ui.text(keys, kGold);
      ImGui::SameLine(ui.points(170));
      ui.text(meaning);
    }
    ImGui::Separator();
    ui.wrapped(client::kAdvice, kFaint);
    ImGui::Separator();
    ImGui::Checkbox("Lightning flashes", &ui.choices.flashes);
    ImGui::SameLine();
    ImGui::Checkbox("Fahrenheit (u)", &ui.choices.units.fahrenheit);
    ImGui::SameLine();
    ImGui::Checkbox("12-hour clock (U)", &ui.choices.units.twelve_hour);
    ImGui::Checkbox("Mute (F4)", &ui.choices.is_muted);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ui.points(220));
    ImGui::SliderInt("Volume", &ui.choices.volume, 0, 100, "%d", ImGuiSliderFlags_AlwaysClamp);
  });
}

void draw_homecoming(const Ui& ui) {
  ui.page("Welcome back", {620, 440}, [&] {
    for (const auto& tidings : ui.choices.menus.homecoming) {
      const auto lines = client::describe(tidings, ui.today().calendar);
      ui.heading(lines.front(), kGold);
      for (auto line = lines.begin() + 1; line != lines.end(); ++line) ui.wrapped(*line);
    }
  });
}

void follow_end() {
  if (ImGui::IsWindowAppearing() || ImGui::GetScrollY() >= ImGui::GetScrollMaxY())
    ImGui::SetScrollHereY(1);
}

}  // namespace almanac::gfx
