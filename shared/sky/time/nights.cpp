#include "shared/sky/time/nights.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "shared/sky/time/sun.hpp"

namespace almanac::sky {
namespace {

// The first whole number in [least, most) for which `holds` is true, or else `most`. Once true, it
// must stay true.
template <class Holds>
std::int64_t first_where(std::int64_t least, std::int64_t most, Holds holds) {
  return *std::ranges::partition_point(std::views::iota(least, most), std::not_fn(holds));
}

}  // namespace

Nights::Nights(Calendar calendar, double latitude_deg, Micro scale)
    : calendar_(std::move(calendar)), scale_(scale) {
  constexpr std::int64_t kNoon = kDay / kMinute / 2;
  for (const bool is_leap : {false, true}) {
    if (is_leap && calendar_.rules().leap_years.empty()) continue;
    const auto year = calendar_.years().holding(0, is_leap ? PerYear{0, 1} : PerYear{1, 0});
    int& sunny = is_leap ? sunny_minutes_.leap : sunny_minutes_.common;
    for (int day = 0; day < calendar_.days_per_year().in(is_leap); ++day) {
      const GameTime midnight = calendar_.start_of_year(year.number) + day * kDay;
      const auto is_up = [&](std::int64_t minute) {
        return day_phase(sun_at(midnight + minute * kMinute, calendar_, latitude_deg)) ==
               DayPhase::kDay;
      };
      const auto sunrise = first_where(0, kNoon, is_up);
      const auto sunset = first_where(kNoon, 2 * kNoon, std::not_fn(is_up));
      days_.at(is_leap ? 1 : 0).push_back({sunrise * kMinute, sunset * kMinute, sunny});
      sunny += static_cast<int>(sunset - sunrise);
    }
  }
}

const Nights::Day& Nights::day_at(const Years::Year& year, GameTime time) const {
  const auto of_year = whole(time, kDay) - year.sum_before(calendar_.days_per_year());
  return days_[year.is_leap ? 1 : 0][static_cast<std::size_t>(of_year)];
}

Micro Nights::scale_at(GameTime time) const {
  const Day& day = day_at(calendar_.year_on(whole(time, kDay)), time);
  return into(time, kDay) >= day.sunrise && into(time, kDay) < day.sunset ? Micro(1) : scale_;
}

Wide Nights::cost_until(GameTime time) const {
  const auto year = calendar_.year_on(whole(time, kDay));
  const Day& day = day_at(year, time);
  const GameDuration sunny =
      (year.sum_before(sunny_minutes_) + day.sunny_minutes_before) * kMinute +
      std::clamp(into(time, kDay), day.sunrise, day.sunset) - day.sunrise;
  return Wide{sunny.count()} * scale_.millionths() +
         Wide{ms(time) - sunny.count()} * Micro::kPerUnit;
}

GameDuration Nights::day_time_in(Interval span) const {
  constexpr Wide kMost = GameDuration::max().count();
  const Wide day_ms = (cost_until(span.end) - cost_until(span.start)) / scale_.millionths();
  return GameDuration(static_cast<std::int64_t>(std::clamp(day_ms, -kMost, kMost)));
}

GameTime Nights::after(GameTime from, GameDuration day_time, Wide& carried) const {
  const Wide budget = cost_until(from) + carried + Wide{day_time.count()} * scale_.millionths();
  const GameTime reached =
      game_time(first_where(0, ms(calendar_.last_moment()), [&](std::int64_t moment) {
        return cost_until(game_time(moment + 1)) > budget;
      }));
  carried = reached == calendar_.last_moment() ? 0 : budget - cost_until(reached);
  return reached;
}

}  // namespace almanac::sky
