#include "shared/sky/weather/event_weather.hpp"

#include <algorithm>
#include <utility>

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
    GivenFigures given = event.given;
    given.wind_rise = wind_rise_within(event.length);
    const bool goes_on = !events_.empty() && *events_.back().id == event.event_id;
    events_.push_back({goes_on ? events_.back().id : SharedValue(event.event_id), zone,
                       Schedule(seed, event.event_id, calendar, event.days, event.time_of_day),
                       event.length, kinds.at_intensity(kind.number, intensity), intensity,
                       event.priority, event.delay, given.shared()});
  }
  std::ranges::reverse(events_);
  std::ranges::stable_sort(events_, std::greater(), &Event::priority);
}

EventWeather::Reading EventWeather::at(ZoneNumber zone, GameTime time) const {
  GameTime until = kNever;
  // The steps of one event mostly share an occurrence, which is then looked up once.
  const std::string* known_id = nullptr;
  Interval known;
  for (const Event& event : events_) {
    if (!event.covers(zone)) continue;
    if (std::exchange(known_id, &*event.id) != &*event.id || !known.contains(time - event.delay))
      known = event.schedule.around(time - event.delay);
    const GameTime latest = known.start + event.delay;
    const Interval span{latest, latest + event.length};
    if (span.contains(time)) return {&event, span, std::min(until, span.end)};
    until = std::min(until, known.end + event.delay);
  }
  return {.until = until};
}

}  // namespace almanac::sky
