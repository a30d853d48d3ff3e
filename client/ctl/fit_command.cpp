#include <nlohmann/json.hpp>

#include "client/ctl/commands.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/files/text_file.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/climate/fit/fit.hpp"
#include "shared/climate/station/header.hpp"

namespace almanac::ctl {
namespace {

using station::Column;
using station::Degrees;
using station::Depth;

struct Arguments {
  std::string file;
  station::Hints hints;
  std::optional<std::pair<Degrees, Depth>> units;
  climate::FitOptions options;
};

template <class Value>
void add_choice(CLI::App& flags, const std::string& name, std::optional<Value>& place,
                std::map<std::string, Value> choices, const std::string& help) {
  const auto set = [&place, name, help, choices = std::move(choices)](const std::string& typed) {
    const auto found = choices.find(text::ascii_lower(typed));
    if (found == choices.end())
      throw CLI::ValidationError(name, text::quote(typed) + " is not " + help);
    place = found->second;
  };
  add_text(flags, name, "", set, help);
}

template <class Enum>
std::map<std::string, Enum> by_name(std::map<std::string, Enum> others = {}) {
  for (const Enum each : sky::kAll<Enum>) others.emplace(sky::name(each), each);
  return others;
}

void add_reading_flags(CLI::App& flags, Arguments& arguments) {
  station::Hints& hints = arguments.hints;
  constexpr std::pair kImperial{Degrees::kFahrenheit, Depth::kInches};
  add_choice(flags, "--units", arguments.units,
             {{"metric", {Degrees::kCelsius, Depth::kMillimetres}},
              {"imperial", kImperial},
              {"standard", kImperial},
              {"tenths", {Degrees::kTenths, Depth::kTenths}}},
             "metric (°C, mm), imperial (°F, inches) or tenths (of °C and mm)");
  add_choice(
      flags, "--temp-unit", hints.degrees,
      by_name<Degrees>({{"celsius", Degrees::kCelsius}, {"fahrenheit", Degrees::kFahrenheit}}),
      "c, f, k or tenths, for temperatures alone");
  add_choice(flags, "--precip-unit", hints.depth, by_name<Depth>({{"inches", Depth::kInches}}),
             "mm, cm, in or tenths, for precipitation alone");
  add_choice(flags, "--date-order", hints.date_order, by_name<station::DateOrder>(),
             "dmy, mdy or ymd");
  flags.add_option("--station", hints.station, "One of several, by its id or part of its name")
      ->type_name("ID");
  for (const auto& [column, what] : {std::pair{Column::kDate, "the date"},
                                     {Column::kPrecipitation, "precipitation"},
                                     {Column::kHigh, "the day's high"},
                                     {Column::kLow, "the day's low"},
                                     {Column::kSnow, "snowfall"},
                                     {Column::kHumidity, "the day's mean humidity"},
                                     {Column::kDewPoint, "the day's mean dew point"},
                                     {Column::kStation, "the station"}}) {
    add_text(
        flags, std::string(flag_for(column)), "NAME",
        [&hints, kind = column](const std::string& title) { hints.columns[kind] = title; },
        fmt::format("The column of {}", what));
  }
}

void add_world_flags(CLI::App& flags, climate::FitOptions& options) {
  add_choice(flags, "--hemisphere", options.is_southern,
             {{"north", false}, {"northern", false}, {"south", true}, {"southern", true}},
             "north or south (default: by the latitude, or the warmer half of the year)");
  flags.add_option("--latitude", options.latitude_deg, "In degrees; south is negative")
      ->check(CLI::Range(-90.0, 90.0));
  flags.add_flag("--allow-short", options.allows_short, "Fit under a year of records");
  flags.add_option("--name", options.name, "Of the world (default: the station's)")
      ->type_name("NAME");
  flags.add_option("--biome", options.biome, "The biome's id")
      ->type_name("ID")
      ->capture_default_str();
  flags.add_option("--days-per-season", options.days_per_season, "In the game")
      ->check(CLI::Range(1, sky::kMaxDaysPerSeason))
      ->capture_default_str();
}

std::string comparison(const station::Station& station, const climate::Fit& fit) {
  std::vector<Row> rows{
      {"", "Wet days", "Wet after wet", "Mean °C", "Daily range °C", "mm a day", "Humidity"}};
  for (const auto season : sky::kAll<sky::Season>) {
    const auto cell = [&](climate::Mean climate::Figures::*figure, int decimals) {
      const auto show = [&](const climate::Mean& mean) {
        return mean.count() == 0 ? "-" : fmt::format("{:.{}f}", mean.value(), decimals);
      };
      return show(fit.station.seasons[season].figures.*figure) + " / " +
             show(fit.simulated[built_in_index(season)].figures.*figure);
    };
    using climate::Figures;
    rows.push_back({label(season), cell(&Figures::wet, 3), cell(&Figures::wet_after_wet, 3),
                    cell(&Figures::celsius, 1), cell(&Figures::range, 1),
                    cell(&Figures::precip_mm, 2), cell(&Figures::humidity, 2)});
  }
  const auto year_of = [](std::chrono::sys_days date) {
    return int{std::chrono::year_month_day(date).year()};
  };
  auto out = fmt::format("The station's {} of {} to {} / {} simulated years:\n{}",
                         text::count_of(std::ssize(station.days), "day"),
                         year_of(station.days.begin()->first),
                         year_of(station.days.rbegin()->first), fit.years, table(rows, "  "));
  for (const auto* notes : {&station.notes, &fit.station.notes}) {
    for (const auto& note : *notes) out += note + "\n";
  }
  return out;
}

}  // namespace

Action fit_climate(CLI::App& flags) {
  const auto arguments = std::make_shared<Arguments>();
  flags.add_option("file", arguments->file, "A station's daily records")
      ->type_name("CSV")
      ->required();
  add_reading_flags(flags, *arguments);
  add_world_flags(flags, arguments->options);
  return [arguments](Session& session) {
    auto& [file, hints, units, options] = *arguments;
    if (units && !hints.degrees) hints.degrees = units->first;
    if (units && !hints.depth) hints.depth = units->second;
    const auto about_the_file = [name = text::printable(file)](const Refusal& refusal) {
      return Refusal{refusal.reason, name + ": " + refusal.message};
    };
    const auto station =
        or_fail(station::read_station(or_fail(text::read_file(file, station::kMaxFileBytes)), hints)
                    .map_error(about_the_file));
    const auto fit = or_fail(climate::fit(station, options).map_error(about_the_file));
    std::cout << (session.options.json ? wire::json_line({{"world_file", fit.world_file}}) + "\n"
                                       : fit.world_file)
              << std::flush;
    std::cerr << comparison(station, fit);
  };
}

}  // namespace almanac::ctl
