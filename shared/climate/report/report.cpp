#include "shared/climate/report/report.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text/unicode.hpp"
#include "shared/climate/report/csv.hpp"

namespace almanac::climate {
namespace {

constexpr std::int64_t kDefaultYears = 100;
constexpr std::int64_t kDefaultMaxDays = 200'000;  // of all climates together
constexpr std::int64_t kMaxDays = 10'000'000;

std::string percent(double share) {
  if (share == 0) return "-";
  return share < 0.005 ? "<1%" : fmt::format("{:.0f}%", 100 * share);
}

std::string length(double hours) {
  return hours < 47.5 ? fmt::format("{:.0f}h", hours) : fmt::format("{:.1f}d", hours / 24);
}

}  // namespace

Result<Report> make_report(config::Settings settings, const ReportRequest& request) {
  const auto timeline = sky::Timeline::natural(request.seed, settings.clock.calendar, settings.sky);
  const sky::CompiledSky& rules = timeline.rules_at({});
  const auto only = rules.find_typed(request.zone.value_or(sky::ZoneId::unzoned().key()));
  if (!only) return pass_on(only);
  Report report{std::move(settings), request.seed};
  const WrittenKeys written(report.settings);
  report.warnings = world_warnings(report.settings, written);
  auto groups = zones_by_climate(rules);
  if (request.zone) groups.assign(1, {*only});
  for (const auto& group : groups) {
    Climate& climate = report.climates.emplace_back(
        Climate{group.front().rules->biome, group.front().latitude_deg < 0});
    for (const sky::Zone& zone : group) climate.zones.push_back(zone.written_id());
  }
  const auto days_a_year =
      std::ssize(report.climates) * rules.calendar().year_span(kFirstMoment).days();
  report.years = request.years.value_or(
      static_cast<int>(std::clamp<std::int64_t>(kDefaultMaxDays / days_a_year, 1, kDefaultYears)));
  if (report.years * days_a_year > kMaxDays)
    return refuse(
        Reason::kOverLimit,
        "that is {} days of weather, and the limit is {}; give fewer --years, or a --zone",
        report.years * days_a_year, kMaxDays);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    Climate& climate = report.climates[i];
    const sky::Zone& zone = groups[i].front();
    climate.seasons = survey(timeline, zone, report.years);
    climate.warnings = climate_warnings(zone, climate.seasons, written);
  }
  return report;
}

std::string title_of(const Climate& climate) {
  constexpr std::size_t kMaxNamed = 8;
  auto zones = climate.zones;
  if (zones.size() > kMaxNamed) {
    zones.resize(kMaxNamed);
    zones.back() = fmt::format("{} more", climate.zones.size() - kMaxNamed + 1);
  }
  return fmt::format("{}: {}{}", text::list(zones), climate.biome,
                     climate.is_southern ? ", in the south" : "");
}

std::vector<std::pair<std::string, double>> named_figures(const SeasonSurvey& season) {
  const Figures& figures = season.figures;
  std::vector<std::pair<std::string, double>> named{
      {"wet_days", figures.wet.value()},
      {"wet_after_wet", figures.wet_after_wet.value()},
      {"longest_wet_hours", season.longest_wet_hours.value()},
      {"lowest_c", season.lowest_c()},
      {"mean_c", figures.celsius.value()},
      {"highest_c", season.highest_c()},
      {"daily_range_c", figures.range.value()}};
  for (const auto band : sky::kAll<sky::Band>)
    named.emplace_back(fmt::format("{}_share", name(band)), season.bands[band]);
  for (const KindSurvey& each : season.kinds) {
    // A kind called "hot" must not take the band's column.
    const auto id = (sky::parse<sky::Band>(each.kind.id()) ? "kind_" : "") + each.kind.id();
    named.emplace_back(id + "_share", each.share);
    named.emplace_back(id + "_mean_hours", each.spell_hours.value());
    named.emplace_back(id + "_longest_hours", each.longest_hours);
  }
  named.insert(named.end(), {{"precip_mm", season.precip_mm},
                             {"snow_cover_days", season.snow_days},
                             {"deepest_snow_cm", season.deepest_snow_cm}});
  return named;
}

std::string to_csv(const Report& report) {
  std::string csv = "zone,biome,season";
  for (const auto& [name, value] : named_figures(report.climates.front().seasons.values.front()))
    csv += "," + name;
  for (const Climate& climate : report.climates) {
    std::vector<std::string> rows;
    for (const SeasonSurvey& season : climate.seasons.values) {
      auto& row =
          rows.emplace_back(fmt::format("{},{}", csv_cell(climate.biome), season.season.id));
      for (const auto& [name, value] : named_figures(season)) row += fmt::format(",{:.4f}", value);
    }
    for (const auto& zone : climate.zones) {
      for (const auto& row : rows) csv += fmt::format("\n{},{}", csv_cell(zone), row);
    }
  }
  return csv + "\n";
}

std::vector<sky::KindNumber> shown_kinds(const Climate& climate) {
  std::vector<sky::KindNumber> shown;
  for (std::size_t i = 0; i < climate.seasons.values.front().kinds.size(); ++i) {
    const sky::KindNumber kind(i);
    const auto occurs = [&](const SeasonSurvey& season) { return season[kind].share > 0; };
    if (!kind.is_own() || std::ranges::any_of(climate.seasons.values, occurs))
      shown.push_back(kind);
  }
  return shown;
}

std::vector<std::vector<std::string>> table_of(const Climate& climate) {
  std::vector<std::vector<std::string>> rows;
  const auto add = [&](const std::string& label, const auto& cell_of) {
    auto& row = rows.emplace_back(1, label);
    for (const SeasonSurvey& season : climate.seasons.values) row.push_back(cell_of(season));
  };
  add("", [](const SeasonSurvey& season) { return season.season.name; });
  for (const sky::KindNumber number : shown_kinds(climate)) {
    add(climate.seasons.values.front()[number].kind.label(), [&](const SeasonSurvey& season) {
      const auto& [kind, share, spell_hours, longest_hours] = season[number];
      return share == 0 ? "-"
                        : fmt::format("{} ({}, {})", percent(share), length(spell_hours.value()),
                                      length(longest_hours));
    });
  }
  add("Wet days", [](const SeasonSurvey& season) { return percent(season.figures.wet.value()); });
  add("Precipitation", [](const SeasonSurvey& season) {
    return season.precip_mm == 0 ? "-" : fmt::format("{:.0f} mm", season.precip_mm);
  });
  add("Snow cover", [](const SeasonSurvey& season) {
    return season.snow_days == 0
               ? "-"
               : fmt::format("{:.1f}d (to {:.0f} cm)", season.snow_days, season.deepest_snow_cm);
  });
  add("Mean", [](const SeasonSurvey& season) {
    return fmt::format("{:.1f}°C", season.figures.celsius.value());
  });
  add("Daily range", [](const SeasonSurvey& season) {
    return fmt::format("{:.1f}°C", season.figures.range.value());
  });
  add("Extremes", [](const SeasonSurvey& season) {
    return fmt::format("{} to {}°C", std::lround(season.lowest_c()),
                       std::lround(season.highest_c()));
  });
  for (const auto band : sky::kAll<sky::Band>)
    add(text::capitalize(name(band)),
        [&](const SeasonSurvey& season) { return percent(season.bands[band]); });
  return rows;
}

}  // namespace almanac::climate
