#include "client/terminal/watch_view.hpp"

#include <algorithm>

#include "client/terminal/panorama.hpp"

namespace almanac::terminal {
namespace {

constexpr int kMinWatchWidth = 40;
constexpr int kMinWatchHeight = 10;
constexpr int kForecastRows = 3;

std::string conditions(const sky::Sky& sky, const Preferences& preferences) {
  auto line = client::format_wind(sky.wind);
  if (sky.temperature_c - sky.feels_like_c >= 1) {
    line += " · feels " + format_temperature(sky.feels_like_c, preferences.units);
  }
  if (sky.wetness >= 0.1) line += sky.wetness >= 0.6 ? " · wet ground" : " · damp ground";
  return line + fmt::format(" · sight {:.0f} m", sky.visibility_m);
}

void draw_heading(Canvas& canvas, int y, std::string_view title, std::string_view note) {
  canvas.fill({0, y, canvas.width(), 1}, kDim, U'─');
  const int end = canvas.write(1, y, fmt::format(" {} ", title), kBold);
  if (!note.empty()) canvas.write(end + 1, y, fmt::format(" {} ", note));
}

}  // namespace

void draw_watch_view(Canvas& canvas, const client::WatchedWorld& watched,
                     client::Steady::time_point now, const Preferences& preferences,
                     std::string_view keys) {
  if (draw_too_small(canvas, kMinWatchWidth, kMinWatchHeight)) return;
  draw_footer(canvas, watched.connection, now, keys);
  if (!watched.sky) {
    canvas.write(1, 1, "Waiting for the server. Press q to quit.");
    return;
  }
  const sky::Sky& sky = *watched.sky;
  draw_clock_line(canvas, sky, watched.pace, preferences);

  // The rows left after the fixed ones go to the zones first, then the panorama, then the news.
  const int width = canvas.width() - 2;
  const int spare = canvas.height() - 5 - kForecastRows;
  const int zone_rows =
      std::clamp(static_cast<int>(watched.zones->size()), 1, std::max(1, spare * 2 / 5));
  const int picture_rows = spare - zone_rows >= 7 ? std::min(12, (spare - zone_rows) * 7 / 10) : 0;
  const int news_rows = spare - zone_rows - picture_rows;

  int y = 1;
  draw_panorama(canvas, {0, y, canvas.width(), picture_rows}, sky, now.time_since_epoch() / kBeat,
                preferences);
  y += picture_rows;
  if (sky.calendar().moons().size() > 1 && picture_rows > 0)
    canvas.write_right(canvas.width() - 1, y - 1, " " + client::describe_moons(sky.date) + " ");
  const int after_name = canvas.write(1, y, text::capitalize(client::zone_label(sky)), kBold);
  canvas.write(
      after_name, y++,
      client::altitude_note(sky, watched.has_heights) + " · " + conditions(sky, preferences));

  draw_heading(canvas, y++, "Forecast", next_change(*watched.forecast, sky, preferences.units));
  draw_forecast(canvas, {1, y, width, kForecastRows}, *watched.forecast, preferences);
  y += kForecastRows;

  draw_heading(
      canvas, y++, watched.world_name.empty() ? "Zones" : watched.world_name,
      std::ssize(*watched.zones) > zone_rows ? fmt::format("{} zones", watched.zones->size()) : "");
  draw_zones(canvas, {1, y, width, zone_rows}, *watched.zones, sky.zone_id, preferences);

  std::deque<client::Message> messages;
  std::ranges::transform(watched.news, std::back_inserter(messages), client::to_message);
  draw_messages(canvas, {1, y + zone_rows, width, news_rows}, messages, sky.date, preferences);
}

std::optional<std::string> zone_after_key(const client::WatchedWorld& watched,
                                          const std::string& from, Key key) {
  const auto& zones = *watched.zones;
  if (zones.empty() || scroll_step(key) == 0) return std::nullopt;
  const auto at = static_cast<std::size_t>(
      std::ranges::find(zones, from, &client::ZoneWeather::zone_id) - zones.begin());
  return zones[(at + (scroll_step(key) < 0 ? zones.size() - 1 : 1)) % zones.size()].zone_id;
}

}  // namespace almanac::terminal
