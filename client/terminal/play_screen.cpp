#include "client/terminal/play_screen.hpp"

#include "client/core/keys.hpp"
#include "client/terminal/pages.hpp"
#include "client/terminal/watch_view.hpp"

namespace almanac::terminal {
namespace {

using client::Menu;
using client::Page;

constexpr int kMinWidth = 60;
constexpr int kMinHeight = 16;
std::optional<terrain::Direction> direction_of(Key key) {
  constexpr std::array kArrows{kUp, kRight, kDown, kLeft};
  const auto* arrow = std::ranges::find(kArrows, key);
  return arrow != kArrows.end() ? static_cast<terrain::Direction>(arrow - kArrows.begin())
                                : meaning_of(client::kWalkKeys, key);
}

}  // namespace

void PlayScreen::draw(Canvas& canvas, client::Steady::time_point now) {
  if (draw_too_small(canvas, kMinWidth, kMinHeight)) return;
  constexpr std::string_view kAnyKey = "Any key goes back";
  const client::WatchedWorld& watched = game_.watched();
  if (menus_.page == Page::kForecast || game_.around().terms.name.empty()) {
    return draw_watch_view(canvas, watched, now, preferences_, kAnyKey);
  }
  refresh(now);
  const ViewModel model{game_.around(), watched, game_.messages(), *air_, preferences_, now};
  draw_game_view(canvas, model,
                 hinter_.hint(game_, client::key_controls(), preferences_.units, now));
  const auto footer = [&](std::string_view keys) {
    draw_footer(canvas, watched.connection, now, keys);
  };
  if (menus_.prompt) return draw_prompt(canvas);
  if (menus_.menu != Menu::kNone) {
    draw_menu(canvas, menus_, model.around);
    return footer("Choose, or Esc to go back");
  }
  switch (menus_.page) {
    case Page::kSettlement:
      return footer(settlement_.draw(canvas, model));
    case Page::kHomecoming:
      homecoming_scroll_ =
          draw_homecoming(canvas, menus_, model.sky().calendar(), homecoming_scroll_);
      return footer("↑↓ scroll  other keys go back");
    case Page::kPeople:
      return footer(people_.draw(canvas, model));
    case Page::kWorldMap:
      return footer(map_page_.draw(canvas, model));
    case Page::kHelp:
      draw_help(canvas, model, shows_works_);
      return footer(shows_works_ ? kAnyKey : "? crops and buildings  any other key goes back");
    case Page::kPack:
      draw_inventory(canvas, model);
      break;
    case Page::kMessages:
      draw_log(canvas, model);
      break;
    case Page::kPlans:
      draw_plans(canvas, model);
      break;
    default:
      return footer(
          "←↑↓→ walk  e use  E chores  g go  S settlement  G goals  m map  ? help  q quit");
  }
  footer(kAnyKey);
}

bool PlayScreen::press(Key key) {
  if (key == kInterrupt) return false;
  if (!menus_.prompt) key = as_command(key);
  if (menus_.prompt) {
    type(key);
  } else if (menus_.menu != Menu::kNone) {
    menus_.press(game_, key, preferences_.units);
  } else if (menus_.page != Page::kNone) {
    if (!press_on_page(key)) menus_.page = Page::kNone;
  } else if (key == 'q') {
    return false;
  } else {
    press_on_map(key);
  }
  for (const auto use : {client::RadarUse::kNow, client::RadarUse::kAhead})
    game_.want_radar(use, menus_.page == Page::kWorldMap);
  return true;
}

void PlayScreen::refresh(client::Steady::time_point now) {
  const sky::Sky& sky = game_.sky();
  if (!air_) air_ = Atmosphere::of(sky);
  air_->drift_toward(sky, now - std::exchange(drawn_at_, now));
  menus_.refresh(game_, preferences_.units);
  if (menus_.page == Page::kPeople || menus_.page == Page::kWorldMap)
    game_.refresh_online(std::chrono::seconds(2), now);
}

void PlayScreen::draw_prompt(Canvas& canvas) const {
  const int y = canvas.height() - 1;
  const int x = canvas.write(1, y, menus_.prompt->question, kBold) + 1;
  std::u32string_view shown = typed_;
  while (text::width(text::encode(shown)) > canvas.width() - x - 2) shown.remove_prefix(1);
  canvas.put(canvas.write(x, y, text::encode(shown)), y, ' ', kBar);
}

void PlayScreen::press_on_map(Key key) {
  if (const auto direction = direction_of(key)) return game_.walk(*direction, 1);
  if (key == kEscape) return menus_.escape(game_);
  preferences_.units.press(key);
  menus_.press(game_, key == kEnter ? 'e' : key, preferences_.units);
  shows_works_ = false;
  homecoming_scroll_ = 0;
  settlement_.open();
  people_.open();
  map_page_.open();
}

// Returns false if the key closes the page.
bool PlayScreen::press_on_page(Key key) {
  if (menus_.page == Page::kSettlement) return settlement_.press(key);
  if (menus_.page == Page::kPeople) return people_.press(key);
  if (menus_.page == Page::kWorldMap) return map_page_.press(key);
  if (menus_.page == Page::kHelp) return key == '?' && !std::exchange(shows_works_, true);
  homecoming_scroll_ += scroll_step(key);
  return menus_.page == Page::kHomecoming && scroll_step(key) != 0;
}

void PlayScreen::type(Key key) {
  if (key == kEnter) return menus_.submit(game_, text::encode(std::exchange(typed_, {})));
  if (key == kEscape) {
    typed_.clear();
    return menus_.escape(game_);
  }
  if (key == kBackspace && !typed_.empty()) typed_.pop_back();
  if (key >= ' ' && key != kBackspace && key < kUp && typed_.size() < menus_.prompt->max_length)
    typed_ += key;
}

}  // namespace almanac::terminal
