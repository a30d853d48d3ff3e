#include "shared/climate/survey/survey.hpp"

#include <algorithm>
#include <span>

#include "shared/sky/queries/air.hpp"
#include "shared/sky/queries/snow.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::climate {
namespace {

// One season of one year.
struct Stretch {
  sky::Temperature temperature(GameTime time) const { return temperature_at(timeline, zone, time); }

  // A change of intensity alone does not end a spell here.
  static std::vector<sky::Spell> by_kind(const std::vector<sky::Spell>& spells) {
    std::vector<sky::Spell> joined;
    for (const sky::Spell& spell : spells) {
      if (joined.empty() || !joined.back().weather.kind.has_id_of(spell.weather.kind))
        joined.push_back(spell);
      joined.back().span.end = spell.span.end;
    }
    return joined;
  }

  // `weight` is this year's share of the survey: 1 / years.
  void add_weather(SeasonSurvey& season, double weight) const {
    std::vector<bool> wet_days(static_cast<std::size_t>(span.days()));
    double wet_hours = 0;
    double longest_wet_hours = 0;
    const auto spells = sky::spells(timeline, zone.id, span);
    add_events(season, spells, weight);
    double precip_mm = 0;
    const sky::SeasonClimate& climate = *zone.season_at(span.start).climate;
    for (const auto& [during, weather] : spells)
      precip_mm += zone.precip_mm_per_hour(weather.kind, weather.intensity, climate).value() *
                   in_hours(during.length());
    season.precip_mm += weight * precip_mm;
    season.figures.precip_mm.add(precip_mm / span.days());
    for (const auto& [during, weather] : by_kind(spells)) {
      const auto own =
          weather.kind.is_own() ? zone.kinds->find_own(weather.kind.id()) : std::nullopt;
      KindSurvey& state = season.kinds[own.value_or(weather.state()).index()];
      state.share += weight * in_hours(during.length()) / in_hours(span.length());
      state.spell_hours.add(in_hours(during.length()));
      state.longest_hours = std::max(state.longest_hours, in_hours(during.length()));
      wet_hours = is_wet(weather.kind) ? wet_hours + in_hours(during.length()) : 0;
      longest_wet_hours = std::max(longest_wet_hours, wet_hours);
      if (is_wet(weather.kind))
        std::fill(wet_days.begin() + (during.start - span.start) / kDay,
                  wet_days.begin() + (during.end - kInstant - span.start) / kDay + 1, true);
      if (!has_temperatures) continue;
      // Temperature fades begin only where a spell or a season does, so measure the slope there.
      const GameTime before = std::max(kFirstMoment, during.start - kInstant);
      season.steepest_c = std::max(
          season.steepest_c,
          std::abs((temperature(before + kMinute).celsius - temperature(before).celsius).value()));
    }
    season.longest_wet_hours.add(longest_wet_hours);
    for (std::size_t day = 0; day < wet_days.size(); ++day) {
      season.figures.wet.add(wet_days[day] ? 1 : 0);
      if (day > 0 && wet_days[day - 1]) season.figures.wet_after_wet.add(wet_days[day] ? 1 : 0);
    }
  }

  // Notes how much events bring of the wet time, and of the longest wet stretch.
  void add_events(SeasonSurvey& season, const std::vector<sky::Spell>& spells,
                  double weight) const {
    std::span<const sky::Spell> longest;
    GameDuration longest_length{0};
    for (auto first = spells.begin(), last = first; last != spells.end(); ++last) {
      if (!is_wet(last->weather.kind)) {
        first = last + 1;
        continue;
      }
      if (const auto& event = last->weather.event)
        season.wet_share_by_event[*event] +=
            weight * in_hours(last->span.length()) / in_hours(span.length());
      if (last->span.end - first->span.start <= longest_length) continue;
      longest_length = last->span.end - first->span.start;
      longest = {first, last + 1};
    }
    for (const auto& [during, weather] : longest) {
      if (weather.event)
        season.longest_wet_hours_by_event[*weather.event] += weight * in_hours(during.length());
    }
  }

