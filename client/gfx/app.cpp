#include "client/gfx/app.hpp"
#include "client/net/identity.hpp"

#include <thread>

namespace almanac::gfx {
namespace {

using namespace std::chrono_literals;
using client::Steady;

constexpr double kTileUnits = 48;
constexpr double kMinZoom = 0.4;
constexpr double kMaxZoom = 2.5;
constexpr double kMaxTilesAcross = 110;

// The interface shrinks to fit a window smaller than this.
constexpr Vec kRoomNeeded{1'140, 600};
constexpr double kMinFit = 0.5;

// Fades run this many times faster in a preview, so that the scene keeps up with the slider.
constexpr double kPreviewFadeSpeed = 12;

constexpr auto kShortestFrame = 1'000'000us / 144;
constexpr auto kSettleTimeout = 5s;

}  // namespace

App::App(const Options& options)
    : window_(options.window),
      choices_(options.choices),
      connection_(options.server, [] {}),
      game_(connection_.calls(), options.identity, client::profile_on_disk()),
      zoom_(choices_.zoom) {
  if (!options.admin_token.empty()) operator_.emplace(options.admin, options.admin_token);
  for (poll(); !game_.has_joined(); poll()) {
    const client::ConnectionStatus& connection = game_.watched().connection;
    if (connection.state == client::ConnectionStatus::State::kConnecting &&
        !connection.problem.empty())
      throw std::runtime_error(client::unreachable(connection.address, connection.problem));
    std::this_thread::sleep_for(5ms);
  }
  if (options.has_sound) sound_.emplace();
}

void App::run() {
  auto last = Steady::now();
  for (auto now = last; frame(std::chrono::duration<double>(now - last).count());
       now = Steady::now()) {
    last = now;
    std::this_thread::sleep_until(now + (window_.is_minimised() ? 50ms : kShortestFrame));
  }
}

bool App::frame(double seconds) {
  if (!take_events()) return false;
  if (window_.is_minimised()) {
    poll();
  } else {
    draw(seconds);
    window_.show();
  }
  if (sound_) sound_->update(game_, choices_.is_muted ? 0 : choices_.volume, seconds);
  return true;
}

void App::draw(double seconds) {
  poll();
  const Vec size = window_.size();
  const double scale = window_.scale();
  const auto preview = operator_ ? operator_->preview() : std::nullopt;
  const sky::Sky& present = game_.sky();
  const sky::Sky& sky = preview ? *preview : present;
  fast_fade_left_ = preview ? 1 : fast_fade_left_ - seconds;

  choices_.zoom =
      std::min(std::max({choices_.zoom, kMinZoom,
                         std::max(size.x, size.y) / scale / kTileUnits / kMaxTilesAcross}),
               kMaxZoom);
  zoom_ = std::abs(zoom_ - choices_.zoom) < 0.003
              ? choices_.zoom
              : std::lerp(zoom_, choices_.zoom, std::min(1.0, 12 * seconds));
  scene::begin_frame(size);
  renderer_.draw({game_.around(), game_.watched(), sky, present.date.time, size,
                  kTileUnits * zoom_ * scale, seconds, fast_fade_left_ > 0 ? kPreviewFadeSpeed : 1,
                  choices_.flashes && !preview,
                  choices_.menus.menu == Menu::kTile ? choices_.menus.menu_tile : pointed_at_,
                  preview.has_value()});

  // The fit is rounded to steps of 5%, so that resizing the window does not rebuild the fonts on
  // every frame.
  const double fit =
      std::floor(20 * std::min(size.x / scale / kRoomNeeded.x, size.y / scale / kRoomNeeded.y)) /
      20;
  const double pixels_per_unit = scale * std::clamp(fit, kMinFit, 1.0);
  const double density = window_.density();
  if (std::exchange(unit_, pixels_per_unit / density) != pixels_per_unit / density)
    apply_style(unit_);
  fonts_.prepare(pixels_per_unit, density);
  window_.begin_interface();
  const Ui ui{game_, sky, renderer_, fonts_, choices_, unit_, density};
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
  const client::WatchedWorld& watched = game_.watched();
  for (const auto end = Steady::now() + kSettleTimeout;
       Steady::now() < end && (watched.forecast_number <= asked || watched.zones->empty()); poll())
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
  game_.want_radar(client::RadarUse::kNear, true);
  game_.want_radar(client::RadarUse::kNow, true);
  game_.want_radar(client::RadarUse::kAhead, choices_.menus.page == Page::kWorldMap);
  const bool lists_players =
      choices_.menus.page == Page::kWorldMap || choices_.menus.page == Page::kPeople;
  game_.refresh_online(lists_players ? 2s : 10s, now);
  connection_.poll(game_, now);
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
