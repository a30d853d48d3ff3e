#include "shared/sky/queries/wind.hpp"

#include "shared/sky/math/elementary.hpp"
#include "shared/sky/timeline/storms.hpp"

namespace almanac::sky {
namespace {

constexpr GameDuration kLullSpacing = 2 * kHour;
constexpr Micro kLullShare{0.4};
constexpr GameDuration kVeerSpacing = 12 * kHour;
constexpr Micro kVeerDeg{120};
constexpr Micro kVeerUnderFrontsDeg{40};  // so that the wind agrees with the way the rain comes
constexpr double kSurroundingHpa = 1005;  // from which a cyclone's pressure drops
constexpr double kRadiansPerDegree = std::numbers::pi / 180;

Micro bearing_of(Micro degrees) {
  return Micro::from_millionths(floor_mod(degrees.millionths(), Micro(360).millionths()));
}

GameDuration rise_of(const Weather& weather, const WeatherRules& rules) {
  // A rise that followed its length would tell when it ends, which such a world keeps secret.
  if (rules.forecast_horizon_hours == 0 && !weather.is_rolled() && !weather.storm) return {};
  return weather.given ? weather.given->wind_rise.value_or(kUsualWindRise) : kUsualWindRise;
}

// The present weather's figure, less what is still owed of each change that led to it. A change
// takes the shorter rise of its two sides, and is over once any later change is.
template <class Figure>
Micro risen(const RecentWeather& recent, const WeatherRules& rules, Figure figure) {
  const auto& spells = recent.all();
  Micro later = figure(recent.now());
  Micro value = later;
  Micro owed(1);
  for (std::size_t i = spells.size() - 1; i > 0; --i) {
    const GameDuration rise = std::min({blend_time(rules), rise_of(spells[i].weather, rules),
                                        rise_of(spells[i - 1].weather, rules)});
    const GameDuration left = rise - (recent.time() - spells[i].span.start);
    if (left <= GameDuration(0)) break;
    owed = std::min(owed, Micro(1).scaled(left.count(), rise.count()));
    const Micro earlier = figure(spells[i - 1].weather);
    value += (earlier - std::exchange(later, earlier)) * owed;
  }
  return value;
}

}  // namespace

Wind wind_of(const Zone& zone, const RecentWeather& recent) {
  const WeatherRules& rules = *zone.weather;
  const auto now = ms(recent.time());
  const KeyedHash& hash = zone.fronts != nullptr ? zone.fronts->hash() : zone.hash;
  const Micro lull = kLullShare * hash.noise(Purpose::kWindSpeed, now, kLullSpacing.count());
  const Micro veer = hash.noise(Purpose::kWindDirection, now, kVeerSpacing.count());
  const Micro from = bearing_of(Micro(rules.wind_from_deg) +
                                (zone.fronts != nullptr ? kVeerUnderFrontsDeg : kVeerDeg) * veer);
  const auto usual_of = [&](const Weather& weather) {
    return Micro(weather.effect(&Effects::wind_mps, rules));
  };
  if (rules.method == kFirstMethod) {
    const Micro usual = recent.mean(blend_time(rules), usual_of);
    return {from.value(), (usual + usual * lull).value()};
  }
  const Micro speed = risen(recent, rules, [&](const Weather& weather) {
    const Micro usual = usual_of(weather);
    return weather.figure(&GivenFigures::wind_mps).value_or(usual + usual * lull);
  });
  const Micro turn = risen(recent, rules, [&](const Weather& weather) {
    const auto given = weather.figure(&GivenFigures::wind_from_deg);
    return given ? bearing_of(*given - from + Micro(180)) - Micro(180) : Micro();
  });
  return {bearing_of(from + turn).value(), std::max(speed, Micro()).value()};
}

Vortices::Vortices(const Timeline& timeline, GameTime time)
    : overrides_(timeline.overrides), rules_(timeline.rules_at(time).weather()) {
  const Interval lately = RecentWeather::span_of(time, kUsualWindRise);
  for (auto& storm : storms_during(timeline.rules_at(time), overrides_, *timeline.cache, lately)) {
    const GameTime end = storm->span().end;
    const Vortex vortex = storm->at(std::min(time, end));
    const double radius = storm->cyclone().radius.value();
    const double left = time < end ? 1 : 1 - Interval{end, end + kUsualWindRise}.share_at(time);
    if (vortex.wind_mps > 0) all_.push_back({std::move(storm), vortex, radius, left});
  }
}

void Vortices::add_exposures(const RecentWeather& recent, std::vector<double>& exposures) const {
  for (const Live& each : all_) {
    const Storm::Origin& origin = each.storm->origin();
    const auto is_hidden_by = [&](const Weather& weather) {
      if (weather.storm || weather.is_rolled()) return false;
      if (!origin.sent_as) return true;
      return weather.forced_by && rank(*overrides_.find(*weather.forced_by)) >
                                      std::pair(origin.priority, *origin.sent_as);
    };
    const auto exposure_in = [&](const Weather& weather) {
      return Micro(is_hidden_by(weather) ? 0 : 1);
    };
    exposures.push_back(each.left * risen(recent, rules_, exposure_in).value());
  }
}

void Vortices::blow(Position point, std::span<const double> exposures, Wind& wind,
                    double& pressure_hpa) const {
  const auto [sine, cosine] = sine_and_cosine(wind.from_deg * kRadiansPerDegree);
  double east = -sine * wind.speed_mps;
  double north = -cosine * wind.speed_mps;
  bool is_felt = false;
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (!all_[i].reaches(point) || exposures[i] == 0) continue;
    is_felt = true;
    const Swirl swirl = all_[i].storm->swirl_at(all_[i].vortex, point);
    const double kept = 1 - swirl.presence * exposures[i];
    east = east * kept + swirl.east_mps * exposures[i];
    north = north * kept + swirl.north_mps * exposures[i];
    const double own =
        kSurroundingHpa + (pressure_hpa - kSurroundingHpa) * kept - swirl.drop_hpa * exposures[i];
    pressure_hpa = std::min(pressure_hpa, own);
  }
  if (!is_felt) return;
  wind = {bearing_of(Micro(arc_tangent(-east, -north) / kRadiansPerDegree)).value(),
          Micro(std::sqrt(east * east + north * north)).value()};
}

}  // namespace almanac::sky
