#include "client/gfx/pages.hpp"

#include <span>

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
    draw_pressures(ui);
  });
}

void draw_pressures(const Ui& ui) {
  for (const auto& pressure : pressures(ui.around()))
    ui.text(pressure.text, pressure.helps ? kGood : kBad);
}

void draw_order_note(const Ui& ui) {
  const auto answer =
      ui.choices.menus.note.current(ui.game, client::Steady::now()).value_or(play::Outcome());
  ui.wrapped(answer.text, answer.refused ? kBad : kGood);
}

void draw_key(const Ui& ui, std::string_view keys, std::string_view meaning) {
  ui.text(keys, kGold);
  ImGui::SameLine(ui.points(ui.is_touched ? 110 : 170));
  ui.wrapped(meaning);
}

void draw_help(const Ui& ui, const std::function<void()>& platform_help) {
  using Line = std::pair<std::string_view, std::string_view>;
  constexpr auto kGestures = std::to_array<Line>({
      {"Tap", "walk there, and use what is there"},
      {"Long press", "all that can be done with a tile, or what a button or a figure means"},
      {"Pinch", "zoom"},
      {"Drag", "scroll a page"},
  });
  constexpr auto kKeys = std::to_array<Line>({
      {"Arrows, wasd, hjkl", "walk"},
      {"Click", "walk there, and use what is there"},
      {"Right click", "all that can be done with a tile"},
      {"Wheel, + and -", "zoom"},
      {"e, Space", "gather, harvest or drink, whichever is here"},
      {"r, f, o", "drink, eat, forage"},
      {"p, c", "plant, light a campfire"},
      {"C, W, B", "cover crops, water them, brace a building"},
      {"E, $", "chores, which repeat until they are done; trade"},
      {"n, b", "found a settlement in a glade, build"},
      {"x, y", "clear young forest, store your pack in a settlement"},
      {"g", "go to water, berries, home..."},
      {"z, .", "sleep, wait"},
      {"t or Enter, T", "talk, shout to everyone"},
      {"P", "players: go to, give, invite, join, mute"},
      {"v, i, G", "the forecast, your pack, warnings and goals"},
      {"S or Tab, m, M", "your settlement, the world, all messages"},
      {"F3", "the picture alone"},
  });
  ui.page("Help", {600, 640}, [&] {
    const auto option = [&](const std::string& label, const char* key, bool& is_on) {
      const auto whole = ui.is_touched ? label : label + key;
      if (&is_on != &ui.choices.flashes) ui.flow("OOO" + whole);  // as wide as the box
      ImGui::Checkbox((whole + "  ").c_str(), &is_on);
    };
    option("Lightning flashes", "", ui.choices.flashes);
    option("Fahrenheit", " (u)", ui.choices.units.fahrenheit);
    option("12-hour clock", " (U)", ui.choices.units.twelve_hour);
    option("Mute", " (F4)", ui.choices.is_muted);
    ImGui::SetNextItemWidth(ui.points(220));
    ImGui::SliderInt("Volume", &ui.choices.volume, 0, 100, "%d", ImGuiSliderFlags_AlwaysClamp);
    ImGui::Separator();
    using Lines = std::span<const Line>;
    for (const auto& [keys, meaning] : ui.is_touched ? Lines(kGestures) : Lines(kKeys))
      draw_key(ui, keys, meaning);
    platform_help();
    ImGui::Separator();
    ui.wrapped(client::kAdvice, kFaint);
  });
}

void draw_homecoming(const Ui& ui) {
  ui.page(std::string(ui.choices.menus.homecoming_title()).c_str(), {620, 440}, [&] {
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
