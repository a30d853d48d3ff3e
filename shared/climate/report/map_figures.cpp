#include "shared/climate/report/map_figures.hpp"

#include <absl/strings/escaping.h>

#include <algorithm>
#include <cmath>

#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/climate/report/charts.hpp"
#include "shared/climate/report/yearly.hpp"
#include "shared/maps/png/png_writer.hpp"

namespace almanac::climate {
namespace {

using cartography::Land;
using sky::Rgb;

constexpr int kMapPixels = 640;
constexpr double kLetterPixels = kMapPixels / 36.0;
constexpr Rgb kUnreported{221, 221, 221};

using ClimatesByZone = std::map<std::string, std::size_t>;

// The SVG measures in the land's pixels, since a browser draws text badly at a huge map's scale.
sky::Position pixel_at(const Land& land, sky::Position tile) {
  const auto& [area, columns, rows] = land.grid;
  return {(tile.x - area.x) * columns / area.width, (tile.y - area.y) * rows / area.height};
}

std::string map_svg(const Land& land, std::string_view label, const std::string& content) {
  return fmt::format(
      R"(<svg class="map" viewBox="0 0 {} {}" font-size="{:.1f}" role="img" aria-label="{}">{}</svg>)",
      land.grid.columns, land.grid.rows, kLetterPixels, label, content);
}

std::string image_of(const Land& land, const std::function<Rgb(std::size_t)>& colour_at) {
  return fmt::format(R"(<image width="{}" height="{}" href="data:image/png;base64,{}"/>)",
                     land.grid.columns, land.grid.rows,
                     absl::Base64Escape(maps::encode_png(land.grid.columns, land.grid.rows,
                                                         land.paint(colour_at))));
}

std::string points_of(const Land& land, const sky::Shape& shape) {
  std::string points;
  for (const auto corner : outline(shape))
    points += fmt::format("{:.1f},{:.1f} ", pixel_at(land, corner).x, pixel_at(land, corner).y);
  return points;
}

// Where a zone's name goes, in pixels. Unset if the zone is too small, or the place is taken.
std::optional<sky::Rect> label_box(const Land& land, const sky::Zone& zone,
                                   const std::vector<sky::Rect>& taken) {
  const sky::Rect tiles = intersection(zone.compiled_sky->bounds_of(zone.number), land.grid.area);
  const double scale = land.grid.columns / land.grid.area.width;
  const double width = 0.55 * kLetterPixels * text::width(zone.written_id());
  if (tiles.width * scale < width || tiles.height * scale < kLetterPixels) return std::nullopt;
  const auto [x, y] = pixel_at(land, zone.point());
  const sky::Rect box{std::clamp(x - width / 2, 0.0, std::max(0.0, land.grid.columns - width)),
                      y - kLetterPixels / 2, width, kLetterPixels};
  const auto is_clear_of = [&](const sky::Rect& other) { return intersection(box, other).empty(); };
  return std::ranges::all_of(taken, is_clear_of) ? std::optional(box) : std::nullopt;
}

// A flat map of shapes is drawn by the shapes. Otherwise they lie unseen over a picture, for their
// links.
std::string zone_figure(const Report& report, const sky::CompiledSky& rules, const Land& land) {
  ClimatesByZone climates;
  for (std::size_t i = 0; i < report.climates.size(); ++i) {
    for (const auto& zone : report.climates[i].zones) climates[zone] = i;
  }
  std::vector<sky::Zone> zones = rules.zones();
  std::vector<Rgb> colours;
  colours.reserve(zones.size());
  for (const sky::Zone& zone : zones) {
    const auto found = climates.find(zone.written_id());
    colours.push_back(found == climates.end() ? kUnreported : colour_of(found->second));
  }
  const sky::MapRules& map = report.settings.sky.map_rules;
  const bool has_picture = map.has(sky::Layer::kHeights) || map.has(sky::Layer::kZones);
  std::string shapes;
  if (has_picture) {
    shapes = image_of(land, [&](std::size_t pixel) {
      return cartography::at_height(colours[raw(land.scan.zones[pixel])],
                                    std::min(0.0F, land.height_m(pixel)));
    });
  }
  std::ranges::stable_sort(zones.begin() + 1, zones.end(), {},
                           [](const sky::Zone& zone) { return zone.rules->priority; });
  std::string labels;
  std::vector<sky::Rect> taken;
  for (const sky::Zone& zone : zones) {
    const auto linked = [&, found = climates.find(zone.written_id())](const std::string& element) {
      return found == climates.end()
                 ? element
                 : fmt::format(R"(<a href="#climate-{}">{}</a>)", found->second, element);
    };
    const auto title =
        fmt::format("<title>{}: {}</title>", escape(zone.written_id()), escape(zone.rules->biome));
    const bool is_default = zone.number == sky::ZoneNumber::kUnzoned;
    if (!map.has(sky::Layer::kZones)) {
      const auto points = points_of(land, is_default ? sky::Shape(rules.map()) : zone.rules->shape);
      shapes += linked(fmt::format(
          R"(<polygon points="{}" {}>{}</polygon>)", points,
          has_picture ? R"(opacity="0")"
                      : fmt::format(R"(fill="{}")", format_rgb(colours[raw(zone.number)])),
          title));
    }
    const auto box = is_default ? std::nullopt : label_box(land, zone, taken);
    if (!box) continue;
    taken.push_back(*box);
    labels += linked(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle">{}{}</text>)",
                                 box->x + box->width / 2, box->y + 0.83 * box->height,
                                 escape(zone.written_id()), title));
  }
  return map_svg(land, "The zones", shapes + labels);
}

// The legend's figures are the scale's times `unit`.
std::string yearly_figure(const Land& land, const std::vector<float>& values,
                          const cartography::ColourScale& scale, double unit, int years) {
  std::string colours;
  std::string figures;
  for (const auto& [value, colour] : scale.stops) {
    colours += ", " + format_rgb(colour);
    figures += fmt::format("<span>{:.0f}</span>", value * unit);
  }
  const auto image = image_of(land, [&](std::size_t pixel) {
    return land.is_sea(pixel) ? kUnreported : scale.colour_at(values[pixel]);
  });
  return fmt::format(R"html(<figure>{}<figcaption>
<div class="scale"><i style="background: linear-gradient(to right{})"></i><div>{}</div></div>
{} (from {})</figcaption></figure>)html",
                     map_svg(land, scale.title, image), colours, figures, scale.title,
                     text::count_of(years, "year"));
}

}  // namespace

