#include "shared/base/text/integer.hpp"
#include "shared/climate/report/charts.hpp"
#include "shared/climate/report/map_figures.hpp"

namespace almanac::climate {
namespace {

constexpr std::array kStyles{
#include "report_style.inc"
};

std::string key_for(std::string_view style, std::string_view words) {
  return fmt::format(R"(<span><i class="key {}"></i>{}</span> )", style, words);
}

std::string swatch(std::size_t climate) {
  return fmt::format(R"(<i class="key" style="--colour: {}"></i>)", format_rgb(colour_of(climate)));
}

std::string table_for(const Climate& climate) {
  std::string rows;
  for (const auto& row : table_of(climate)) {
    std::string cells;
    for (const auto& cell : row)
      cells +=
          fmt::format("<{0}>{1}</{0}>", rows.empty() || cells.empty() ? "th" : "td", escape(cell));
    rows += "<tr>" + cells + "</tr>\n";
  }
  return R"(<div class="scroll"><table>)" + rows + "</table></div>\n";
}

std::string paragraphs_for(const Warnings& warnings) {
  std::string paragraphs;
  for (const Warning& warning : warnings)
    paragraphs += fmt::format(R"(<p class="warning"><code>{}</code>: {}</p>)", escape(warning.key),
                              escape(warning.text));
  return paragraphs;
}

std::string section_for(const Report& report, std::size_t index) {
  const Climate& climate = report.climates[index];
  std::string keys;
  for (const auto number : shown_kinds(climate)) {
    const sky::Kind& kind = climate.seasons.values.front()[number].kind;
    keys += fmt::format("<span><i {}></i>{}</span> ", style_of(kind, "key "),
                        escape(kind.in_sentence()));
  }
  keys += "<br>";
  for (const auto band : sky::kAll<sky::Band>) keys += key_for(name(band), name(band));
  return fmt::format(
      R"(<h2 id="climate-{}">{}{}</h2>{}
<div class="pair"><figure>{}<figcaption>{}{}</figcaption></figure>
<figure>{}<figcaption>{}</figcaption></figure></div>
{})",
      index, swatch(index), escape(title_of(climate)), paragraphs_for(climate.warnings),
      temperature_chart(report, climate), key_for("usual", "a usual day's low to high"),
      key_for("extreme", "the extremes"), shares_chart(climate), keys, table_for(climate));
}

}  // namespace

std::string to_html(const Report& report) {
  std::string contents;
  std::string sections = paragraphs_for(report.warnings);
  for (std::size_t i = 0; i < report.climates.size(); ++i) {
    const auto warnings = report.climates[i].warnings.size();
    contents += fmt::format(R"(<li>{}<a href="#climate-{}">{}</a> <b>{}</b></li>)", swatch(i), i,
                            escape(title_of(report.climates[i])),
                            warnings == 0 ? "" : text::count_of(warnings, "warning"));
    sections += section_for(report, i);
  }
  const MapFigures maps = map_figures(report);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>The climate of {0}</title><style>{1}</style></head><body>
<h1>The climate of {0}</h1>
<p class="about">{2} years of unforced weather with seed {3}, in {4}. Each zone is shown by its own seasons.
A kind's cell has its share of the time, and then its mean and its longest spell.</p>
<div class="pair">{5}<ul>{6}</ul></div>
<div class="pair yearly">{7}{8}</div>
{9}</body></html>
)",
                     escape(report.settings.world.name), kStyles[0], report.years, raw(report.seed),
                     sky::describe_seasons(report.settings.clock.calendar), maps.zones, contents,
                     maps.precipitation, maps.snow_days, sections);
}

}  // namespace almanac::climate
