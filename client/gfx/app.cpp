#include "client/gfx/app.hpp"

namespace almanac::gfx {
namespace {

using namespace std::chrono_literals;
using client::Steady;

constexpr double kTileUnits = 48;
constexpr double kMinZoom = 0.4;
constexpr double kMaxZoom = 2.5;
constexpr double kMaxTilesAcross = 110;

// The interface shrinks to fit a window smaller than this. Before it would be hard to read or to
// touch, it takes its compact form instead.
constexpr Vec kRoomNeeded{1'140, 600};
constexpr double kMinFit = 0.8;
constexpr double kMinFitForFingers = 0.9;

// Fades run this many times faster in a preview, so that the scene keeps up with the slider.
constexpr double kPreviewFadeSpeed = 12;

}  // namespace

App::App(Platform& platform, const client::Identity& identity, Choices choices)
    : platform_(platform),
      window_(platform.window()),
      renderer_(platform.atlas()),
      fonts_(platform.typeface()),
      choices_(std::move(choices)),
      game_(platform.transport().calls(), identity, platform.profile()),
      zoom_(choices_.zoom) {}

bool App::frame(double seconds) {
  if (!take_events()) return false;
  if (window_.is_minimised()) {
    poll();
  } else {
    draw(seconds);
    window_.show();
  }
  sound_.update(game_, choices_.is_muted ? 0 : choices_.volume, seconds);
  return true;
}

void App::draw(double seconds) {
  poll();
  const Vec size = window_.size();
  const double scale = window_.scale();
  const auto preview = platform_.preview();
  const sky::Sky& present = game_.sky();
  const sky::Sky& sky = preview ? *preview : present;
  fast_fade_left_ = preview ? 1 : fast_fade_left_ - seconds;

  choices_.zoom *= window_.gestures().take_zoom();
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
  draw_interface(sky, preview.has_value(), seconds);
}

void App::draw_interface(const sky::Sky& sky, bool is_preview, double seconds) {
  const Vec room = window_.size() * (1 / window_.scale());
  const bool is_touched = window_.is_touched();
  // The fit is rounded to steps of 5%, so that resizing the window does not rebuild the fonts on
  // every frame.
  const double fit = std::floor(20 * std::min(room.x / kRoomNeeded.x, room.y / kRoomNeeded.y)) / 20;
  const double least_fit = is_touched ? kMinFitForFingers : kMinFit;
  const double pixels_per_unit = window_.scale() * std::clamp(fit, least_fit, 1.0);
  const double density = window_.density();
  const std::pair style{pixels_per_unit / density, is_touched};
  if (std::exchange(style_, style) != style) apply_style(style.first, is_touched);
  fonts_.prepare(pixels_per_unit, density);
  window_.begin_interface(seconds);
  const Ui ui{.game = game_,
              .sky = sky,
              .renderer = renderer_,
              .fonts = fonts_,
              .choices = choices_,
              .unit = style.first,
              .density = density,
              .is_compact = fit < least_fit,
              .is_touched = is_touched,
              .shows_tooltips = !is_touched || window_.gestures().is_long_press()};
  if (choices_.shows_interface) {
    hud_.draw(ui, is_preview, [&] { platform_.draw_help(ui); });
    platform_.draw_panels(ui);
  }
  pointed_at_ = Controls::point(ui);
  window_.draw_interface();
}

void App::poll() {
  const auto now = Steady::now();
  if (choices_.menus.prompt) controls_.release_keys();
  controls_.keep_walking(game_, now);
  game_.want_radar(client::RadarUse::kNear, true);
  game_.want_radar(client::RadarUse::kNow, true);
  game_.want_radar(client::RadarUse::kAhead, choices_.menus.page == Page::kWorldMap);
  const bool lists_players =
      choices_.menus.page == Page::kWorldMap || choices_.menus.page == Page::kPeople;
  game_.refresh_online(lists_players ? 2s : 10s, now);
  platform_.transport().poll(game_, now);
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