// Pale colours whose hues are a golden angle apart.
Rgb colour_of(std::size_t climate) {
  const auto hue = static_cast<double>((95 + 137 * climate) % 360);
  const auto part = [&](double peak) {
    const double away = std::abs(std::remainder(hue - peak, 360));
    return static_cast<std::uint8_t>(std::lerp(219, 159, std::clamp(away / 60 - 1, 0.0, 1.0)));
  };
  return {part(0), part(120), part(240)};
}

MapFigures map_figures(const Report& report) {
  const sky::Calendar& calendar = report.settings.clock.calendar;
  const auto timeline = sky::Timeline::natural(report.seed, calendar, report.settings.sky);
  const sky::CompiledSky& rules = timeline.rules_at({});
  const sky::RadarGrid pixels = cartography::pixels_over(rules.map(), kMapPixels);
  const Land land{pixels, sky::scan_map(rules, pixels)};
  const YearlyMap rain = yearly_precipitation(timeline, report.years);
  const YearlyMap snow = share_of_snow_days(timeline, report.years);
  return {zone_figure(report, rules, land),
          yearly_figure(land, interpolate(rain.samples, land), cartography::kYearlyPrecipMm, 1,
                        rain.years),
          yearly_figure(land, downscale_by_height(snow.samples, land),
                        cartography::kShareOfDaysWithSnow,
                        static_cast<double>(calendar.year_span(kFirstMoment).days()), snow.years)};
}

}  // namespace almanac::climate
