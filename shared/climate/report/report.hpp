// The climate report: statistics of a world file's weather, simulated with no server.
#pragma once

#include "shared/climate/survey/warnings.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::climate {

// Zones of one biome in one hemisphere differ only by chance, so only the first is simulated.
struct Climate {
  std::string biome;
  bool is_southern = false;
  std::vector<std::string> zones;
  Survey seasons;
  std::vector<Warning> warnings;
};

struct Report {
  config::Settings settings;
  Seed seed{};
  int years = 0;
  std::vector<Climate> climates;
  Warnings warnings;  // those that belong to no one climate
};

struct ReportRequest {
  Seed seed{};
  std::optional<int> years;  // default: 100, or fewer in a very large world
  std::optional<std::string> zone;
};

Result<Report> make_report(config::Settings settings, const ReportRequest& request);

// "mirefen: wetland", or "a, b, c and 7 more: forest, in the south"
std::string title_of(const Climate& climate);

// One row for each zone and season.
std::string to_csv(const Report& report);

// One self-contained HTML page.
std::string to_html(const Report& report);

// A season's figures by the names that the CSV and JSON give them.
std::vector<std::pair<std::string, double>> named_figures(const SeasonSurvey& season);

// The built-in kinds, and those of the world's own that occur in this climate.
std::vector<sky::KindNumber> shown_kinds(const Climate& climate);

// The rows of a climate's table, as people read it: a label, and a cell for each season.
std::vector<std::vector<std::string>> table_of(const Climate& climate);

}  // namespace almanac::climate
