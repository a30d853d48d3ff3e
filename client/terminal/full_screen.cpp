#include "client/terminal/full_screen.hpp"

#include <stdexcept>

#include "client/net/connection.hpp"
#include "client/terminal/panorama.hpp"
#include "client/terminal/play_screen.hpp"
#include "client/terminal/watch_view.hpp"

namespace almanac::terminal {

void watch_sky(const std::string& address, const sky::Place& place, ScreenOptions options,
               Preferences preferences) {
  Screen screen(options);
  client::Connection connection(address, Screen::wake);
  client::WorldWatcher watch(connection.calls(), place);
  std::optional<std::string> chosen;
  for (;;) {
    const auto now = client::Steady::now();
    connection.poll(watch, now);
    const client::WatchedWorld watched = watch.watched(now);
    if (watched.connection.state == client::ConnectionStatus::State::kRefused)
      throw std::runtime_error(describe(watched.connection, now));
    Canvas canvas = screen.canvas();
    draw_watch_view(canvas, watched, now, preferences, "↑↓ zone   u °C/°F   U 12/24 h   q quit");
    screen.show(canvas);

    for (const Key typed : screen.wait(kBeat)) {
      const Key key = as_command(typed);
      if (key == kInterrupt || key == 'q') return;
      preferences.units.press(key);
      if (!watched.sky) continue;
      if (const auto zone = zone_after_key(watched, chosen.value_or(watched.sky->zone_id), key)) {
        chosen = zone;
        watch.look_at(*zone);
      }
    }
  }
}

bool play_full_screen(const std::string& address, const client::Identity& identity,
                      ScreenOptions options, Preferences preferences) {
  Screen screen(options);
  client::Connection connection(address, Screen::wake);
  client::ClientGame game(connection.calls(), identity, client::profile_on_disk());
  PlayScreen view(game, preferences);
  for (;;) {
    const auto now = client::Steady::now();
    const auto next_poll = connection.poll(game, now);
    if (const auto& ending = game.ending()) {
      if (ending->reason == Reason::kPlayIsOff) return false;
      throw std::runtime_error(ending->message);
    }
    Canvas canvas = screen.canvas();
    view.draw(canvas, now);
    screen.show(canvas);

    const auto until_beat = kBeat - now.time_since_epoch() % kBeat;
    const auto longest =
        std::chrono::ceil<std::chrono::milliseconds>(std::min(next_poll - now, until_beat));
    for (const Key key : screen.wait(longest)) {
      if (!view.press(key)) return true;
      connection.poll(game, client::Steady::now());
    }
  }
}

}  // namespace almanac::terminal
