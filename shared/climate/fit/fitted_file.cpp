#include "shared/climate/fit/fitted_file.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iomanip>
#include <sstream>

namespace almanac::climate {
namespace {

std::string string_of(const std::string& line) {
  return (std::ostringstream() << std::quoted(line)).str();
}

std::string key_of(const std::string& line) {
  return line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos
             ? line
             : string_of(line);
}

// Adding 0 turns -0 into 0.
double rounded(sky::Micro number) { return std::round(number.value() * 1'000) / 1'000 + 0.0; }

std::string table_of(const sky::Weights& weights) {
  std::vector<std::string> entries;
  for (const auto state : sky::kAll<sky::State>) {
    if (weights[state] > sky::Micro())
      entries.push_back(
          fmt::format("{} = {}", name(state), std::max(rounded(weights[state]), 0.001)));
  }
  return fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

}  // namespace

std::string write_fitted(const FittedWorld& world) {
  const sky::WeatherRules defaults;
  std::string file = fmt::format(
      "# Fitted to a weather station's daily records by `almanacctl climate fit`.\n"
      "# A heat of 0 is {}°C, and each 1 of heat is {}°C more.\n\n"
      "[world]\nname = {}\n\n[world_clock]\ndays_per_season = {}\n\n"
      "[weather]\ndefault_biome_id = {}\nlatitude = {}\nperiod_hours = {}\n",
      defaults.temp_at_zero_c.value(), defaults.degrees_per_heat.value(), string_of(world.name),
      world.days_per_season, string_of(world.biome), world.latitude_deg, world.period_hours);
  for (const auto season : sky::kAll<sky::Season>) {
    const sky::BiomeSeason& own = world.seasons[season];
    file += fmt::format(
        "\n[biomes.{}.{}]\nweather_weights = {}\nmomentum = {}\nseason_heat = [{}, {}, "
        "{}]\ndiurnal_amplitude = {}\njitter = {}\nprecip_mult = {:.4f}\n",
        key_of(world.biome), name(season), table_of(*own.weather_weights), rounded(*own.momentum),
        rounded(own.season_heat->start), rounded(own.season_heat->mid),
        rounded(own.season_heat->end), rounded(*own.diurnal_amplitude), rounded(*own.jitter),
        own.precip_mult->value());
    if (own.humidity) file += fmt::format("humidity = {}\n", rounded(*own.humidity));
    for (const auto state : sky::kAll<sky::State>) {
      if (own.transitions)
        file +=
            fmt::format("transitions.{} = {}\n", name(state), table_of(own.transitions->at(state)));
    }
  }
  return file;
}

}  // namespace almanac::climate
