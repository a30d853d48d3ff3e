// The sky's settings as plain values, with their defaults. Members are named as the world file's
// keys, which docs/keys.md describes. A CompiledSky turns them into something to query.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/types/micro.hpp"
#include "shared/base/types/table.hpp"
#include "shared/sky/kinds/given_figures.hpp"
#include "shared/sky/kinds/kind.hpp"
#include "shared/sky/kinds/weights.hpp"
#include "shared/sky/time/day_rule.hpp"
#include "shared/sky/zones/map_rules.hpp"
#include "shared/sky/zones/named_place.hpp"
#include "shared/sky/zones/zone_rules.hpp"

namespace almanac::sky {

// A season's heat: the parabola through its start, middle and end.
struct HeatCurve {
  Micro start;
  Micro mid;
  Micro end;

  bool operator==(const HeatCurve&) const = default;
};

inline constexpr std::size_t kMaxValues = 32;  // of one kind

// A table of [weather.kinds]. Whatever is unset comes from `like`, or for a built-in kind from its
// own defaults. A built-in kind's figures are not here, but in the tables of WeatherRules.
struct KindRules {
  std::string id;
  std::optional<Look> like;  // set for a world's own kind
  std::optional<std::string> label;
  std::optional<std::string> begins;
  std::optional<Rgb> colour;
  std::array<std::optional<bool>, kTraitKeys.size()> traits;
  Values values;
  std::array<std::optional<double>, kEffects.size()> effects;
  std::optional<Micro> heat_delta;
  std::optional<Micro> growth_mult;
  std::optional<Micro> precip_mm_per_hour;

  bool operator==(const KindRules&) const = default;
};

// How heat and cold bear on an unsheltered player's needs.
struct ExposureRules {
  double hot_thirst_mult_min = 1.2;
  double hot_thirst_mult_max = 2;
  double hot_span = 0.6;
  double cold_hunger_mult_min = 1.1;
  double cold_hunger_mult_max = 1.6;
  double cold_span = 0.8;
  double cold_stamina_regen_min = 0.5;

  bool operator==(const ExposureRules&) const = default;
};

struct FrontRules {
  int size_tiles = 700;
  Micro speed_tiles_per_hour{45};
  int life_hours = 48;
  int cell_tiles = 10;  // a world without fronts has cells of this size for overrides that travel
  int border_tiles = 60;

  bool operator==(const FrontRules&) const = default;
};

// How weather is computed from the rules. History is recomputed and not saved, so each revision
// keeps the method that it was made with. docs/roll.md lists the differences.
enum class Method : std::int64_t {};
inline constexpr Method kFirstMethod{1};
inline constexpr Method kLatestMethod{2};

struct WeatherRules {
  Method method = kLatestMethod;  // not a key of the world file
  std::string default_biome_id = "temperate_plains";
  int period_hours = 6;
  Micro momentum{0.7};
  BySeason<Multipliers> season_weight_mult{
      by_state(1, 1, 1.25, 0.6, 0, 1, 0),
      by_state(1.5, 0.6, 0.5, 1.25, 0, 1, 2),
      by_state(1, 1, 1, 1.25, 0.5, 1, 0.5),
      by_state(0.75, 1, 0.5, 0.6, 2.5, 1, 0),
  };
  Micro heavy_intensity{0.7};
  bool match_temperature = true;
  Micro snow_max_c{3};
  Micro rain_min_c{0};

  Micro temp_at_zero_c{16};
  Micro degrees_per_heat{18};
  BySeason<HeatCurve> season_heat{
      {Micro(-0.65), Micro(-0.25), Micro(0.10)},
      {Micro(0.10), Micro(0.45), Micro(0.15)},
      {Micro(0.15), Micro(-0.30), Micro(-0.75)},
      {Micro(-0.75), Micro(-1.15), Micro(-0.65)},
  };
  Table<State, Micro> heat_delta = by_state(0, -0.05, -0.12, -0.18, -0.2, -0.08, 0.25);
  Micro diurnal_amplitude{0.25};
  Micro jitter{0.12};
  Micro year_swing_c;
  int blend_minutes = 30;
  Micro cold_threshold{-0.6};
  Micro hot_threshold{0.6};
  Micro freezing_threshold{-1};
  Micro thaw_threshold{-0.78};

  double latitude = 45;
  double wind_from_deg = 270;
  int drying_hours = 6;
  Micro lightning_per_hour{1.5};  // on one plot, in a storm of full intensity
  int forecast_horizon_hours = 72;

