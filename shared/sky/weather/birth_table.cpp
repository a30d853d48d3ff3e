#include "shared/sky/weather/birth_table.hpp"

#include <algorithm>

namespace almanac::sky {

BirthTable::BirthTable(Calendar calendar, const BySeason<Micro>& per_season, double latitude_deg)
    : calendar_(std::move(calendar)), before_(1) {
  for (const SeasonIndex season : calendar_.season_indexes())
    before_.push_back(before_.back() + per_season[calendar_.local_season(season, latitude_deg)]);
}

std::int64_t BirthTable::number_at(GameTime time) const {
  const auto [number, index, span] = calendar_.season_at(time);
  const std::int64_t year = calendar_.year_on(floor_div(ms(span.start), kDay.count())).number;
  const Micro count =
      before_.back().scaled(year, 1) + between(before_[raw(index)], before_[raw(index) + 1U],
                                               (time - span.start).count(), span.length().count());
  return floor_div(count.millionths(), Micro::kPerUnit);
}

GameTime BirthTable::time_of(std::int64_t number, Micro share) const {
  const std::int64_t count = number * Micro::kPerUnit + share.millionths();
  const std::int64_t year = floor_div(count, before_.back().millionths());
  // With very few in a year, a turn can reach far past either end of time.
  if (year < -1 || year > kMaxYears) return year < 0 ? kFirstMoment - kDay : kNever;
  const Micro within = Micro::from_millionths(count) - before_.back().scaled(year, 1);
  const auto next = std::ranges::upper_bound(before_, within);
  const Interval span =
      calendar_.season_starting_in(year, static_cast<SeasonIndex>(next - before_.begin() - 1)).span;
  return span.start +
         GameDuration(floor_div(Wide{span.length().count()} * (within - next[-1]).millionths(),
                                (*next - next[-1]).millionths()));
}

}  // namespace almanac::sky
