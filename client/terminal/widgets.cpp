#include "client/terminal/widgets.hpp"

#include <algorithm>

namespace almanac::terminal {
namespace {

constexpr Style kAlarm{.ink = Rgb{215, 95, 0}, .bold = true, .reverse = true};

Style band_style(sky::Band band) {
  if (band == sky::Band::kMild) return kPlain;
  return {.ink = band == sky::Band::kCold ? Rgb{0, 135, 215} : Rgb{215, 95, 0}};
}

void draw_swatch(Canvas& canvas, int x, int y, const sky::Kind& kind) {
  const auto [glyph, colour] = client::swatch(kind);
  canvas.put(x, y, static_cast<char32_t>(glyph), on_colour(colour));
}

}  // namespace

Style on_colour(Rgb paper) {
  return {.ink = client::is_dark(paper) ? kWhite : Rgb{}, .paper = paper};
}

bool draw_too_small(Canvas& canvas, int width, int height) {
  if (canvas.width() >= width && canvas.height() >= height) return false;
  int y = 0;
  for (const auto& line :
       wrap(fmt::format("Too small: needs {}x{}", width, height), canvas.width())) {
    canvas.write(0, y++, line);
  }
  return true;
}

void draw_clock_line(Canvas& canvas, const sky::Sky& sky, const sky::Pace& pace,
                     const Preferences& preferences) {
  canvas.fill({0, 0, canvas.width(), 1}, kBar);
  const auto speed = client::format_pace(pace);
  const auto line =
      client::clock_line(sky, preferences.units, canvas.width() - 3 - text::width(speed));
  canvas.write_right(canvas.width() - 1, 0, speed, {.bold = true, .reverse = true});
  canvas.write(1, 0, line, kBar);
}

void draw_footer(Canvas& canvas, const client::ConnectionStatus& connection,
                 client::Steady::time_point now, std::string_view keys) {
  const int y = canvas.height() - 1;
  const auto trouble = describe(connection, now);
  canvas.fill({0, y, canvas.width(), 1}, trouble.empty() ? kPlain : kAlarm);
  canvas.write(1, y, trouble.empty() ? keys : trouble, trouble.empty() ? kDim : kAlarm);
}

void draw_forecast(Canvas& canvas, Box box, const sky::Forecast& forecast,
                   const Preferences& preferences) {
  constexpr int kScaleWidth = 6;
  auto columns = client::strip(forecast);
  const int room = box.width - (box.height > 1 ? kScaleWidth : 0);
  columns.resize(std::min(columns.size(), static_cast<std::size_t>(std::max(room, 0))));
  if (columns.empty()) return;
  int x = box.x;
  for (const auto& column : columns) {
    draw_swatch(canvas, x, box.y, column.kind);
    if (box.height > 1) canvas.put(x, box.y + 1, column.bar, kPlain);
    const bool is_marked = into(column.time, 12 * kHour) == GameDuration(0);
    if (box.height > 2 && is_marked)
      canvas.write(x, box.y + 2, "│" + format_whole_hour(column.time, preferences.units), kDim,
                   box.x + room);
    ++x;
  }
  if (box.height < 3) return;
  const auto [low, high] = std::ranges::minmax(columns, {}, &client::StripColumn::temperature_c);
  canvas.write_right(x + kScaleWidth, box.y + 1,
                     format_temperature(high.temperature_c, preferences.units), kDim);
  canvas.write_right(x + kScaleWidth, box.y + 2,
                     format_temperature(low.temperature_c, preferences.units), kDim);
}

void draw_zones(Canvas& canvas, Box box, const std::vector<client::ZoneWeather>& zones,
                const std::string& marked, const Preferences& preferences) {
  const auto count = static_cast<int>(zones.size());
  const auto at = static_cast<int>(std::ranges::find(zones, marked, &client::ZoneWeather::zone_id) -
                                   zones.begin());
  const int first = std::clamp(at - box.height / 2, 0, std::max(0, count - box.height));
  const int name_width = std::clamp((box.width - 34) / 2, 10, 33);
  const bool shows_biome = box.width >= 34 + 2 * name_width;
  const int limit = box.x + box.width;
  for (int i = first; i < std::min(count, first + box.height); ++i) {
    const auto& zone = zones[static_cast<std::size_t>(i)];
    const int y = box.y + i - first;
    const Style style = i == at ? kBold : kPlain;
    int x = box.x + 2;
    if (i == at) canvas.put(box.x, y, U'›', kBold);
    canvas.write(x, y, client::zone_label(zone), style, x + name_width - 1);
    x += name_width;
    if (shows_biome) {
      canvas.write(x, y, sky::spaced(zone.biome_id), kDim, x + name_width - 1);
      x += name_width;
    }
    draw_swatch(canvas, x, y, zone.kind);
    canvas.write(x + 2, y, zone.kind.label(), style, std::min(limit, x + 13));
    canvas.write_right(x + 18, y, format_temperature(zone.temperature_c, preferences.units),
                       band_style(zone.band));
    if (zone.band != sky::Band::kMild)
      canvas.write(x + 19, y, name(zone.band), band_style(zone.band), limit);
    if (zone.forced) canvas.write(x + 24, y, "forced", kBold, limit);
  }
}

void draw_messages(Canvas& canvas, Box box, const std::deque<client::Message>& messages,
                   const sky::Date& today, const Preferences& preferences) {
  int bottom = box.y + box.height;
  for (auto message = messages.rbegin(); message != messages.rend() && bottom > box.y; ++message) {
    const auto stamp = stamp_of(*message, today, preferences.units);
    const int indent =
        std::max(text::width(stamp), text::width(format_hour(kFirstMoment, preferences.units))) + 1;
    auto lines = wrap(message->full_text(preferences.units), box.width - indent);
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(box.height)));
    bottom -= static_cast<int>(lines.size());
    if (bottom < box.y) return;
    canvas.write_right(box.x + indent - 1, bottom, stamp, kDim);
    int y = bottom;
    for (const auto& line : lines)
      canvas.write(box.x + indent, y++, line,
                   message->kind >= client::Message::Kind::kAlert ? kBold : kPlain);
  }
}

}  // namespace almanac::terminal
