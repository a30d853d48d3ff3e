#include "shared/sky/weather/base_heat.hpp"

#include "shared/sky/math/trigonometry.hpp"

namespace almanac::sky {
namespace {

constexpr GameDuration kWarmestHour = 15 * kHour;

Micro along_curve(const HeatCurve& curve, Micro progress) {
  constexpr std::int64_t kOne = Micro::kPerUnit;
  const std::int64_t t = progress.millionths();
  const auto term = [](Micro heat, std::int64_t weight) {
    return Wide{heat.millionths()} * weight;
  };
  const Wide sum = term(curve.start, (kOne - t) * (kOne - 2 * t)) +
                   term(curve.mid, 4 * t * (kOne - t)) + term(curve.end, t * (2 * t - kOne));
  return Micro::from_millionths(floor_div(sum, kOne * kOne));
}

Micro progress_through(Interval season, GameTime time) {
  return Micro(1).scaled((time - season.start).count(), season.length().count());
}

BaseHeat heat_of(const SeasonClimate& climate, Micro progress, Micro swing, Micro wobble) {
  return {.season = along_curve(climate.heat, progress),
          .bias = climate.heat_bias,
          .swing = climate.diurnal_amplitude * swing,
          .jitter = wobble};
}

BaseHeat heat_of(const Zone& zone, const SeasonClimate& climate, Micro progress, GameTime time) {
  BaseHeat heat =
      heat_of(climate, progress, swing_at(time),
              climate.jitter * zone.hash.noise(Purpose::kJitter, ms(time), kDay.count()));
  heat.season += zone.compiled_sky->year_heat(time);
  heat.local = zone.local_heat;
  return heat;
}

}  // namespace

Micro swing_at(GameTime time) {
  const GameTime since_warmest = time + (kDay - kWarmestHour);
  const auto minute = whole(since_warmest, kMinute);
  return between(day_cosine(minute), day_cosine(minute + 1), into(time, kMinute).count(),
                 kMinute.count());
}

BaseHeat zone_heat(const Zone& zone, const ZoneSeason& season, GameTime time) {
  return heat_of(zone, *season.climate, progress_through(season.span, time), time);
}

Micro zone_heat_jump(const Zone& zone, GameTime boundary) {
  return heat_of(zone, *zone.season_at(boundary - kInstant).climate, Micro(1), boundary).sum() -
         zone_heat(zone, zone.season_at(boundary), boundary).sum();
}

double max_heat_change_per_day(const SeasonClimate& climate, Interval season,
                               double jitters_a_day) {
  const auto [least, most] = std::minmax({climate.heat.start, climate.heat.mid, climate.heat.end});
  return (8 * (most - least).value() + 4 * climate.year_swing.value()) / season.days() +
         7 * climate.diurnal_amplitude.value() + 2 * jitters_a_day * climate.jitter.value();
}

HeatPhase::HeatPhase(const SeasonSpan& in_force, GameTime time)
    : moment(time),
      season(in_force.index),
      progress(progress_through(in_force.span, time)),
      swing(swing_at(time)),
      since_knot(into(time, kJitterSpacing)) {}

std::array<HeatPhase, 2> HeatPhase::around_start_of(const SeasonSpan& season,
                                                    const Calendar& calendar) {
  const GameTime boundary = season.span.start;
  return {{{calendar.season_at(boundary - kInstant), boundary}, {season, boundary}}};
}

BaseHeat mixed_heat(const CompiledSky& rules, const ClimateMix& mix, const HeatPhase& phase,
                    Jitter jitter) {
  const auto share = [&](std::size_t i) {
    const SeasonClimate& climate = rules.climate(mix.climates[i], phase.season);
    return heat_of(climate, phase.progress, phase.swing,
                   jitter.times(climate.jitter, phase.since_knot));
  };
  const Micro year = rules.year_heat(phase.moment);
  if (mix.count == 1) {
    BaseHeat heat = share(0);
    heat.season += year;
    return heat;
  }
  BaseHeat sum;
  for (std::size_t i = 0; i < mix.count; ++i) {
    const BaseHeat heat = share(i);
    const auto times = [&](Micro term) {
      return Micro::from_millionths(term.millionths() * mix.points[i]);
    };
    sum = {sum.season + times(heat.season), sum.bias + times(heat.bias),
           sum.swing + times(heat.swing), sum.jitter + times(heat.jitter)};
  }
  const auto mean = [](Micro term) { return term.scaled(1, kBorderPoints); };
  return {mean(sum.season) + year, mean(sum.bias), mean(sum.swing), mean(sum.jitter)};
}

Micro MixHeats::work_out(std::uint32_t number, Jitter jitter) {
  const ClimateMix& mix = mixes_[number];
  const BaseHeat heat = mixed_heat(rules_, mix, phase_, jitter);
  const auto figure_of = [&](ClimateNumber each) {
    return rules_.climate(each, phase_.season).jitter;
  };
  const Micro figure = figure_of(mix.climates[0]);
  if (std::ranges::count(std::span(mix.climates).first(mix.count), figure, figure_of) == mix.count)
    known_[number] = {heat.sum() - heat.jitter, figure};
  return heat.sum();
}

Micro mixed_heat_jump(const CompiledSky& rules, const ClimateMix& mix,
                      const std::array<HeatPhase, 2>& phases, Jitter jitter) {
  return mixed_heat(rules, mix, phases[0], jitter).sum() -
         mixed_heat(rules, mix, phases[1], jitter).sum();
}

}  // namespace almanac::sky