  Table<State, Micro> growth_mult = by_state(1, 0.95, 1.3, 1.1, 0.25, 1, 0.5);
  Table<State, Micro> precip_mm_per_hour = by_state(0, 0, 1, 3, 0.25, 0, 0);
  Micro snow_melt_cm{3};  // for each day and degree above 0
  Table<Look, Effects> effects{{
      {1000, 1, 0, 0, 1, 2.5, 0},           // clear
      {900, 1, 0, 0, 0.9, 4, 0},            // cloudy
      {500, 0.95, 0.3, 1, 0.85, 5, 0.6},    // rain
      {200, 0.85, 0.7, 2.5, 0.6, 15, 1.5},  // storm
      {300, 0.75, 0.4, 1.5, 0.9, 4, 0},     // snow
      {50, 1, 0.2, 0, 0.9, 0.8, 0},         // fog
      {1000, 1, 0, 0, 1, 3, 0},             // drought
      {200, 0.85, 0.6, 2, 0.7, 8, 1.2},     // heavy rain
      {100, 0.6, 0.7, 3, 0.8, 16, 0},       // blizzard
  }};
  bool scale_by_intensity = false;
  ExposureRules exposure;
  std::optional<FrontRules> fronts;

  std::vector<KindRules> own_kinds;  // in the order of the roll, which is by name_key() of the id
  Table<Look, std::optional<KindRules>> built_in_kinds;

  bool operator==(const WeatherRules&) const = default;
};

constexpr GameDuration blend_time(const WeatherRules& rules) {
  return rules.blend_minutes * kMinute;
}

// For forced weather, or an event's, that is given no intensity.
inline double usual_intensity(bool heavy, const WeatherRules& rules) {
  return heavy ? (rules.heavy_intensity.value() + 1) / 2 : 0.5;
}

// A biome's settings for one season. Each one that is set replaces the general value.
struct BiomeSeason {
  std::optional<Weights> weather_weights;
  std::optional<Transitions> transitions;
  std::optional<Micro> momentum;
  std::optional<HeatCurve> season_heat;
  std::optional<Micro> diurnal_amplitude;
  std::optional<Micro> jitter;
  std::optional<Micro> precip_mult;
  std::optional<Micro> humidity;

  bool operator==(const BiomeSeason&) const = default;
};

struct Biome {
  Weights weather_weights = by_state(40, 25, 20, 8, 10, 5, 3);
  std::optional<Transitions> transitions;
  Micro heat_bias;
  Micro precip_mult{1};
  std::optional<Micro> humidity;
  bool snow_capable = true;
  BySeason<BiomeSeason> seasons;

  bool operator==(const Biome&) const = default;
};

inline constexpr std::size_t kMaxEventsWithWeather = 100;  // on the game's calendar
inline constexpr std::size_t kMaxEventSteps = 1'000;       // in all of those together

// One step of such an event's weather, as the timeline needs it. The zone and the kind are as they
// were typed.
struct EventWeatherRules {
  std::string event_id;
  DayRule days;
  GameDuration time_of_day{0};
  std::string zone;
  std::string kind;
  GameDuration length{0};  // whole minutes
  std::optional<Micro> intensity;
  int priority = 0;
  GameDuration delay{0};  // from the event's hour, in whole minutes
  GivenFigures given;

  bool operator==(const EventWeatherRules&) const = default;
};

// A table of [[cyclones]]. The zones and the kinds are as they were typed.
struct CycloneRules {
  std::string id;
  std::optional<std::string> label;
  std::string kind = "storm";
  std::vector<std::string> born_in;
  std::optional<std::string> born_under;
  BySeason<Micro> per_season;
  Micro radius_tiles{400};
  std::optional<Micro> eye_tiles;
  Micro wind_mps{55};
  Micro life_hours{96};
  std::optional<Micro> speed_tiles_per_hour;
  std::vector<std::string> names;

  GameDuration life() const { return GameDuration((life_hours * Micro(3.6)).millionths()); }
  bool operator==(const CycloneRules&) const = default;
};

struct SkyConfig {
  WeatherRules weather;
  std::map<std::string, Biome> biomes;
  std::vector<ZoneRules> zones;
  std::vector<EventWeatherRules> event_weather;  // copied from [[events]] by the file's reader
  Rect map{0, 0, 1280, 960};                     // and this from [map], or else from [world]
  MapRules map_rules;
  std::vector<NamedPlace> places;
  std::vector<CycloneRules> cyclones;

  bool operator==(const SkyConfig&) const = default;
};

}  // namespace almanac::sky
