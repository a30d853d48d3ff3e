#include "shared/climate/fit/fit.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text/unicode.hpp"
#include "shared/climate/fit/fitted_file.hpp"
#include "shared/game/config/world_file.hpp"

namespace almanac::climate {
namespace {

using sky::Micro;
using sky::Season;
using sky::State;

constexpr int kRounds = 6;
constexpr int kDaysARound = 6'000;
constexpr int kDaysOfRain = 480'000;  // a dry season's total rests on a few storms
constexpr double kMostPrecipMult = 1'000;
constexpr int kDaysOfTheCheck = 24'000;
constexpr int kFewestHumidDays = 14;
constexpr double kTropicalGapC = 5;  // a rainy summer can be this much cooler than winter
constexpr double kDefaultLatitude = 45;
const sky::WeatherRules usual;

Micro to_heat(double celsius) {
  return Micro((celsius - usual.temp_at_zero_c.value()) / usual.degrees_per_heat.value());
}
Micro to_heat_span(double celsius) { return Micro(celsius / usual.degrees_per_heat.value()); }

double wet_after_wet(const Figures& figures) {
  return figures.wet_after_wet.value_or(figures.wet.value());
}

// Whether wet and dry days tend to alternate. Momentum can only make wet days cluster, so
// alternation needs transitions and 24-hour periods.
bool alternates(const SeasonNormals& season) {
  return wet_after_wet(season.figures) < season.figures.wet.value() - 0.04;
}

// Weights in percent. Where it may freeze, snow gets some weight, because temperature matching
// would otherwise turn cold rain to cloud.
sky::Weights weights_of(const SeasonNormals& season, double wet, bool may_freeze) {
  const double snow = 100 * wet * std::max(season.snow_share, may_freeze ? 0.01 : 0.0);
  const double liquid = 100 * wet - snow;
  const double drought = 100 * (1 - wet) * season.drought_share;
  const double ordinary = 100 * (1 - wet) - drought;
  const double grey = ordinary * season.cloudy_share;
  return sky::by_state(ordinary - grey, 0.9 * grey, liquid * (1 - season.storm_share),
                       liquid * season.storm_share, snow, 0.1 * grey, drought);
}

// A day of n periods is dry with the chance (1 - w) a^(n - 1), and the next one too with a^n, where
// w is the wet states' weight and a = 1 - (1 - momentum) w is the chance that dry stays dry.
void fit_weather(const SeasonNormals& season, int periods, bool may_freeze,
                 sky::BiomeSeason& fitted) {
  const double wet_days = std::min(season.figures.wet.value(), 0.999);
  const double stays_wet =
      std::clamp(wet_after_wet(season.figures), periods == 1 ? 0 : wet_days, 0.9995);
  const double dry_after_dry = std::max(0.0, 1 - wet_days * (1 - stays_wet) / (1 - wet_days));
  const double stays_dry = std::pow(dry_after_dry, 1.0 / periods);
  const double wet = std::max(0.0, 1 - (1 - wet_days) / std::pow(stays_dry, periods - 1));
  fitted.weather_weights = weights_of(season, wet, may_freeze);
  fitted.momentum =
      wet > 0 ? Micro(std::clamp(1 - (1 - stays_dry) / wet, 0.0, 1.0)) : usual.momentum;
  if (stays_wet >= wet_days) return;
  fitted.transitions.emplace();
  for (const State state : sky::kAll<State>)
    (*fitted.transitions)[state] =
        weights_of(season, is_wet(usual_look(state)) ? stays_wet : 1 - stays_dry, may_freeze);
}

// A season's temperatures before the weather adds to them, in degrees.
struct Warmth {
  double shift = 0;  // from the station's mean
  double swing = 0;
  double jitter = 0;
};

class Fitting {
 public:
  Fitting(const Normals& normals, FittedWorld world)
      : normals_(normals.seasons), world_(std::move(world)) {
    world_.period_hours =
        std::ranges::any_of(normals_.values, alternates) ? 24 : usual.period_hours;
    for (const Season season : sky::kAll<Season>) {
      const double range = normals_[season].figures.range.value();
      // The standard deviation of a day's mean is 0.41 of the jitter. Jitter also widens the day's
      // range.
      precip_mult_[season] = 1;
      if (const Mean& known = normals_[season].figures.humidity; known.count() >= kFewestHumidDays)
        humidity_[season] = known.value();
      warmth_[season] = {0, range / 2, std::min(normals_[season].spread_c / 0.41, 0.7 * range)};
    }
  }

  std::string file() {
    for (const Season season : sky::kAll<Season>) {
      const auto [shift, swing, jitter] = warmth_[season];
      const double start = opening_c(season);
      const double end = opening_c(next_season(season));
      // The mean of a parabola is (start + 4 mid + end) / 6.
      const double mid = (6 * (normals_[season].figures.celsius.value() + shift) - start - end) / 4;
      sky::BiomeSeason& fitted = world_.seasons[season] = {
          .season_heat = sky::HeatCurve{to_heat(start), to_heat(mid), to_heat(end)},
          .diurnal_amplitude = to_heat_span(swing),
          .jitter = to_heat_span(jitter),
          .precip_mult = Micro(precip_mult_[season])};
      if (const auto& humidity = humidity_[season])
        fitted.humidity = Micro(std::clamp(*humidity, 0.02, 0.98));
      const bool may_freeze =
          std::min({start, mid, end}) - swing - jitter < usual.rain_min_c.value() + 2;
      fit_weather(normals_[season], 24 / world_.period_hours, may_freeze, fitted);
    }
    return write_fitted(world_);
  }

