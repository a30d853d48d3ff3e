#include <nlohmann/json.hpp>

#include "client/ctl/commands.hpp"
#include "client/ctl/output_file.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/cli/world_source.hpp"
#include "shared/climate/report/report.hpp"
#include "shared/climate/report/sample.hpp"

namespace almanac::ctl {
namespace {

Action sample(CLI::App& flags) {
  struct Arguments {
    config::Source world;
    std::optional<Seed> seed;
    climate::SampleRequest request{.place = "default", .from = "0d", .length = "1y", .step = "1h"};
  };
  const auto arguments = std::make_shared<Arguments>();
  auto& request = arguments->request;
  cli::add_world_source(flags, arguments->world, "--config",
                        "A world file (default: the built-in world)");
  cli::add_seed(flags, arguments->seed, "The world's seed (default: the file's world.seed)");
  cli::add_place(flags, [arguments](const sky::Place& place) { arguments->request.place = place; });
  flags.add_option("--from", request.from, "The first row")
      ->type_name("MOMENT")
      ->capture_default_str();
  flags.add_option("--for", request.length, "How far; the end is excluded")
      ->type_name("DURATION")
      ->capture_default_str();
  flags.add_option("--step", request.step, "Between rows")
      ->type_name("DURATION")
      ->capture_default_str();
  return [arguments](Session&) {
    const auto settings = or_fail(arguments->world.load());
    const auto seed = arguments->seed ? arguments->seed : settings.world.seed;
    if (!seed)
      throw Failed(wire::to_failure(
          {Reason::kBadArgument, "this world has no world.seed, so give --seed N"}));
    or_fail(climate::write_samples(settings, *seed, arguments->request, std::cout));
  };
}

std::string to_text(const climate::Report& report) {
  std::string out = fmt::format(
      "{}: {} with seed {}. A kind has its share of the time (its mean and longest spell).\n",
      text::printable(report.settings.world.name), text::count_of(report.years, "year"),
      raw(report.seed));
  std::string warnings;
  for (const auto& warning : report.warnings)
    warnings += fmt::format("Warning: {}\n", text::printable(warning.line()));
  for (const auto& climate : report.climates) {
    const auto title = text::printable(title_of(climate));
    out += fmt::format("\n{}\n{}", title, table(table_of(climate), "  "));
    if (!climate.warnings.empty()) warnings += title + "\n";
    for (const auto& warning : climate.warnings)
      warnings += fmt::format("  Warning: {}\n", text::printable(warning.line()));
  }
  return out + "\n" + (warnings.empty() ? "There is nothing to warn of.\n" : warnings);
}

wire::Json json_value(const climate::Survey& seasons) {
  wire::Json by_season;
  for (const auto& season : seasons.values) {
    auto& figures = by_season[season.season.id];
    for (const auto& [key, value] : named_figures(season))
      figures[std::string(key)] = std::stod(fmt::format("{:.4f}", value));
  }
  return by_season;
}

std::string to_json(const climate::Report& report) {
  auto zones = wire::Json::array();
  auto warnings = wire::Json::array();
  const auto add_warning = [&](const std::string& zone, const climate::Warning& warning) {
    warnings.push_back(
        {{"zone_id", zone}, {"kind", warning.kind}, {"key", warning.key}, {"text", warning.text}});
  };
  for (const auto& warning : report.warnings) add_warning("", warning);
  for (const auto& climate : report.climates) {
    const auto seasons = json_value(climate.seasons);
    for (const auto& zone : climate.zones) {
      zones.push_back({{"zone_id", zone}, {"biome_id", climate.biome}, {"seasons", seasons}});
      for (const auto& warning : climate.warnings) add_warning(zone, warning);
    }
  }
  return wire::json_line({{"name", report.settings.world.name},
                          {"seed", std::to_string(raw(report.seed))},
                          {"years", report.years},
                          {"zones", zones},
                          {"warnings", warnings}}) +
         "\n";
}

Result<void> save(const std::string& path, const std::string& content,
                  const std::optional<std::string>& world_file) {
  std::error_code ignored;
  if (world_file && std::filesystem::equivalent(path, *world_file, ignored))
    return refuse(Reason::kBadArgument, "{} is the world file itself; give another name",
                  text::printable(path));
  return write_output(path, content);
}

Action report_climate(CLI::App& flags) {
  struct Arguments {
    config::Source world;
    std::optional<Seed> seed;
    std::optional<std::string> html;
    std::optional<std::string> csv;
    climate::ReportRequest request;
  };
  const auto arguments = std::make_shared<Arguments>();
  cli::add_world_source(flags, arguments->world, "file,--config",
                        "A world file (default: the built-in world)");
  cli::add_seed(flags, arguments->seed, "The world's seed (default: the file's world.seed, or 1)");
  flags.add_option("--zone", arguments->request.zone, "Only this zone")->type_name("ZONE");
  flags.add_option("--years", arguments->request.years, "How many to run (default: up to 100)")
      ->check(CLI::Range(1, 10'000));
  flags.add_option("--html", arguments->html, "Also write a page with charts and maps")
      ->type_name("FILE");
  flags.add_option("--csv", arguments->csv, "Also write a row for each zone and season")
      ->type_name("FILE");
  return [arguments](Session& session) {
    const auto settings = or_fail(arguments->world.load());
    arguments->request.seed = arguments->seed.value_or(settings.world.seed.value_or(Seed{1}));
    const auto report = or_fail(climate::make_report(settings, arguments->request));
    if (arguments->html) or_fail(save(*arguments->html, to_html(report), arguments->world.file));
    if (arguments->csv) or_fail(save(*arguments->csv, to_csv(report), arguments->world.file));
    std::cout << (session.options.json ? to_json(report) : to_text(report));
  };
}

}  // namespace

void add_climate_commands(CLI::App& root, Commands& commands) {
  auto& climate =
      Commands::group(root, "climate", "Make and study a world file's weather with no server");
  commands.add(climate, "fit", "Print a world file with a weather station's climate", fit_climate);
  commands.add(climate, "report", "What each zone's seasons will be like, with warnings",
               report_climate);
  commands.add(climate, "sample", "A place's natural weather as CSV", sample);
}

}  // namespace almanac::ctl
