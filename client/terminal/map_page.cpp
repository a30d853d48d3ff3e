#include "client/terminal/map_page.hpp"

#include <algorithm>

#include "client/core/people.hpp"
#include "client/core/radar_look.hpp"
#include "client/terminal/pages.hpp"
#include "shared/cartography/land.hpp"

namespace almanac::terminal {
namespace {

constexpr std::chrono::milliseconds kHourOfPlay{250};
constexpr Rgb kLand{38, 62, 40};
constexpr Rgb kSea{24, 48, 78};

// Calls paint(position, zone) for the glyph and style of each character, and then labels the zones.
template <class Paint>
void draw_map(Canvas& canvas, Box map, const sky::Rect& tiles, const ViewModel& model,
              Paint paint) {
  struct Middle {
    int x = 0;
    int y = 0;
    int cells = 0;
  };
  std::map<std::string_view, Middle> middles;
  const sky::RadarGrid grid{tiles, std::max(0, map.width), std::max(0, map.height)};
  std::vector<float> heights_m;
  for (int cell = 0; model.watched.map && cell < map.width * map.height; ++cell) {
    heights_m.push_back(static_cast<float>(
        model.watched.map->height_at(grid.point(cell % map.width, cell / map.width))));
  }
  const std::vector<float> light = cartography::hillshade(grid, heights_m);
  for (int cell = 0; cell < map.width * map.height; ++cell) {
    const int x = cell % map.width;
    const int y = cell / map.width;
    const sky::Position position = grid.point(x, y);
    const std::string& zone = model.watched.zone_at(position);
    auto [glyph, style] = paint(x, y, position, zone);
    // Half of the shading leaves the weather's colours plain to tell apart.
    if (style.paper)
      style.paper = cartography::shaded(*style.paper, light[static_cast<std::size_t>(cell)] / 2);
    canvas.put(map.x + x, map.y + y, static_cast<char32_t>(glyph), style);
    if (zone != sky::ZoneId::unzoned().key())
      middles[zone] = {middles[zone].x + x, middles[zone].y + y, middles[zone].cells + 1};
  }
  for (const auto& [zone, sum] : middles) {
    if (sum.cells < 2 * text::width(zone)) continue;
    const auto label = fmt::format(" {} ", zone);
    canvas.write(map.x + std::max(0, sum.x / sum.cells - text::width(label) / 2),
                 map.y + sum.y / sum.cells, label, kBold);
  }
  using terrain::TilePos;
  const auto cell_of = [&](TilePos at) {
    return TilePos{map.x + static_cast<int>((at.x - tiles.x) * map.width / tiles.width),
                   map.y + static_cast<int>((at.y - tiles.y) * map.height / tiles.height)};
  };
  const auto mark = [&](TilePos at, char32_t glyph) {
    if (tiles.contains(position_of(at)))
      canvas.put(cell_of(at).x, cell_of(at).y, glyph, {.bold = true, .reverse = true});
  };
  const play::Self& self = model.around.self;
  if (self.home) mark(*self.home, 'H');
  constexpr std::size_t kMostNamed = 8;
  const auto people = people_of(model.around);
  for (std::size_t i = people.size(); i-- > 0;) {
    const auto at = people[i].position;
    if (!at || !tiles.contains(position_of(*at))) continue;
    // One column to the east, so that a friend nearby is not hidden by the player's own mark.
    const auto label = i < kMostNamed ? "@" + text::shorten(people[i].name, 10) : "@";
    const auto [x, y] = cell_of(*at);
    canvas.write(
        std::min(x + (cell_of(self.position) == TilePos{x, y} ? 1 : 0), map.x + map.width - 1), y,
        label, {.ink = Rgb{}, .paper = Rgb{95, 255, 255}, .bold = true}, map.x + map.width);
  }
  mark(self.position, '@');
}

// Each zone has its own shade, so that borders show between zones with the same weather.
double shade_of(const std::string& zone) {
  return 0.1 * (client::scatter(std::ssize(zone), zone.front()) % 4);
}

void draw_zone_map(Canvas& canvas, Box box, const ViewModel& model) {
  const client::WatchedWorld& watched = model.watched;
  const int list_rows = std::min(static_cast<int>(watched.zones->size()), box.height / 3);
  const Box map{box.x, box.y, box.width, box.height - list_rows};
  std::map<std::string_view, sky::Kind> kinds;
  for (const auto& zone : *watched.zones) kinds[zone.zone_id] = zone.kind;
  draw_map(canvas, map, tiles_of(model.around.terms.map), model,
           [&](int x, int y, sky::Position /*position*/, const std::string& zone) {
             const auto [glyph, colour] = client::swatch(kinds[zone]);
             const bool is_open = zone == sky::ZoneId::unzoned().key();  // it is drawn sparsely
             return std::pair(is_open && (x + 2 * y) % 4 != 0 ? ' ' : glyph,
                              Style{.ink = is_open ? colour : on_colour(colour).ink,
                                    .paper = mix(colour, {}, is_open ? 0.75 : shade_of(zone))});
           });
  draw_zones(canvas, {box.x, map.y + map.height, box.width, list_rows}, *watched.zones,
             model.around.frame.sky.zone_id, model.preferences);
}

Style style_of(const client::RadarMark& mark, Rgb land) {
  const Rgb paper = mix(land, mark.colour, mark.opacity);
  return {.ink = on_colour(paper).ink, .paper = paper};
}

// Dots mark the way that a cyclone has still to go.
void draw_storm(Canvas& canvas, Box map, const sky::Rect& tiles, const sky::StormTrack& storm,
                GameTime time) {
  const auto now = storm.at(time);
  if (!now) return;
  const auto write = [&](sky::Position at, const std::string& text) {
    if (!tiles.contains(at)) return;
    canvas.write(map.x + static_cast<int>((at.x - tiles.x) * map.width / tiles.width),
                 map.y + static_cast<int>((at.y - tiles.y) * map.height / tiles.height), text,
                 {.ink = Rgb{}, .paper = Rgb{255, 215, 95}, .bold = true}, map.x + map.width);
  };
  for (const sky::StormFix& fix : storm.fixes) {
    if (fix.time > time) write(fix.position, "·");
  }
  write(now->position, "O " + *storm.name);
}

void draw_radar(Canvas& canvas, Box box, const ViewModel& model, const sky::Radar& radar,
                const sky::RadarFrame& frame) {
  const Box map{box.x, box.y, box.width, box.height - 1};
  draw_map(canvas, map, radar.grid.area, model,
           [&](int /*x*/, int /*y*/, sky::Position position, const std::string& zone) {
             const auto mark = client::radar_mark(radar, frame, radar.grid.index_at(position));
             const bool is_open = zone == sky::ZoneId::unzoned().key();
             const auto& known = model.watched.map;
             if (known && known->height_at(position) < 0)
               return std::pair(mark.glyph, style_of(mark, kSea));
             return std::pair(mark.glyph, style_of(mark, mix(kLand, {110, 110, 70},
                                                             is_open ? 0 : 0.15 + shade_of(zone))));
           });
  for (const sky::StormTrack& storm : model.watched.radars.storms)
    draw_storm(canvas, map, radar.grid.area, storm, frame.time);
  int x = box.x;
  for (const sky::Kind& kind : client::radar_key(radar)) {
    const auto mark = client::radar_mark(kind, sky::Micro(0.5));
    canvas.put(x, map.y + map.height, static_cast<char32_t>(mark.glyph), style_of(mark, kLand));
    x = canvas.write(x + 2, map.y + map.height, kind.in_sentence()) + 1;
  }
}

}  // namespace

std::string_view MapPage::draw(Canvas& canvas, const ViewModel& model) {
  const client::WatchedWorld& watched = model.watched;
  const auto title = fmt::format("{}: @ is you{}", watched.world_name,
                                 model.around.self.home ? ", H your home" : "");
  const auto& present = watched.radars[client::RadarUse::kNow];
  const auto& ahead = watched.radars[client::RadarUse::kAhead];
  has_radar_ = present && ahead && watched.sky;
  if (!present || !ahead || !watched.sky) {
    draw_zone_map(canvas, page(canvas, title), model);
    return "Any key goes back";
  }
  const GameTime now = watched.sky->date.time;
  const GameTime hour = now - into(now, kHour);
  const int most = std::max(0, static_cast<int>((ahead->frames.back().time - hour) / kHour));
  if (is_playing_ && model.now - stepped_at_ >= kHourOfPlay) {
    stepped_at_ = model.now;
    hours_ahead_ = (hours_ahead_ + 1) % (most + 1);
  }
  hours_ahead_ = std::clamp(hours_ahead_, 0, most);
  const sky::Radar& radar = hours_ahead_ == 0 ? *present : *ahead;
  const sky::RadarFrame& frame = client::frames_around(radar, hour + hours_ahead_ * kHour).earlier;
  const auto when = hours_ahead_ == 0
                        ? "now"
                        : fmt::format("+{} h, {} {}", (frame.time - hour) / kHour,
                                      client::short_day(watched.sky->calendar().date(frame.time)),
                                      format_hour(frame.time, model.preferences.units));
  draw_radar(canvas, page(canvas, fmt::format("Radar {} · {}", when, title)), model, radar, frame);
  return "←→ an hour   ↑↓ six hours   space play   other keys go back";
}

bool MapPage::press(Key key) {
  const int step = key == kRight ? 1 : key == kLeft ? -1 : key == kUp ? 6 : key == kDown ? -6 : 0;
  hours_ahead_ += step;
  is_playing_ = key == ' ' && !is_playing_;
  return has_radar_ && (step != 0 || key == ' ');
}

}  // namespace almanac::terminal
