#include <algorithm>

#include "shared/survey/warnings.hpp"

namespace almanac::climate {
namespace {

using sky::KindNumber;
using Season = sky::SeasonIndex;
using sky::State;

constexpr double kEndlessShare = 0.7;
constexpr double kEndlessDays = 7;
constexpr double kNoticeableShare = 0.05;
constexpr double kSteepC = 0.5;
constexpr double kGapC = 3;
constexpr double kColdestOnEarthC = -90;
constexpr double kHottestOnEarthC = 60;

class ClimateCheck {
 public:
  ClimateCheck(const sky::Zone& zone, const sky::Biome& biome, const Survey& seasons)
      : zone_(zone), weather_(*zone.weather), biome_(biome), seasons_(seasons) {}

  Warnings run() && {
    // A temperature that is far out is the cause of most else that would be found.
    check_extremes();
    for (const Season season : zone_.calendar->season_indexes()) {
      check_endless(season);
      check_snowless(season);
      check_gap(season);
    }
    for (const KindNumber kind : zone_.kinds->numbers())
      is_asked_for(kind) ? check_missing(kind) : check_unasked(kind);
    check_slope();
    return std::move(warnings_);
  }

 private:
  const std::string& name(Season season) const { return (*zone_.calendar)[season].id; }
  const sky::Kind& kind_of(KindNumber kind) const { return zone_.kinds->of(kind); }

  std::string biome_key(std::string_view key) const {
    return fmt::format("biomes.{}.{}", zone_.rules->biome, key);
  }

  std::string season_key(Season season, std::string_view key) const {
    return biome_key(fmt::format("{}.{}", name(season), key));
  }

  std::string weights_key(Season season) const {
    const sky::BiomeSeason& own = biome_.seasons[season];
    if (own.transitions) return season_key(season, "transitions");
    if (biome_.transitions) return biome_key("transitions");
    return own.weather_weights ? season_key(season, "weather_weights")
                               : biome_key("weather_weights");
  }

  std::string heat_key(Season season) const {
    return biome_.seasons[season].season_heat ? season_key(season, "season_heat")
                                              : fmt::format("weather.season_heat.{}", name(season));
  }

  double degrees(sky::Micro heat) const { return heat.value() * weather_.degrees_per_heat.value(); }

  Season season_with_most(KindNumber kind) const {
    return std::ranges::max(zone_.calendar->season_indexes(), {},
                            [&](Season season) { return seasons_[season][kind].share; });
  }

  // Whether the kind has a weight in any of the weights or transitions that a season uses.
  bool is_asked_for(KindNumber kind) const {
    const auto has = [&](const sky::Weights& weights) { return weights[kind] > sky::Micro(); };
    return std::ranges::any_of(biome_.seasons.values, [&](const sky::BiomeSeason& own) {
      const auto& rows = own.transitions ? own.transitions : biome_.transitions;
      return has(own.weather_weights ? *own.weather_weights : biome_.weather_weights) ||
             (rows && std::ranges::any_of(*rows, has, &sky::Transitions::value_type::second));
    });
  }

  bool is_brought_by_an_event(KindNumber kind) const {
    return std::ranges::any_of(zone_.event_weather->events(), [&](const auto& event) {
      return event.kind.has_id_of(kind_of(kind));
    });
  }

  void check_endless(Season season) {
    const SeasonSurvey& survey = seasons_[season];
    double share = 0;
    for (const KindSurvey& each : survey.kinds) share += is_wet(each.kind) ? each.share : 0;
    const double days = survey.longest_wet_hours.value() / 24;
    if (share < kEndlessShare && days < kEndlessDays) return;
    const auto momentum_key =
        biome_.seasons[season].momentum ? season_key(season, "momentum") : "weather.momentum";
    const bool is_snow = survey[State::kSnow].share > share / 2;
    warnings_.push_back(
        {"endless_rain", share >= 0.5 ? weights_key(season) : momentum_key,
         fmt::format("Endless {} in {}: it falls {:.0f}% of the time, and in a usual year for "
                     "{:.1f} days with no break. Lower its weather_weights, or momentum.",
                     is_snow ? "snow" : "rain", name(season), 100 * share, days)});
  }

  void check_snowless(Season season) {
    const double mean_c = seasons_[season].figures.celsius.value();
    if (mean_c > 0 || !biome_.snow_capable || (*zone_.climates)[season].allows_snow) return;
    warnings_.push_back(
        {"cold_without_snow", season_key(season, "weather_weights"),
         fmt::format("It averages {:.0f}°C in {}, but never snows then, because "
                     "weather.season_weight_mult.{}.snow is 0. Give snow a weight here.",
                     mean_c, name(season), name(season))});
  }

  void check_missing(KindNumber number) {
    if (seasons_[season_with_most(number)][number].share > 0) return;
    const sky::Kind& kind = kind_of(number);
    const auto warn = [&](std::string key, std::string_view cause) {
      warnings_.push_back(
          {"never_occurs", std::move(key),
           fmt::format("{} has a weight but never occurs: {}.", kind.label(), cause)});
    };
    const bool can_roll = std::ranges::any_of(
        zone_.climates->values, [&](const auto& climate) { return climate.can_roll(number); });
    const auto weight_key = biome_key(fmt::format("weather_weights.{}", kind.id()));
    if (number == State::kSnow && !biome_.snow_capable) {
      warn(biome_key("snow_capable"), "snow_capable is false");
    } else if (!can_roll) {
      warn(weight_key, "season_weight_mult leaves it none, or no row of transitions leads to it");
    } else if (!weather_.match_temperature) {
      return;  // merely rare
    } else if (kind.traits().melts && lowest_c() > weather_.snow_max_c.value() - kMatchingSlackC) {
      warn(weight_key, "it was always above snow_max_c, which turns it to rain");
    } else if (kind.traits().freezes &&
               highest_c() < weather_.rain_min_c.value() + kMatchingSlackC) {
      warn(weight_key, "it was always below rain_min_c");
    }
  }

