#include <algorithm>
#include <cmath>
#include <numbers>

#include "shared/climate/survey/warnings.hpp"

namespace almanac::climate {
namespace {

using sky::KindNumber;
using Season = sky::SeasonIndex;
using sky::State;

constexpr double kEndlessShare = 0.7;
constexpr double kEndlessHours = 7 * 24;
constexpr double kEventsPart = 0.25;  // of endless rain, from which events may be its cause
constexpr double kNoticeableShare = 0.05;
constexpr double kSteepC = 0.5;
constexpr double kGapC = 3;
constexpr double kColdestOnEarthC = -90;
constexpr double kHottestOnEarthC = 60;

// A key that may be the cause of a warning.
struct Suspect {
  std::string key;
  std::string advice;
  bool bears_on_it = true;  // false if it has no effect here, or pulls the other way
};
using Suspects = std::vector<Suspect>;

// A key's part in the temperature, or in how fast the temperature changes.
struct Term {
  std::string key;
  double celsius = 0;
};

Suspects largest_first(std::vector<Term> terms, const std::string& advice) {
  std::ranges::stable_sort(terms, std::greater(), &Term::celsius);
  Suspects suspects;
  for (Term& term : terms) suspects.push_back({std::move(term.key), advice, term.celsius > 0});
  return suspects;
}

Suspects operator+(Suspects first, const Suspects& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The event that brings the most of `total`, if events are why it reaches the limit.
std::optional<std::string> event_behind(const ByEvent& parts, double total, double limit) {
  double brought = 0;
  for (const auto& [id, part] : parts) brought += part;
  if (total < limit || total - brought >= limit || brought < kEventsPart * total)
    return std::nullopt;
  return std::ranges::max_element(parts, {}, &ByEvent::value_type::second)->first;
}

class ClimateCheck {
 public:
  ClimateCheck(const sky::Zone& zone, const Survey& seasons, const WrittenKeys& written)
      : zone_(zone),
        weather_(*zone.weather),
        biome_(zone.compiled_sky->biome_of(zone)),
        seasons_(seasons),
        written_(written) {}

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
  // Blames the first suspect that the author wrote. If there is none, the author made no mistake.
  void warn(std::string_view kind, const std::string& finding, const Suspects& suspects) {
    const auto cause = std::ranges::find_if(suspects, [&](const Suspect& suspect) {
      return suspect.bears_on_it && written_.has(suspect.key);
    });
    if (cause != suspects.end())
      warnings_.push_back({kind, cause->key, fmt::format("{} {}", finding, cause->advice)});
  }

  const std::string& name(Season season) const { return (*zone_.calendar)[season].id; }
  const sky::Kind& kind_of(KindNumber kind) const { return zone_.kinds->of(kind); }
  const sky::SeasonClimate& climate(Season season) const { return (*zone_.climates)[season]; }

  std::string biome_key(std::string_view key) const {
    return fmt::format("biomes.{}.{}", zone_.rules->biome, key);
  }

  std::string season_key(Season season, std::string_view key) const {
    return biome_key(fmt::format("{}.{}", name(season), key));
  }

  // A season's own key if it has one, and otherwise that of [weather].
  std::string own_or_general_key(Season season, bool is_own, std::string_view key) const {
    return is_own ? season_key(season, key) : fmt::format("weather.{}", key);
  }

  std::string weights_key(Season season) const {
    return biome_.seasons[season].weather_weights ? season_key(season, "weather_weights")
                                                  : biome_key("weather_weights");
  }

  std::string transitions_key(Season season) const {
    return biome_.seasons[season].transitions ? season_key(season, "transitions")
                                              : biome_key("transitions");
  }

  std::string multipliers_key(Season season) const {
    return fmt::format("weather.season_weight_mult.{}", name(season));
  }

  std::string heat_key(Season season) const {
    return biome_.seasons[season].season_heat ? season_key(season, "season_heat")
                                              : fmt::format("weather.season_heat.{}", name(season));
  }

  std::string heat_delta_key(const sky::Kind& kind) const {
    return kind.is_own() ? fmt::format("weather.kinds.{}.heat_delta", kind.id())
                         : fmt::format("weather.heat_delta.{}", kind.id());
  }

  // A season's own weights and transitions are used as they are written.
  bool is_multiplied(Season season) const {
    const sky::BiomeSeason& own = biome_.seasons[season];
    return climate(season).has_transitions ? !own.transitions : !own.weather_weights;
  }

  double degrees(sky::Micro heat) const { return heat.value() * weather_.degrees_per_heat.value(); }

  // What a map does is meant, so no key of the biome is blamed for it.
  double degrees_from_map() const { return degrees(zone_.local_heat.sum()); }
  bool map_turns_cloud_to_rain() const {
    return 7 * raw(zone_.microclimate.wet) >= 8 * raw(sky::RainFactor::kFlatLand);
  }

  // What the map adds to the temperature, in the direction of `sign`.
  std::vector<Term> map_terms(double sign) const {
    return {{"map.height_range_m", sign * degrees(zone_.local_heat.altitude)},
            {"map.warmth_range_c", sign * degrees(zone_.local_heat.warmth)}};
  }

  Season season_with_most(KindNumber kind) const {
    return std::ranges::max(zone_.calendar->season_indexes(), {},
                            [&](Season season) { return seasons_[season][kind].share; });
  }

  const sky::Weights& weights_in(Season season) const {
    const auto& own = biome_.seasons[season].weather_weights;
    return own ? *own : biome_.weather_weights;
  }

  bool is_in_transitions(KindNumber kind, Season season) const {
    const auto& own = biome_.seasons[season].transitions;
    const auto& rows = own ? own : biome_.transitions;
    return climate(season).has_transitions && std::ranges::any_of(*rows, [&](const auto& row) {
             return row.second[kind] > sky::Micro();
           });
  }

  bool is_asked_for(KindNumber kind, Season season) const {
    return weights_in(season)[kind] > sky::Micro() || is_in_transitions(kind, season);
  }

  bool is_asked_for(KindNumber kind) const {
    return std::ranges::any_of(zone_.calendar->season_indexes(),
                               [&](Season season) { return is_asked_for(kind, season); });
  }

  bool is_brought_by_an_event(KindNumber kind) const {
    return std::ranges::any_of(zone_.event_weather->events(), [&](const auto& event) {
      return event.covers(zone_.number) && event.kind.has_id_of(kind_of(kind));
    });
  }

  // What each key adds to the season's temperature, in the direction of `sign`.
  std::vector<Term> heat_terms(Season season, double sign) const {
    const sky::HeatCurve& curve = climate(season).heat;
    std::vector<Term> terms{{biome_key("heat_bias"), sign * degrees(biome_.heat_bias)},
                            {"weather.temp_at_zero_c",
                             sign * (weather_.temp_at_zero_c - usual_.temp_at_zero_c).value()}};
    for (const sky::Micro point : {curve.start, curve.mid, curve.end})
      terms.push_back({heat_key(season), sign * degrees(point)});
    for (const KindSurvey& each : seasons_[season].kinds) {
      if (each.share > 0)
        terms.push_back(
            {heat_delta_key(each.kind), sign * degrees(heat_delta_of(each.kind, weather_))});
    }
    return terms;
  }

  // The keys that may have made the season too warm, with a `sign` of 1, or too cold, with -1.
  Suspects heat_suspects(Season season, double sign, const std::string& otherwise) const {
    const auto advice = fmt::format("{} this key, or {}.", sign > 0 ? "Lower" : "Raise", otherwise);
    return largest_first(heat_terms(season, sign), advice) +
           Suspects{
               {heat_key(season), advice},
               {"weather.degrees_per_heat", fmt::format("Change this scale, or {}.", otherwise)}};
  }

  Suspects wetness_suspects(Season season) const {
    const std::string advice = "Give wet weather less weight here.";
    Suspects suspects;
    double wet_less_dry = 0;
    for (const auto& [number, weight] : weights_in(season).entries()) {
      const sky::Kind& kind = kind_of(number);
      wet_less_dry += is_wet(kind) ? weight.value() : -weight.value();
      suspects.push_back({fmt::format("weather.kinds.{}.precipitates", kind.id()),
                          "This key makes a common kind of weather wet.",
                          is_wet(kind) && !kind.is_own()});
    }
    return suspects + Suspects{{transitions_key(season), advice, climate(season).has_transitions},
                               {weights_key(season), advice, wet_less_dry >= 0},
                               {multipliers_key(season), advice, is_multiplied(season)},
                               {weights_key(season), advice}};
  }

  // The keys that make any weather last.
  Suspects lasting_suspects(Season season) const {
    if (const auto& fronts = weather_.fronts) {
      const sky::FrontRules usual;
      return {{"weather.fronts.speed_tiles_per_hour", "Make the fronts faster.",
               fronts->speed_tiles_per_hour < usual.speed_tiles_per_hour},
              {"weather.fronts.size_tiles", "Make the fronts smaller.",
               fronts->size_tiles > usual.size_tiles},
              {"weather.fronts.life_hours", "Shorten the fronts' life.",
               fronts->life_hours > usual.life_hours}};
    }
    const Suspect momentum{
        own_or_general_key(season, biome_.seasons[season].momentum.has_value(), "momentum"),
        "Lower this key, so that the weather changes more often.",
        climate(season).momentum > usual_.momentum};
    return {momentum,
            {"weather.period_hours", momentum.advice, weather_.period_hours > usual_.period_hours}};
  }

  void check_endless(Season season) {
    const SeasonSurvey& survey = seasons_[season];
    double share = 0;
    for (const KindSurvey& each : survey.kinds) share += is_wet(each.kind) ? each.share : 0;
    const double hours = survey.longest_wet_hours.value();
    if (share < kEndlessShare && hours < kEndlessHours) return;
    const auto finding = fmt::format(
        "Endless {} in {}: it falls {:.0f}% of the time, and in a usual year for {:.1f} days with "
        "no break.",
        survey[State::kSnow].share > share / 2 ? "snow" : "rain", name(season), 100 * share,
        hours / 24);
    auto event = event_behind(survey.longest_wet_hours_by_event, hours, kEndlessHours);
    if (!event) event = event_behind(survey.wet_share_by_event, share, kEndlessShare);
    if (event) {
      warnings_.push_back({"endless_rain", fmt::format("events.{}.weather", *event),
                           finding + " This event brings it; shorten it, unless you mean that."});
      return;
    }
    if (map_turns_cloud_to_rain()) return;
    const Suspects wetness = wetness_suspects(season);
    const Suspects lasting = lasting_suspects(season);
    const std::string shorten = "A longer season has room for longer spells.";
    warn("endless_rain", finding,
         (share >= 0.5 ? wetness + lasting : lasting + wetness) +
             Suspects{
                 {"calendar.seasons", shorten},
                 {"calendar.months", shorten},
                 {"world_clock.days_per_season", shorten,
                  zone_.calendar->rules().days_per_season > sky::CalendarRules().days_per_season}});
  }

  void check_snowless(Season season) {
    const double mean_c = seasons_[season].figures.celsius.value();
    if (mean_c > 0 || !biome_.snow_capable || climate(season).allows_snow ||
        seasons_[season][State::kSnow].share > 0)
      return;
    const auto finding = fmt::format("It averages {}°C in {}, but that season allows no snow.",
                                     std::lround(mean_c), name(season));
    if (degrees_from_map() < 0) return;  // and then rain freezes in any season, if there is any
    warn("cold_without_snow", finding,
         Suspects{{multipliers_key(season) + ".snow", "Raise this key above 0."},
                  {season_key(season, "weather_weights"), "Give snow a weight here."}} +
             heat_suspects(season, -1, "give the biome's season weights of its own, with snow"));
  }

  // The keys that keep a kind with a weight from being rolled.
  Suspects unrolled_suspects(KindNumber number) const {
    Suspects multipliers;
    Suspects tables;
    for (const Season season : zone_.calendar->season_indexes()) {
      if (!is_asked_for(number, season)) continue;
      multipliers.push_back({fmt::format("{}.{}", multipliers_key(season), kind_of(number).id()),
                             "This multiplier leaves it none.",
                             weather_.season_weight_mult[season][number] == sky::Micro()});
      tables.push_back({transitions_key(season), "No row that can be reached leads to it.",
                        climate(season).has_transitions});
      tables.push_back({weights_key(season), "The season's multiplier for it is 0."});
    }
    return multipliers + tables;
  }

  void check_missing(KindNumber number) {
    if (seasons_[season_with_most(number)][number].share > 0) return;
    const sky::Kind& kind = kind_of(number);
    const auto finding = fmt::format("{} has a weight but never occurs", kind.label());
    if (number == State::kSnow && !biome_.snow_capable)
      return warn("never_occurs", finding + ":",
                  {{biome_key("snow_capable"), "snow_capable is false."}});
    const auto seasons = zone_.calendar->season_indexes();
    const auto rolled = std::ranges::find_if(
        seasons, [&](Season season) { return climate(season).can_roll(number); });
    if (rolled == seasons.end())
      return warn("never_occurs", finding + ".", unrolled_suspects(number));
    // It is merely rare, or may fall on other ground of the zone.
    if (!weather_.match_temperature || zone_.compiled_sky->relief().varies_by_cell()) return;
    const std::string otherwise = "remove the weight";
    const Suspects weights{{weights_key(*rolled), "Remove the weight, or change the heat."}};
    if (kind.traits().melts && lowest_c() > weather_.snow_max_c.value() - kMatchingSlackC) {
      warn("never_occurs",
           fmt::format("{}: above {}°C it turns to rain.", finding, weather_.snow_max_c.value()),
           Suspects{
               {"weather.snow_max_c", "Raise this key.", weather_.snow_max_c < usual_.snow_max_c}} +
               heat_suspects(*rolled, 1, otherwise) + weights);
    } else if (kind.traits().freezes &&
               highest_c() < weather_.rain_min_c.value() + kMatchingSlackC) {
      warn("never_occurs",
           fmt::format("{}: below {}°C it freezes.", finding, weather_.rain_min_c.value()),
           Suspects{
               {"weather.rain_min_c", "Lower this key.", weather_.rain_min_c > usual_.rain_min_c}} +
               heat_suspects(*rolled, -1, otherwise) + weights);
    }
  }

  // Temperature matching can bring rain or snow that no weight asks for.
  void check_unasked(KindNumber number) {
    const sky::Kind& kind = kind_of(number);
    const Season season = season_with_most(number);
    const double share = seasons_[season][number].share;
    if (!is_wet(kind) || share < kNoticeableShare || is_brought_by_an_event(number)) return;
    const bool is_frozen = kind.traits().melts;
    if (is_frozen ? degrees_from_map() < 0 : degrees_from_map() > 0) return;
    warn("unasked_weather",
         fmt::format("{} has no weight, but falls {:.0f}% of the time in {}, because {} {}°C.",
                     kind.label(), 100 * share, name(season),
                     is_frozen ? "rain turns to snow below" : "snow turns to rain above",
                     (is_frozen ? weather_.rain_min_c : weather_.snow_max_c).value()),
         {{weights_key(season), fmt::format("Give it a weight here, or make the biome {}.",
                                            is_frozen ? "warmer" : "colder")}});
  }

  double gap_after(Season season) const {
    return degrees(climate(zone_.calendar->season_after(season)).heat.start -
                   climate(season).heat.end);
  }

  // The keys that set the two sides of that gap. A biome's own come first.
  std::array<std::string, 3> gap_keys(Season season) const {
    Season other = zone_.calendar->season_after(season);
    if (!biome_.seasons[season].season_heat) std::swap(season, other);
    return {heat_key(season), heat_key(other), "calendar.seasons"};
  }

  void check_gap(Season season) {
    if (std::abs(gap_after(season)) <= kGapC) return;
    Suspects suspects;
    for (std::string& key : gap_keys(season))
      suspects.push_back({std::move(key), "End one season's heat where the next one's starts."});
    warn("temperature_jump",
         fmt::format("The temperature jumps by {:+.1f}°C from {} to {}.", gap_after(season),
                     name(season), name(zone_.calendar->season_after(season))),
         suspects);
  }

  // The most that the swing and the jitter add or take away in the season.
  std::array<Term, 2> daily_terms(Season season) const {
    const sky::BiomeSeason& own = biome_.seasons[season];
    return {Term{own_or_general_key(season, own.diurnal_amplitude.has_value(), "diurnal_amplitude"),
                 degrees(climate(season).diurnal_amplitude)},
            Term{own_or_general_key(season, own.jitter.has_value(), "jitter"),
                 degrees(climate(season).jitter)}};
  }

  // Whether the figure would be within its limit on the default scale of heat.
  bool is_due_to_scale(double celsius, double limit) const {
    return celsius * usual_.degrees_per_heat.value() <= limit * weather_.degrees_per_heat.value();
  }

  void check_slope() {
    const double steepest =
        std::ranges::max(seasons_.values, {}, &SeasonSurvey::steepest_c).steepest_c;
    if (steepest <= kSteepC) return;
    const double blend = std::max(weather_.blend_minutes, 1);
    std::vector<Term> terms;  // in degrees a minute
    for (const Season season : zone_.calendar->season_indexes()) {
      for (std::string& key : gap_keys(season))
        terms.push_back({std::move(key), std::abs(gap_after(season)) / blend});
      for (Term& term : daily_terms(season))
        terms.push_back({std::move(term.key), term.celsius * 2 * std::numbers::pi / (24 * 60)});
      for (const KindSurvey& each : seasons_[season].kinds) {
        if (each.share > 0)
          terms.push_back({heat_delta_key(each.kind),
                           std::abs(degrees(heat_delta_of(each.kind, weather_))) / blend});
      }
    }
    const Suspect slower{"weather.blend_minutes", "Raise this key.",
                         steepest * blend / usual_.blend_minutes <= kSteepC};
    const Suspect scale{"weather.degrees_per_heat", "This scale makes every change larger.",
                        is_due_to_scale(steepest, kSteepC)};
    warn("temperature_jump",
         fmt::format("The temperature jumps by up to {:.1f}°C in a minute.", steepest),
         Suspects{slower, scale} +
             largest_first(std::move(terms), "Make the change that this key brings smaller.") +
             Suspects{{slower.key, slower.advice}, {scale.key, scale.advice}});
  }

  double lowest_c() const {
    return std::ranges::min(seasons_.values, {}, &SeasonSurvey::lowest_c).lowest_c();
  }
  double highest_c() const {
    return std::ranges::max(seasons_.values, {}, &SeasonSurvey::highest_c).highest_c();
  }

  void check_extremes() {
    if (lowest_c() >= kColdestOnEarthC && highest_c() <= kHottestOnEarthC) return;
    const bool is_hot = highest_c() - kHottestOnEarthC > kColdestOnEarthC - lowest_c();
    const Season season = std::ranges::max(zone_.calendar->season_indexes(), {}, [&](Season each) {
      return is_hot ? seasons_[each].highest_c() : -seasons_[each].lowest_c();
    });
    auto terms = heat_terms(season, is_hot ? 1 : -1);
    for (Term& term : daily_terms(season)) terms.push_back(std::move(term));
    for (Term& term : map_terms(is_hot ? 1 : -1)) terms.push_back(std::move(term));
    Suspects suspects = largest_first(
        std::move(terms), fmt::format("This key is in heat, and each 1 of heat is {}°C.",
                                      weather_.degrees_per_heat.value()));
    std::ranges::find(suspects, "weather.temp_at_zero_c", &Suspect::key)->advice =
        "This key is the temperature at a heat of 0, in °C.";
    std::ranges::find(suspects, "map.height_range_m", &Suspect::key)->advice =
        "This key is in metres, and the air cools with each.";
    std::ranges::find(suspects, "map.warmth_range_c", &Suspect::key)->advice =
        "This key is in °C, which are added to the biome's.";
    const double zero_c = weather_.temp_at_zero_c.value();
    const Suspect scale{"weather.degrees_per_heat", "This scale multiplies all heat.",
                        weather_.degrees_per_heat > usual_.degrees_per_heat &&
                            is_due_to_scale(highest_c() - zero_c, kHottestOnEarthC - zero_c) &&
                            is_due_to_scale(zero_c - lowest_c(), zero_c - kColdestOnEarthC)};
    warn("extreme_temperature",
         fmt::format("The temperature runs from {}°C to {}°C, past any on Earth.",
                     std::lround(lowest_c()), std::lround(highest_c())),
         Suspects{scale} + suspects);
  }

  // Matching leaves out the state's own heat, so it may see a temperature this far from the real
  // one.
  static constexpr double kMatchingSlackC = 8;

  const sky::Zone& zone_;
  const sky::WeatherRules& weather_;
  const sky::WeatherRules usual_;
  const sky::Biome& biome_;
  const Survey& seasons_;
  const WrittenKeys& written_;
  Warnings warnings_;
};

}  // namespace

Warnings climate_warnings(const sky::Zone& zone, const Survey& seasons,
                          const WrittenKeys& written) {
  return ClimateCheck(zone, seasons, written).run();
}

}  // namespace almanac::climate
