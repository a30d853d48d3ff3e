#include "shared/sky/timeline/natural_weather.hpp"

namespace almanac::sky {

Spell NaturalWeather::from(GameTime time) {
  if (time >= events_.until) events_ = zone_.event_weather->at(zone_.number, time);
  if (const auto* event = events_.winner)
    return {{time, events_.until}, {event->kind, event->intensity, {}, event->id}};
  const auto [end, weather] = zone_.fronts != nullptr ? day_at(time).run_at(time) : rolled(time);
  return {{time, std::min(events_.until, end)},
          {zone_.kinds->at_intensity(weather.kind, weather.intensity), weather.intensity}};
}

BaseHeat NaturalWeather::heat_at(GameTime time) {
  return zone_.fronts != nullptr ? day_at(time).heat().at(time)
                                 : zone_heat(zone_, season_at(time), time);
}

Micro NaturalWeather::heat_jump(GameTime boundary) {
  return zone_.fronts != nullptr ? day_at(boundary).heat().jump() : zone_heat_jump(zone_, boundary);
}

const CellDay& NaturalWeather::day_at(GameTime time) {
  const std::int64_t day = whole(time, kDay);
  if (std::exchange(day_number_, day) == day) return *day_;
  if (!cell_) cell_ = zone_.cell();
  const TimelineCache::Key key{zone_.hash.name_hash(), *cell_, day, zone_.compiled_sky->serial()};
  day_ = cache_ == nullptr ? nullptr : cache_->cell_days.find(key).value_or(nullptr);
  if (day_) return *day_;
  day_ = std::make_shared<const CellDay>(zone_, *cell_, day);
  if (cache_ != nullptr) cache_->cell_days.put(key, day_);
  return *day_;
}

const ZoneSeason& NaturalWeather::season_at(GameTime time) {
  if (!rolls_ || !rolls_->season().span.contains(time)) rolls_.emplace(zone_, time);
  return rolls_->season();
}

MatchedRun NaturalWeather::rolled(GameTime time) {
  const Period period = period_at(zone_, time);
  if (period_ != period) {
    season_at(time);
    const bool follows = period_ && successor(*period_) == period;
    roll_ = follows ? rolls_->roll_after(roll_, period) : rolls_->roll_in(period);
    period_ = period;
  }
  if (time >= run_.end) run_ = rolls_->run_from(time, roll_);
  return run_;
}

}  // namespace almanac::sky
