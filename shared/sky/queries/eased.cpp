#include "shared/sky/queries/eased.hpp"

#include "shared/sky/timeline/natural_weather.hpp"

namespace almanac::sky {
namespace {

// Cloud gathers this long before natural rain or snow. It follows the rules and not the overrides,
// so forcing weather never changes the cloud of a moment that has passed.
constexpr GameDuration kCloudLead = 2 * kHour;
constexpr double kCoverBeforeRain = 0.8;

// At intensities of 0 and 1.
constexpr auto kCover = table_of<State, std::pair<double, double>>({{State::kClear, {0, 0.3}},
                                                                    {State::kCloudy, {0.4, 0.9}},
                                                                    {State::kRain, {0.9, 1}},
                                                                    {State::kStorm, {1, 1}},
                                                                    {State::kSnow, {0.9, 1}},
                                                                    {State::kFog, {0.6, 0.8}},
                                                                    {State::kDrought, {0, 0}}});

using Figures = std::array<double, kTrends.size()>;

// Calls visit(span, figures) for each stretch of the window, the oldest first.
template <class Visit>
void for_each_step(const Timeline& timeline, const Zone& zone, const Outlook& outlook,
                   Visit visit) {
  const WeatherRules& rules = *zone.weather;
  const GameTime now = outlook.recent.time();
  const GameTime oldest = now - blend_time(rules);
  const GameDuration lead = cloud_lead(rules);
  const bool is_known = outlook.natural_until > now + lead && blend_time(rules) <= lead;
  NaturalWeather ahead(zone, timeline.cache.get());
  for (const auto& [span, weather] : outlook.recent.all()) {
    if (span.end <= oldest) continue;
    const double cover = cloud_cover_of(weather.kind, weather.intensity);
    const double before_rain = cloud_cover_before_rain(weather);
    Figures figures{weather.effect(&Effects::visibility_m, rules),
                    weather.effect(&Effects::light, rules),
                    weather.effect(&Effects::particles, rules)};
    for (GameTime time = std::max(span.start, oldest); time < span.end;) {
      GameTime end = span.end;
      bool threatens = false;
      if (before_rain != cover) {
        const Spell later = is_known ? Spell{{time, kNever}, outlook.recent.now()}
                                     : ahead.from(std::max(kFirstMoment, time + lead));
        threatens = later.weather.traits().precipitates;
        end = std::min(end, later.span.end - lead);
      }
      figures.back() = threatens ? before_rain : cover;
      visit(Interval{time, end}, figures);
      time = end;
    }
  }
}

}  // namespace

void Eased::advance(GameDuration length) {
  const GameDuration moved = std::clamp(length, GameDuration(0), holds_for);
  holds_for -= moved;
  for (const auto member : kTrends) {
    Trend& trend = this->*member;
    trend.value = std::max(0.0, trend.value + trend.per_hour * in_hours(moved));
    if (holds_for == GameDuration(0)) trend.per_hour = 0;
  }
}

double cloud_cover_of(const Kind& kind, Micro intensity) {
  const auto [least, most] = kCover[kind.state()];
  return least + (most - least) * intensity.value();
}

// The cloud must not give away rain that is past the horizon.
GameDuration cloud_lead(const WeatherRules& rules) {
  return rules.method == kFirstMethod ? kCloudLead
                                      : std::min(kCloudLead, rules.forecast_horizon_hours * kHour);
}

double cloud_cover_before_rain(const Weather& weather) {
  const double cover = cloud_cover_of(weather.kind, weather.intensity);
  return weather.is_rolled() ? std::max(cover, kCoverBeforeRain) : cover;
}

Clouded ease(const Timeline& timeline, const Zone& zone, const Outlook& outlook) {
  const GameTime now = outlook.recent.time();
  const GameDuration window = blend_time(*zone.weather);
  // The mean is the present figure, less the part of each change that has not yet been blended in.
  std::optional<Figures> first;
  Figures last{};
  Figures owed{};
  Clouded clouded;
  Eased& eased = clouded.eased;
  for_each_step(timeline, zone, outlook, [&](Interval span, const Figures& figures) {
    if (!first) {
      first = figures;
    } else if (figures != last) {
      const GameDuration left = span.start + window - now;
      eased.settles = eased.holds_for == GameDuration(0);
      if (eased.settles) eased.holds_for = left;
      for (std::size_t i = 0; i < owed.size(); ++i)
        owed[i] += (figures[i] - last[i]) * in_hours(left) / in_hours(window);
    }
    last = figures;
  });
  clouded.cloud_cover = last.back();
  for (std::size_t i = 0; i < kTrends.size(); ++i) {
    const double change = last[i] - first.value_or(last)[i];
    eased.*kTrends[i] = {last[i] - owed[i], change == 0 ? 0 : change / in_hours(window)};
  }
  return clouded;
}

}  // namespace almanac::sky
