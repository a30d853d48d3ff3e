#include "shared/climate/report/charts.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text/unicode.hpp"

namespace almanac::climate {
namespace {

// A chart's plotting area, within an SVG of 460 by 240.
constexpr sky::Rect kPlot{44, 10, 406, 204};

std::string picture(std::string_view label, const std::string& content, double height = 240) {
  return fmt::format(R"(<svg viewBox="0 0 460 {}" role="img" aria-label="{}">{}</svg>)", height,
                     label, content);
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

struct Part {
  std::string attributes;
  std::string title;
  double share = 0;
};

std::string bar(double y, double height, const std::vector<Part>& parts) {
  std::string rects;
  double x = 10;
  for (const auto& [attributes, title, share] : parts) {
    if (share == 0) continue;
    rects += fmt::format(
        R"(<rect {} x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>{} {:.1f}%</title></rect>)",
        attributes, x, y, 440 * share, height, escape(title), 100 * share);
    x += 440 * share;
  }
  return rects;
}

}  // namespace

std::string style_of(const sky::Kind& kind, std::string_view more_classes) {
  std::string colour;
  if (const auto given = kind.facts().colour) {
    colour = format_rgb(*given);
  } else if (kind.is_own()) {
    unsigned hue = 0;
    for (const char byte : kind.id()) hue = (31 * hue + static_cast<unsigned char>(byte)) % 360;
    colour = fmt::format("hsl({} 50% 55%)", hue);
  }
  return fmt::format(R"(class="{}{}"{})", more_classes, name(kind.state()),
                     colour.empty() ? "" : fmt::format(R"( style="--colour: {}")", colour));
}

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char byte : text::printable(text)) {
    escaped += std::string_view("&<>\"'").find(byte) == std::string_view::npos
                   ? std::string(1, byte)
                   : fmt::format("&#{};", static_cast<int>(byte));
  }
  return escaped;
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
  double days = 0;
  for (const SeasonSurvey& season : climate.seasons.values)
    days += static_cast<double>(season.days.size());
  double x = kPlot.x;
  for (const SeasonSurvey& season : climate.seasons.values) {
    constexpr double kLetterWidth = 6.5;
    const double width = kPlot.width * static_cast<double>(season.days.size()) / days;
    const auto letters =
        text::decode(season.season.name).substr(0, static_cast<std::size_t>(width / kLetterWidth));
    content += rule(x, kPlot.y, x, kPlot.y + kPlot.height) +
               words_at(x + width / 2, 232, "middle", text::encode(letters));
    x += width;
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
  double y = 0;
  for (const SeasonSurvey& season : climate.seasons.values) {
    std::vector<Part> kinds;
    kinds.reserve(season.kinds.size());
    for (const KindSurvey& each : season.kinds)
      kinds.push_back({style_of(each.kind), each.kind.in_sentence(), each.share});
    std::vector<Part> bands;
    bands.reserve(sky::kCount<sky::Band>);
    for (const auto band : sky::kAll<sky::Band>)
      bands.push_back(
          {fmt::format(R"(class="{}")", name(band)), std::string(name(band)), season.bands[band]});
    content += words_at(10, y + 16, "start", season.season.name) + bar(y + 21, 26, kinds) +
               bar(y + 49, 7, bands);
    y += 60;
  }
  return picture("Shares of each kind of weather and each band", content, std::max(y, 240.0));
}

}  // namespace almanac::climate
