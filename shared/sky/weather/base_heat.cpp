#include "shared/sky/weather/base_heat.hpp"

#include "shared/sky/math/trigonometry.hpp"

namespace almanac::sky {
namespace {

constexpr GameDuration kWarmestHour = 15 * kHour;

// The points around a cell form a tilted grid in which no two share a row or a column, so that a
// straight border passes them one at a time.
constexpr int kBorderPoints = 13;
constexpr int kBorderStride = 5;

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

Micro progress_through(Interval season, GameTime time) {
  return Micro(1).scaled((time - season.start).count(), season.length().count());
}

BaseHeat heat_of(const SeasonClimate& climate, Micro progress, Micro swing, Micro jitter) {
  return {.season = along_curve(climate.heat, progress),
          .bias = climate.heat_bias,
          .swing = climate.diurnal_amplitude * swing,
          .jitter = climate.jitter * jitter};
}

BaseHeat heat_of(const Zone& zone, const SeasonClimate& climate, Micro progress, GameTime time) {
  return heat_of(climate, progress, swing_at(time),
                 zone.hash.noise(Purpose::kJitter, ms(time), kDay.count()));
}

std::vector<CellHeat::Share> shares_around(const CompiledSky& rules, Cell cell) {
  const int border = rules.weather().fronts.value_or(FrontRules()).border_tiles;
  const auto offset = [&](int step) {
    return static_cast<double>(floor_div(border * (step - kBorderPoints / 2), kBorderPoints));
  };
  std::vector<CellHeat::Share> shares;
  std::optional<ZoneNumber> last;
  std::size_t place = 0;
  for (int i = 0; i < kBorderPoints; ++i) {
    const int j = (kBorderStride * i + 2) % kBorderPoints;
    Position point{cell.centre().x + offset(i), cell.centre().y + offset(j)};
    // The map's edge is no border, although the zone "default" lies beyond it.
    if (const Rect& map = rules.map(); map.contains(cell.centre()))
      point = {std::clamp(point.x, 0.0, map.width - 0.5),
               std::clamp(point.y, 0.0, map.height - 0.5)};
    const ZoneNumber number = rules.zone_list().find_at(point);
    if (std::exchange(last, number) != number) {
      const Zone zone = rules.zone(number);
      const bool is_southern = zone.latitude_deg < 0;
      for (place = 0; place < shares.size(); ++place) {
        if (shares[place].climates == zone.climates && shares[place].is_southern == is_southern)
          break;
      }
      if (place == shares.size()) shares.push_back({zone.climates, is_southern});
    }
    ++shares[place].points;
  }
  return shares;
}

}  // namespace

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
  return 8 * (most - least).value() / season.days() + 7 * climate.diurnal_amplitude.value() +
         2 * jitters_a_day * climate.jitter.value();
}

CellHeat::CellHeat(const CompiledSky& rules, Fronts::Reader& fields, Cell cell, Interval span)
    : calendar_(&rules.calendar()),
      season_(calendar_->season_at(span.start)),
      shares_(shares_around(rules, cell)) {
  const std::int64_t first_of_day = whole(span.start - into(span.start, kDay), kJitterSpacing);
  if (span.start - season_.span.start < kDay) jitter_[0] = fields.jitter(cell, first_of_day);
  for (auto knot = whole(span.start, kJitterSpacing);
       knot <= whole(span.end - kInstant, kJitterSpacing) + 1; ++knot)
    jitter_.at(static_cast<std::size_t>(knot - first_of_day)) = fields.jitter(cell, knot);
}

BaseHeat CellHeat::at(GameTime time) const {
  return mean(season_.index, progress_through(season_.span, time), time);
}

Micro CellHeat::jump() const {
  const GameTime boundary = season_.span.start;
  return mean(calendar_->season_at(boundary - kInstant).index, Micro(1), boundary).sum() -
         at(boundary).sum();
}

BaseHeat CellHeat::mean(SeasonIndex season, Micro progress, GameTime time) const {
  const auto knot = static_cast<std::size_t>(into(time, kDay) / kJitterSpacing);
  const Micro jitter = between(jitter_[knot], jitter_[knot + 1], into(time, kJitterSpacing).count(),
                               kJitterSpacing.count());
  const Micro swing = swing_at(time);
  if (shares_.size() == 1) return heat_of(climate_of(shares_[0], season), progress, swing, jitter);
  constexpr std::array kTerms{&BaseHeat::season, &BaseHeat::bias, &BaseHeat::swing,
                              &BaseHeat::jitter};
  BaseHeat sum;
  for (const Share& share : shares_) {
    const BaseHeat heat = heat_of(climate_of(share, season), progress, swing, jitter);
    for (const auto term : kTerms) sum.*term += (heat.*term).scaled(share.points, 1);
  }
  for (const auto term : kTerms) sum.*term = (sum.*term).scaled(1, kBorderPoints);
  return sum;
}

}  // namespace almanac::sky
