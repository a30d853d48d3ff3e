#include "client/desktop/app.hpp"

#include <imgui_stdlib.h>

#include "client/desktop/display.hpp"
#include "client/desktop/speakers.hpp"
#include "client/gfx/pages.hpp"
#include "client/net/identity.hpp"
#include "client/paint/packing.hpp"

namespace almanac::desktop {
namespace {

using namespace std::chrono_literals;
using client::Steady;

constexpr auto kShortestFrame = 1'000'000us / 144;
constexpr auto kSettleTimeout = 5s;

art::Atlas paint_atlas() {
  auto [image, placements] = art::paint_sprites();
  return {std::move(image), placements};
}

void draw_prompt(const gfx::Ui& ui) {
  gfx::Choices& choices = ui.choices;
  ui.panel("prompt", {ui.screen().x / 2, ui.screen().y * 0.72}, {0.5, 0.5}, [&] {
    ui.text(choices.menus.prompt->question, gfx::kGold);
    // A text field draws each character by itself.
    for (const char32_t character : text::decode(choices.typed))
      ui.shown(text::encode({&character, 1}));
    ImGui::SetNextItemWidth(ui.points(std::min(460.0, ui.screen().x - 60)));
    if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
    if (ImGui::InputText("##typed", &choices.typed, ImGuiInputTextFlags_EnterReturnsTrue))
      choices.menus.submit(ui.game, choices.typed);
  });
}

}  // namespace

Desktop::Desktop(const Options& options)
    : window_(open_window(options.window)),
      atlas_(paint_atlas()),
      connection_(options.server, [] {}) {
  if (!options.admin_token.empty()) operator_.emplace(options.admin, options.admin_token);
}

client::Profile& Desktop::profile() { return client::profile_on_disk(); }

void Desktop::draw_panels(const gfx::Ui& ui) {
  if (ui.choices.menus.prompt) draw_prompt(ui);
  if (operator_) operator_->draw(ui);
}

void Desktop::draw_help(const gfx::Ui& ui) {
  gfx::draw_key(ui, "F2, F11", "the operator's panel, full screen");
  gfx::draw_key(ui, "Ctrl+Q", "quit; you do not change while you are away");
}

std::optional<sky::Sky> Desktop::preview() const {
  return operator_ ? operator_->preview() : std::nullopt;
}

App::App(const Options& options)
    : Desktop(options), gfx::App(*this, options.identity, options.choices) {
  for (poll(); !game().has_joined(); poll()) {
    check_ending();
    const client::ConnectionStatus& connection = game().watched().connection;
    if (connection.state == client::ConnectionStatus::State::kConnecting &&
        !connection.problem.empty())
      throw std::runtime_error(client::unreachable(connection.address, connection.problem));
    std::this_thread::sleep_for(5ms);
  }
  if (options.has_sound) speaker_finder_ = open_speakers(sound());
}

void App::run() {
  auto last = Steady::now();
  for (auto now = last; frame(std::chrono::duration<double>(now - last).count());
       now = Steady::now()) {
    check_ending();
    last = now;
    std::this_thread::sleep_until(now + (window().is_minimised() ? 50ms : kShortestFrame));
  }
}

void App::check_ending() {
  if (game().ending()) throw std::runtime_error(game().ending()->message);
}

art::Image App::capture(double seconds) {
  return scene::capture(window().size(), [&] { draw(seconds); });
}

art::Image App::settled() {
  const auto asked = game().refresh_forecast();
  const client::WatchedWorld& watched = game().watched();
  for (const auto end = Steady::now() + kSettleTimeout;
       Steady::now() < end && (watched.forecast_number <= asked || watched.zones->empty()); poll())
    std::this_thread::sleep_for(5ms);
  check_ending();
  game().take_homecoming();
  const bool flashes = std::exchange(choices().flashes, false);
  // Panels take a few frames to find their size.
  for (int i = 0; i < 3; ++i) capture(3 * scene::kFadeSeconds);
  art::Image image = capture(0.02);
  choices().flashes = flashes;
  return image;
}

}  // namespace almanac::desktop
