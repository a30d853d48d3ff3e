#include "shared/sky/weather/cell_day.hpp"

namespace almanac::sky {

CellDay::CellDay(const Zone& zone, Cell cell, std::int64_t day, Fronts::Reader fields)
    : heat_(*zone.compiled_sky, fields, cell, {start_of_day(day), start_of_day(day + 1)}) {
  const SeasonClimate& climate = *zone.season_at(start_of_day(day)).climate;
  std::array<MatchedRun, kQuartersPerDay> runs;
  std::size_t count = 0;
  for (std::int64_t quarter = day * kQuartersPerDay; quarter < (day + 1) * kQuartersPerDay;
       ++quarter) {
    const FrontPick pick = fields.pick(climate.tiers, cell, quarter);
    const MatchedWeather weather =
        match_temperature(zone, climate, {pick.kind, pick.intensity},
                          [&] { return matching_celsius(zone, cell, heat_, pick.kind, quarter); });
    if (count == 0 || runs[count - 1].weather != weather) runs[count++].weather = weather;
    runs[count - 1].end = kFirstMoment + (quarter + 1) * kQuarter;
  }
  runs_.assign(runs.begin(), runs.begin() + static_cast<std::ptrdiff_t>(count));
}

}  // namespace almanac::sky
