#include "client/gfx/app.hpp"

#include <thread>

namespace almanac::gfx {
namespace {

using namespace std::chrono_literals;
using client::Steady;

constexpr double kTileUnits = 48;
constexpr double kLeastZoom = 0.4;
constexpr double kMostZoom = 2.5;
constexpr double kMostTilesAcross = 110;

// The interface shrinks to fit a window smaller than this.
constexpr Vec kRoomNeeded{1'140, 600};
constexpr double kLeastFit = 0.5;

// So that a preview follows the slider.
constexpr double kPreviewHaste = 12;

constexpr auto kShortestFrame = 1'000'000us / 144;
constexpr auto kPatience = 5s;

}  // namespace

App::App(const Options& options)
    : window_(options.window),
      choices_(options.choices),
      game_(options.server, options.name, [] {}),
      zoom_(choices_.zoom) {
  if (!options.admin_token.empty()) operator_.emplace(options.admin, options.admin_token);
  for (poll(); !game_.is_in(); poll()) {
    const client::Link& link = game_.picture().link;
    if (link.state == client::Link::State::kConnecting && !link.problem.empty())
      throw std::runtime_error(client::unreachable(link.address, link.problem));
    std::this_thread::sleep_for(5ms);
  }
}

void App::run() {
  for (auto last = Steady::now(); take_events();) {
    const auto now = Steady::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last, now)).count();
    if (window_.is_minimised()) {
      poll();
      std::this_thread::sleep_for(50ms);
      continue;
    }
    draw(seconds);
    window_.show();
    std::this_thread::sleep_until(now + kShortestFrame);
  }
}

void App::draw(double seconds) {
  poll();
  const Vec size = window_.size();
  const double scale = window_.scale();
  const auto preview = operator_ ? operator_->preview() : std::nullopt;
  const sky::Sky present = game_.picture().sky.value_or(game_.around().frame.sky);
  const sky::Sky& sky = preview ? *preview : present;
  haste_left_ = preview ? 1 : haste_left_ - seconds;

  choices_.zoom =
      std::min(std::max({choices_.zoom, kLeastZoom,
                         std::max(size.x, size.y) / scale / kTileUnits / kMostTilesAcross}),
               kMostZoom);
  zoom_ = std::abs(zoom_ - choices_.zoom) < 0.003
              ? choices_.zoom
              : std::lerp(zoom_, choices_.zoom, std::min(1.0, 12 * seconds));
  scene::begin_frame(size);
  scene_.draw({game_.around(), game_.picture(), sky, present.date.time, size,
               kTileUnits * zoom_ * scale, seconds, haste_left_ > 0 ? kPreviewHaste : 1,
               choices_.flashes && !preview,
               choices_.menu == Menu::kTile ? choices_.menu_tile : pointed_at_});

  // In steps, so that dragging the window's edge does not rebuild the fonts all the time.
  const double fit =
      std::floor(20 * std::min(size.x / scale / kRoomNeeded.x, size.y / scale / kRoomNeeded.y)) /
      20;
  const double pixels_per_unit = scale * std::clamp(fit, kLeastFit, 1.0);
  const double density = window_.density();
  if (std::exchange(unit_, pixels_per_unit / density) != pixels_per_unit / density)
    apply_style(unit_);
  fonts_.prepare(pixels_per_unit, density);
  window_.begin_interface();
  const Ui ui{game_, sky, scene_, fonts_, choices_, unit_, density};
  if (choices_.shows_interface) hud_.draw(ui, preview.has_value());
  if (choices_.shows_interface && operator_) operator_->draw(ui);
  pointed_at_ = Controls::point(ui);
  window_.draw_interface();
}

art::Image App::capture(double seconds) {
  return scene::capture(window_.size(), [&] { draw(seconds); });
}

art::Image App::settled() {
  const auto asked = game_.refresh_forecast();
  const client::Picture& picture = game_.picture();
  for (const auto end = Steady::now() + kPatience;
       Steady::now() < end && (picture.forecast_number <= asked || picture.zones->empty()); poll())
    std::this_thread::sleep_for(5ms);
  game_.take_homecoming();
  const bool flashes = std::exchange(choices_.flashes, false);
  // Panels take a few frames to find their size.
  for (int i = 0; i < 3; ++i) capture(3 * scene::kFadeSeconds);
  art::Image image = capture(0.02);
  choices_.flashes = flashes;
  return image;
}

void App::poll() {
  const auto now = Steady::now();
  controls_.keep_walking(game_, now);
  game_.poll(now);
  if (game_.ending()) throw std::runtime_error(game_.ending()->message);
}

bool App::take_events() {
  for (const SDL_Event& event : window_.poll()) {
    const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || (key == SDLK_q && (event.key.keysym.mod & KMOD_CTRL) != 0))
      return false;
    if (key == SDLK_F11) window_.toggle_full_screen();
    controls_.handle(event, game_, choices_);
  }
  return true;
}

}  // namespace almanac::gfx
