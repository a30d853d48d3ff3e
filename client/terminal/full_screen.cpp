#include "client/terminal/full_screen.hpp"

#include <stdexcept>

#include "client/terminal/panorama.hpp"
#include "client/terminal/watch_view.hpp"

namespace almanac::terminal {

void watch_sky(const std::string& address, const sky::Place& place, ScreenOptions options,
               Preferences preferences) {
  using client::Units;
  Screen screen(options);
  client::Watch watch(address, place, Screen::wake);
  std::optional<std::string> chosen;
  for (;;) {
    const auto now = client::Steady::now();
    const client::Picture picture = watch.picture(now);
    if (picture.link.state == client::Link::State::kRefused)
      throw std::runtime_error(describe(picture.link, now));
    Canvas canvas = screen.canvas();
    draw_watch_view(canvas, picture, now, preferences, "↑↓ zone   u °C/°F   q quit");
    screen.show(canvas);

    for (const Key key : screen.wait(kBeat)) {
      if (key == kQuit || key == 'q') return;
      if (key == 'u')
        preferences.units =
            preferences.units == Units::kCelsius ? Units::kFahrenheit : Units::kCelsius;
      if (!picture.sky) continue;
      if (const auto zone = zone_after_key(picture, chosen.value_or(picture.sky->zone_id), key)) {
        chosen = zone;
        watch.look_at(*zone);
      }
    }
  }
}

}  // namespace almanac::terminal