  // Temperature matching can bring rain or snow that no weight asks for.
  void check_unasked(KindNumber number) {
    const sky::Kind& kind = kind_of(number);
    const Season season = season_with_most(number);
    const double share = seasons_[season][number].share;
    if (!is_wet(kind) || share < kNoticeableShare || is_brought_by_an_event(number)) return;
    warnings_.push_back(
        {"unasked_weather", biome_key(fmt::format("weather_weights.{}", kind.id())),
         fmt::format("{} has no weight, but falls {:.0f}% of the time in {}, because {}. Change "
                     "heat_bias, or set weather.match_temperature = false.",
                     kind.label(), 100 * share, name(season),
                     kind.traits().melts ? "rain turns to snow below rain_min_c"
                                         : "snow turns to rain above snow_max_c")});
  }

  void check_gap(Season season) {
    const Season next = zone_.calendar->season_after(season);
    const auto& climates = *zone_.climates;
    const double gap = degrees(climates[next].heat.start - climates[season].heat.end);
    if (std::abs(gap) <= kGapC) return;
    warnings_.push_back(
        {"temperature_jump", heat_key(biome_.seasons[season].season_heat ? season : next),
         fmt::format("The temperature jumps by {:+.1f}°C from {} to {}. End one's season_heat "
                     "where the next starts.",
                     gap, name(season), name(next))});
  }

  void check_slope() {
    const double steepest =
        std::ranges::max(seasons_.values, {}, &SeasonSurvey::steepest_c).steepest_c;
    if (steepest <= kSteepC) return;
    warnings_.push_back({"temperature_jump", "weather.blend_minutes",
                         fmt::format("The temperature jumps by up to {:.1f}°C in a minute. Raise "
                                     "blend_minutes, or narrow heat_delta.",
                                     steepest)});
  }

  double lowest_c() const {
    return std::ranges::min(seasons_.values, {}, &SeasonSurvey::lowest_c).lowest_c();
  }
  double highest_c() const {
    return std::ranges::max(seasons_.values, {}, &SeasonSurvey::highest_c).highest_c();
  }

  // The key that adds or takes away the most heat, and its value.
  std::pair<std::string, sky::Micro> largest_term() const {
    std::vector<std::pair<std::string, sky::Micro>> terms{
        {biome_key("heat_bias"), biome_.heat_bias}};
    for (const Season season : zone_.calendar->season_indexes()) {
      const sky::SeasonClimate& climate = (*zone_.climates)[season];
      const sky::BiomeSeason& own = biome_.seasons[season];
      for (const sky::Micro point : {climate.heat.mid, climate.heat.start, climate.heat.end})
        terms.emplace_back(heat_key(season), point);
      terms.emplace_back(own.diurnal_amplitude ? season_key(season, "diurnal_amplitude")
                                               : "weather.diurnal_amplitude",
                         climate.diurnal_amplitude);
      terms.emplace_back(own.jitter ? season_key(season, "jitter") : "weather.jitter",
                         climate.jitter);
    }
    for (const KindNumber number : zone_.kinds->numbers()) {
      const sky::Kind& kind = kind_of(number);
      terms.emplace_back(kind.is_own() ? fmt::format("weather.kinds.{}.heat_delta", kind.id())
                                       : fmt::format("weather.heat_delta.{}", kind.id()),
                         heat_delta_of(kind, weather_));
    }
    return std::ranges::max(terms, {},
                            [](const auto& term) { return std::abs(term.second.value()); });
  }

  void check_extremes() {
    if (lowest_c() >= kColdestOnEarthC && highest_c() <= kHottestOnEarthC) return;
    auto text = fmt::format("The temperature runs from {:.0f}°C to {:.0f}°C, past any on Earth.",
                            lowest_c(), highest_c());
    auto [key, heat] = largest_term();
    if (std::abs(weather_.temp_at_zero_c.value()) > std::abs(degrees(heat))) {
      key = "weather.temp_at_zero_c";
    } else {
      text += fmt::format(
          " This key is in heat, and {} of it is {:.0f}°C; weather.degrees_per_heat sets the "
          "scale.",
          heat.value(), degrees(heat));
    }
    warnings_.push_back({"extreme_temperature", std::move(key), std::move(text)});
  }

  // Matching leaves out the state's own heat, so it may see a temperature this far from the real
  // one.
  static constexpr double kMatchingSlackC = 8;

  const sky::Zone& zone_;
  const sky::WeatherRules& weather_;
  const sky::Biome& biome_;
  const Survey& seasons_;
  Warnings warnings_;
};

}  // namespace

Warnings climate_warnings(const sky::Zone& zone, const sky::Biome& biome, const Survey& seasons) {
  return ClimateCheck(zone, biome, seasons).run();
}

}  // namespace almanac::climate
