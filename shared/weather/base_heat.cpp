#include "shared/weather/base_heat.hpp"

#include <array>
#include <numbers>

namespace almanac::sky {
namespace {

constexpr std::int64_t kMinutesPerDay = kDay / kMinute;
constexpr GameDuration kWarmestHour = 15 * kHour;

// Made by the compiler from the power series, and rounded to six decimals: no libm is involved.
constexpr auto kCosines = [] {
  std::array<Micro, kMinutesPerDay> table{};
  for (std::size_t minute = 0; minute < table.size(); ++minute) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(minute) / kMinutesPerDay;
    double term = 1;
    double sum = 1;
    for (int n = 2; n <= 44; n += 2) {
      term *= -angle * angle / (n * (n - 1));
      sum += term;
    }
    table[minute] = Micro(sum);
  }
  return table;
}();

Micro along_curve(const HeatCurve& curve, Micro progress) {
  constexpr std::int64_t kOne = Micro::kPerUnit;
  const Wide t = progress.millionths();
  const Wide sum = curve.start.millionths() * (kOne - t) * (kOne - 2 * t) +
                   curve.mid.millionths() * (4 * t) * (kOne - t) +
                   curve.end.millionths() * t * (2 * t - kOne);
  return Micro::from_millionths(floor_div(sum, kOne * kOne));
}

Micro swing_at(GameTime time) {
  const GameTime since_warmest = time + (kDay - kWarmestHour);
  const auto minute = whole(since_warmest, kMinute);
  return between(day_cosine(minute), day_cosine(minute + 1), into(time, kMinute).count(),
                 kMinute.count());
}

BaseHeat heat_of(const Zone& zone, const SeasonClimate& climate, Micro progress, GameTime time) {
  return {.season = along_curve(climate.heat, progress),
          .bias = climate.heat_bias,
          .swing = climate.diurnal_amplitude * swing_at(time),
          .jitter = climate.jitter * zone.dice.noise(Purpose::kJitter, ms(time), kDay.count())};
}

}  // namespace

BaseHeat base_heat(const Zone& zone, const ZoneSeason& season, GameTime time) {
  const auto progress =
      Micro(1).scaled((time - season.span.start).count(), season.span.length().count());
  return heat_of(zone, *season.climate, progress, time);
}

Micro heat_jump(const Zone& zone, GameTime boundary) {
  return heat_of(zone, *zone.season_at(boundary - kInstant).climate, Micro(1), boundary).sum() -
         base_heat(zone, boundary).sum();
}

Micro day_cosine(std::int64_t minute) {
  return kCosines[static_cast<std::size_t>(minute % kMinutesPerDay)];
}

}  // namespace almanac::sky