  Result<Survey> simulate(Seed seed, int days, std::optional<int> temperature_years = {}) {
    return config::read_world(file(), "the fitted world")
        .map([&](const config::Settings& settings) {
          const auto timeline = sky::Timeline::natural(seed, settings.clock.calendar, settings.sky);
          return survey(timeline, timeline.rules_at({}).unzoned(), years_in(days),
                        temperature_years);
        });
  }

  int years_in(int days) const {
    return std::max(20,
                    days / sky::Calendar(world_.days_per_season).year_span(kFirstMoment).days());
  }

  // Corrects the parameters by the simulation's error. Rain lowers the mean and jitter widens the
  // range by amounts that are easier to measure than to derive.
  void correct(const Survey& simulated) {
    for (const Season season : sky::kAll<Season>) {
      const Figures& wanted = normals_[season].figures;
      const Figures& got = simulated[built_in_index(season)].figures;
      Warmth& warmth = warmth_[season];
      warmth.shift += wanted.celsius.value() - got.celsius.value();
      warmth.swing += (wanted.range.value() - got.range.value()) / 2;
      if (warmth.swing < 0) warmth.jitter /= 2;
      warmth.swing = std::max(warmth.swing, 0.0);
      if (auto& humidity = humidity_[season])
        *humidity += wanted.humidity.value() - got.humidity.value();
    }
  }

  // The amounts do not bear on the weather, so one correction makes them right.
  void scale_precipitation(const Survey& simulated) {
    for (const Season season : sky::kAll<Season>) {
      const double got = simulated[built_in_index(season)].figures.precip_mm.value();
      if (got > 0)
        precip_mult_[season] =
            std::min(normals_[season].figures.precip_mm.value() / got, kMostPrecipMult);
    }
  }

 private:
  // The temperature at a season's start. The previous season ends on it too, so there is no jump.
  double opening_c(Season season) const {
    const Season before = next_season(next_season(next_season(season)));
    const double between =
        (normals_[before].figures.celsius.value() + normals_[season].figures.celsius.value()) / 2;
    return normals_[season].opening_c.value_or(between) +
           (warmth_[before].shift + warmth_[season].shift) / 2;
  }

  const sky::Table<Season, SeasonNormals> normals_;
  FittedWorld world_;
  sky::Table<Season, Warmth> warmth_;
  sky::Table<Season, double> precip_mult_;
  sky::Table<Season, std::optional<double>> humidity_;  // in dry weather
};

Result<double> latitude_of(const station::Station& station, const FitOptions& options) {
  if (options.latitude_deg &&
      options.is_southern.value_or(*options.latitude_deg < 0) != (*options.latitude_deg < 0))
    return refuse(Reason::kBadArgument, "--latitude is in the other hemisphere; south is negative");
  const auto known = options.latitude_deg ? options.latitude_deg : station.latitude_deg;
  const bool is_southern =
      options.is_southern.value_or(known ? *known < 0 : seems_southern(station));
  const double from_equator = std::abs(known.value_or(kDefaultLatitude));
  return is_southern ? -std::max(from_equator, 0.01) : from_equator;
}

std::string name_of(const station::Station& station) {
  // Accents are composed first, so that the cut is the same however they were encoded.
  const auto whole =
      text::clean_line("", station.name, text::kMaxLineLength).value_or(station.name);
  const auto cut = text::encode(text::decode(whole).substr(0, text::kMaxNameLength));
  return text::clean_line("", cut, text::kMaxNameLength).value_or("Fitted climate");
}

}  // namespace

Result<Fit> fit(const station::Station& station, const FitOptions& options) {
  const auto latitude = latitude_of(station, options);
  if (!latitude) return pass_on(latitude);
  const auto name = text::clean_line(
      "--name", options.name.empty() ? name_of(station) : options.name, text::kMaxNameLength);
  if (!name) return pass_on(name);
  const auto biome = text::clean_line("--biome", options.biome, text::kMaxNameLength);
  if (!biome) return pass_on(biome);
  auto normals = normals_of(station, *latitude < 0, options.allows_short);
  if (!normals) return pass_on(normals);
  if (!options.latitude_deg && !station.latitude_deg)
    normals->notes.push_back(
        fmt::format("The sun's path is that of {}° {}; --latitude and --hemisphere change it.",
                    kDefaultLatitude, *latitude < 0 ? "south" : "north"));

  const auto mean_c = [&](Season season) {
    return normals->seasons[season].figures.celsius.value();
  };
  if (mean_c(Season::kWinter) > mean_c(Season::kSummer) + kTropicalGapC)
    normals->notes.emplace_back("Its winter is warmer than its summer; see --hemisphere.");

  Fitting fitting(*normals, {*name, *biome, *latitude, options.days_per_season});
  for (std::uint64_t round = 0; round < kRounds; ++round) {
    const auto simulated = fitting.simulate(Seed{1'000 + round}, kDaysARound);
    if (!simulated) return pass_on(simulated);
    fitting.correct(*simulated);
  }
  const auto rain = fitting.simulate(Seed{2'000}, kDaysOfRain, 1);
  if (!rain) return pass_on(rain);
  fitting.scale_precipitation(*rain);
  return fitting.simulate(Seed{1}, kDaysOfTheCheck).map([&](const Survey& simulated) {
    return Fit{fitting.file(), *normals, simulated, fitting.years_in(kDaysOfTheCheck)};
  });
}

}  // namespace almanac::climate
