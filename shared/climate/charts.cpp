#include "shared/climate/charts.hpp"

#include <algorithm>
#include <cmath>

#include "shared/text/unicode.hpp"

namespace almanac::climate {
namespace {

using sky::Season;

// A chart's plotting area, within an SVG of 460 by 240.
constexpr sky::Rect kPlot{44, 10, 406, 204};

std::string picture(std::string_view label, const std::string& content) {
  return fmt::format(R"(<svg viewBox="0 0 460 240" role="img" aria-label="{}">{}</svg>)", label,
                     content);
}

std::string words_at(double x, double y, std::string_view anchor, std::string_view words) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     escape(words));
}

std::string rule(double x1, double y1, double x2, double y2) {
  return fmt::format(R"(<path class="grid" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", x1, y1, x2, y2);
}

// A chart's temperature axis, with grid lines at round numbers.
struct Scale {
  explicit Scale(const Report& report) {
    for (const Climate& climate : report.climates) {
      for (const SeasonSurvey& season : climate.seasons.values) {
        low = std::min(low, season.lowest_c());
        high = std::max(high, season.highest_c());
      }
    }
    while (high - low > 9 * step) step *= 2;
    low = step * std::floor(low / step);
    high = std::max(low + step, step * std::ceil(high / step));
  }

  double y(double celsius) const {
    return kPlot.y + kPlot.height * (high - celsius) / (high - low);
  }

  double low = 1e9;
  double high = -1e9;
  double step = 5;
};

// The area between two lines through the year.
template <class Top, class Bottom>
std::string ribbon(const Climate& climate, const Scale& scale, std::string_view style, Top top,
                   Bottom bottom) {
  std::vector<const DaySurvey*> days;
  for (const SeasonSurvey& season : climate.seasons.values) {
    for (const DaySurvey& day : season.days) days.push_back(&day);
  }
  const std::size_t stride = 1 + days.size() / 400;
  std::string there;
  std::string back;
  for (std::size_t i = 0; i < days.size(); i += stride) {
    const double x =
        kPlot.x + kPlot.width * (static_cast<double>(i) + 0.5) / static_cast<double>(days.size());
    there += fmt::format("{:.1f},{:.1f} ", x, scale.y(top(*days[i])));
    back.insert(0, fmt::format("{:.1f},{:.1f} ", x, scale.y(bottom(*days[i]))));
  }
  return fmt::format(R"(<polygon class="{}" points="{}{}"/>)", style, there, back);
}

template <class Key, class Share>
std::string bar(double y, double height, Share share_of) {
  std::string parts;
  double x = 64;
  for (const Key key : sky::kAll<Key>) {
    const double width = 386 * share_of(key);
    if (width == 0) continue;
    parts += fmt::format(
        R"(<rect class="{0}" x="{1:.1f}" y="{2}" width="{3:.1f}" height="{4}"><title>{0} {5:.1f}%</title></rect>)",
        name(key), x, y, width, height, 100 * share_of(key));
    x += width;
  }
  return parts;
}

}  // namespace

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char byte : text::printable(text)) {
    escaped += std::string_view("&<>\"'").find(byte) == std::string_view::npos
                   ? std::string(1, byte)
                   : fmt::format("&#{};", static_cast<int>(byte));
  }
  return escaped;
}

std::string colour_of(std::size_t climate) {
  return fmt::format("hsl({} 45% 74%)", (95 + 137 * climate) % 360);
}

std::string zone_map(const Report& report) {
  std::map<std::string, std::size_t> climate_of;
  for (std::size_t i = 0; i < report.climates.size(); ++i) {
    for (const auto& zone : report.climates[i].zones) climate_of[zone] = i;
  }
  const sky::Rect map = tiles_of(report.settings.world.map);
  auto zones = report.settings.sky.zones;
  std::ranges::stable_sort(zones, {}, &sky::ZoneRules::priority);
  zones.insert(zones.begin(), {"default", report.settings.sky.weather.default_biome_id, map});
  const double letter = std::max(map.width, map.height) / 36;
  std::string shapes;
  std::string labels;
  for (const sky::ZoneRules& zone : zones) {
    std::string points;
    for (const auto corner : outline(zone.shape))
      points += fmt::format("{},{} ", corner.x, corner.y);
    const auto found = climate_of.find(zone.id);
    const auto shape =
        fmt::format(R"(<polygon points="{}" fill="{}"><title>{}: {}</title></polygon>)", points,
                    found == climate_of.end() ? "#ddd" : colour_of(found->second), escape(zone.id),
                    escape(zone.biome));
    shapes += found == climate_of.end()
                  ? shape
                  : fmt::format(R"(<a href="#climate-{}">{}</a>)", found->second, shape);
    const sky::Rect box = intersection(bounds(zone.shape), map);
    if (&zone != zones.data() && box.width > 0.5 * letter * text::width(zone.id) &&
        box.height > letter)
      labels +=
          words_at(box.x + box.width / 2, box.y + box.height / 2 + letter / 3, "middle", zone.id);
  }
  return fmt::format(
      R"(<svg class="map" viewBox="0 0 {} {}" font-size="{:.1f}" role="img" aria-label="The zones">{}{}</svg>)",
      map.width, map.height, letter, shapes, labels);
}

std::string temperature_chart(const Report& report, const Climate& climate) {
  const Scale scale(report);
  std::string content;
  for (int line = 0; scale.low + line * scale.step <= scale.high; ++line) {
    const double celsius = scale.low + line * scale.step;
    content += rule(kPlot.x, scale.y(celsius), kPlot.x + kPlot.width, scale.y(celsius)) +
               words_at(kPlot.x - 6, scale.y(celsius) + 4, "end",
                        fmt::format("{}°C", std::lround(celsius)));
  }
  for (const Season season : sky::kAll<Season>) {
    const double x = kPlot.x + kPlot.width * static_cast<int>(season) / 4;
    content += rule(x, kPlot.y, x, kPlot.y + kPlot.height) +
               words_at(x + kPlot.width / 8, 232, "middle", label(season));
  }
  content += ribbon(
      climate, scale, "extreme", [](const DaySurvey& day) { return day.highest_c; },
      [](const DaySurvey& day) { return day.lowest_c; });
  content += ribbon(
      climate, scale, "usual", [](const DaySurvey& day) { return day.high_c.value(); },
      [](const DaySurvey& day) { return day.low_c.value(); });
  return picture("Temperature through the year", content);
}

std::string shares_chart(const Climate& climate) {
  std::string content;
  for (const Season season : sky::kAll<Season>) {
    const SeasonSurvey& survey = climate.seasons[season];
    const double y = 10 + 56 * static_cast<int>(season);
    content += words_at(56, y + 24, "end", label(season));
    content += bar<sky::State>(y, 30, [&](sky::State state) { return survey.states[state].share; });
    content += bar<sky::Band>(y + 33, 8, [&](sky::Band band) { return survey.bands[band]; });
  }
  return picture("Shares of each state and band", content);
}

}  // namespace almanac::climate
