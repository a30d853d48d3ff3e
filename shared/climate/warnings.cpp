#include "shared/climate/warnings.hpp"

#include <algorithm>

namespace almanac::climate {
namespace {

using sky::Season;
using sky::State;
using Warnings = std::vector<Warning>;

constexpr double kEndlessShare = 0.7;
constexpr double kEndlessDays = 7;
constexpr double kSteepC = 0.5;
constexpr double kGapC = 3;
constexpr double kColdestOnEarthC = -90;
constexpr double kHottestOnEarthC = 60;

void check_rain(Season season, const SeasonSurvey& survey, Warnings& warnings) {
  double share = 0;
  for (const State state : sky::kAll<State>)
    share += is_wet(state) ? survey.states[state].share : 0;
  const double days = survey.longest_wet_hours.value() / 24;
  if (share < kEndlessShare && days < kEndlessDays) return;
  const bool is_snow = survey.states[State::kSnow].share > share / 2;
  warnings.push_back(
      {"endless_rain",
       fmt::format("Endless {} in {}: it falls {:.0f}% of the time, and in a usual year for {:.1f} "
                   "days with no break. Lower its weather_weights, or momentum.",
                   is_snow ? "snow" : "rain", name(season), 100 * share, days)});
}

// Whether the state has a weight in any of the weights or transitions that a season uses.
bool is_asked_for(const sky::Biome& biome, State state) {
  const auto has = [&](const std::optional<sky::Weights>& weights) {
    return weights && (*weights)[state] > sky::Micro();
  };
  return std::ranges::any_of(biome.seasons.values, [&](const sky::BiomeSeason& own) {
    const auto& rows = own.transitions ? own.transitions : biome.transitions;
    return has(own.weather_weights.value_or(biome.weather_weights)) ||
           (rows && std::ranges::any_of(rows->values, has));
  });
}

std::optional<std::string_view> why_never(const sky::Zone& zone, const sky::Biome& biome,
                                          State state) {
  if (state == State::kSnow && !biome.snow_capable) return "snow_capable is false";
  const bool can_roll = std::ranges::any_of(
      zone.climates->values, [&](const auto& climate) { return reachable_states(climate)[state]; });
  if (!can_roll) return "season_weight_mult leaves it none, or no row of transitions leads to it";
  if (!is_wet(state) || !zone.weather->match_temperature) return std::nullopt;  // merely rare
  return state == State::kSnow ? "it was always above snow_max_c, which turns it to rain"
                               : "it was always below rain_min_c";
}

void check_states(const sky::Zone& zone, const sky::Biome& biome, const Survey& seasons,
                  Warnings& warnings) {
  for (const State state : sky::kAll<State>) {
    if (!is_asked_for(biome, state) ||
        std::ranges::any_of(seasons.values, [&](const SeasonSurvey& season) {
          return season.states[state].share > 0;
        }))
      continue;
    if (const auto cause = why_never(zone, biome, state))
      warnings.push_back({"never_occurs", fmt::format("{} has a weight but never occurs: {}.",
                                                      label(usual_look(state)), *cause)});
  }
}

void check_jumps(const sky::Zone& zone, const Survey& seasons, Warnings& warnings) {
  for (std::size_t i = 0; i < 4; ++i) {
    const auto& climates = zone.climates->values;
    const double gap =
        ((climates[(i + 1) % 4].heat.start - climates[i].heat.end) * zone.weather->degrees_per_heat)
            .value();
    if (std::abs(gap) > kGapC)
      warnings.push_back(
          {"temperature_jump",
           fmt::format("The temperature jumps by {:+.1f}°C from {} to {}. End one's season_heat "
                       "where the next starts.",
                       gap, name(sky::kAll<Season>[i]), name(sky::kAll<Season>[(i + 1) % 4]))});
  }
  const double steepest =
      std::ranges::max(seasons.values, {}, &SeasonSurvey::steepest_c).steepest_c;
  if (steepest > kSteepC)
    warnings.push_back(
        {"temperature_jump", fmt::format("The temperature jumps by up to {:.1f}°C in a minute. "
                                         "Raise blend_minutes, or narrow heat_delta.",
                                         steepest)});
}

void check_extremes(const Survey& seasons, Warnings& warnings) {
  const double lowest = std::ranges::min(seasons.values, {}, &SeasonSurvey::lowest_c).lowest_c();
  const double highest = std::ranges::max(seasons.values, {}, &SeasonSurvey::highest_c).highest_c();
  if (lowest < kColdestOnEarthC || highest > kHottestOnEarthC)
    warnings.push_back(
        {"extreme_temperature",
         fmt::format(
             "The temperature runs from {:.0f}°C to {:.0f}°C, past any on Earth. season_heat and "
             "heat_bias are in heat, each unit of which is degrees_per_heat.",
             lowest, highest)});
}

}  // namespace

Warnings warnings_for(const sky::Zone& zone, const sky::Biome& biome, const Survey& seasons) {
  Warnings warnings;
  for (const Season season : sky::kAll<Season>) check_rain(season, seasons[season], warnings);
  check_states(zone, biome, seasons, warnings);
  check_jumps(zone, seasons, warnings);
  check_extremes(seasons, warnings);
  return warnings;
}

}  // namespace almanac::climate
