#include "shared/sky/weather/event_weather.hpp"

#include <algorithm>

namespace almanac::sky {

EventWeather::EventWeather(Seed seed, const Calendar& calendar, const SkyConfig& rules,
                           const Kinds& kinds, const ZoneList& zones) {
  for (const EventWeatherRules& event : rules.event_weather) {
    const KindChoice kind = or_throw(kinds.find_typed(event.kind));
    const Micro intensity =
        event.intensity.value_or(Micro(usual_intensity(kind.heavy, rules.weather)));
    const bool is_for_all = ZoneId(event.zone) == ZoneId::all();
    const auto zone = is_for_all ? std::nullopt : zones.find_typed(event.zone);
    if (!is_for_all && !zone) throw std::runtime_error(zones.unknown(event.zone).value().message);
    events_.push_back({SharedValue(event.event_id), zone,
                       Schedule(seed, event.event_id, calendar, event.days, event.time_of_day),
                       event.length, kinds.at_intensity(kind.number, intensity), intensity,
                       event.priority});
  }
  std::ranges::reverse(events_);
  std::ranges::stable_sort(events_, std::greater(), &Event::priority);
}

EventWeather::Reading EventWeather::at(ZoneNumber zone, GameTime time) const {
  GameTime until = kNever;
  for (const Event& event : events_) {
    if (!event.covers(zone)) continue;
    const auto [latest, next] = event.schedule.around(time);
    const Interval span{latest, latest + event.length};
    if (span.contains(time)) return {&event, span, std::min(until, span.end)};
    until = std::min(until, next);
  }
  return {.until = until};
}

}  // namespace almanac::sky