  void add_temperatures(SeasonSurvey& season, double weight) const {
    const auto days = static_cast<std::size_t>(span.days());
    season.days.resize(std::max(season.days.size(), days));
    GameTime time = span.start;
    for (DaySurvey& day : std::span(season.days).first(days)) {
      DaySurvey today;
      const double snow_cm = snow_depth_cm(timeline, zone, time + kDay / 2).value();
      if (snow_cm >= kSnowCoverCm) season.snow_days += weight;
      season.deepest_snow_cm = std::max(season.deepest_snow_cm, snow_cm);
      for (const GameTime end = time + kDay; time < end; time += kHour) {
        const sky::RecentWeather recent(timeline, zone, time, blend_time(*zone.weather));
        const sky::Temperature now = temperature_at(timeline, zone, recent);
        season.figures.humidity.add(air_mass_of(timeline, zone, recent).humidity);
        season.figures.celsius.add(now.celsius.value());
        season.bands[now.band] += weight / in_hours(span.length());
        today.lowest_c = std::min(today.lowest_c, now.celsius.value());
        today.highest_c = std::max(today.highest_c, now.celsius.value());
      }
      season.figures.range.add(today.highest_c - today.lowest_c);
      day.low_c.add(today.lowest_c);
      day.high_c.add(today.highest_c);
      day.lowest_c = std::min(day.lowest_c, today.lowest_c);
      day.highest_c = std::max(day.highest_c, today.highest_c);
    }
  }

  const sky::Timeline& timeline;
  const sky::Zone& zone;
  Interval span;
  bool has_temperatures;
};

}  // namespace

double SeasonSurvey::lowest_c() const {
  return std::ranges::min(days, {}, &DaySurvey::lowest_c).lowest_c;
}
double SeasonSurvey::highest_c() const {
  return std::ranges::max(days, {}, &DaySurvey::highest_c).highest_c;
}

Survey survey(const sky::Timeline& timeline, sky::Zone zone, int years,
              std::optional<int> temperature_years) {
  zone = zone.compiled_sky->zone(zone.number, zone.point());
  const int sampled = temperature_years.value_or(years);
  const sky::Calendar& calendar = *zone.calendar;
  Survey seasons;
  seasons.values.clear();
  for (const sky::SeasonRules& rules : calendar.seasons()) {
    SeasonSurvey& season = seasons.values.emplace_back(SeasonSurvey{rules});
    for (const auto kind : zone.kinds->numbers()) season.kinds.push_back({zone.kinds->of(kind)});
  }
  const auto end_of = [&](int count) { return calendar.season_starting_in(count, {}).span.start; };
  for (Interval span = calendar.season_starting_in(0, {}).span; span.start < end_of(years);
       span = calendar.season_span(span.end)) {
    SeasonSurvey& season = seasons[zone.season_at(span.start).index];
    const Stretch stretch{timeline, zone, span, span.start < end_of(sampled)};
    stretch.add_weather(season, 1.0 / years);
    if (stretch.has_temperatures) stretch.add_temperatures(season, 1.0 / sampled);
  }
  return seasons;
}

std::vector<std::vector<sky::Zone>> zones_by_climate(const sky::CompiledSky& rules, Ground ground) {
  using Key = std::tuple<sky::ClimateNumber, sky::Altitude, int, sky::RainFactor,
                         std::optional<sky::ZoneNumber>>;
  std::vector<std::vector<sky::Zone>> groups;
  std::map<Key, std::size_t> indexes;
  for (const sky::Zone& zone : rules.zones()) {
    const auto [climate, altitude, warmth, wet] =
        ground == Ground::kCounts ? zone.microclimate
                                  : sky::Microclimate{zone.microclimate.climate};
    const auto [slot, is_new] = indexes.try_emplace(
        {climate, altitude, warmth, wet,
         rules.has_own_events(zone.number) ? std::optional(zone.number) : std::nullopt},
        groups.size());
    if (is_new) groups.emplace_back();
    groups[slot->second].push_back(zone);
  }
  return groups;
}

}  // namespace almanac::climate
