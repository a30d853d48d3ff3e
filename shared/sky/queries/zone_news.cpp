#include "shared/sky/queries/zone_news.hpp"

#include "shared/sky/time/time_text.hpp"
#include "shared/sky/zones/zone_id.hpp"

namespace almanac::sky {

std::string NewsPlace::words() const {
  return zone_id == ZoneId::unzoned().key() ? "the open country" : label;
}

Event weather_event(const NewsPlace& place, const Kind& before, const Kind& after, GameTime time) {
  return {.kind = EventKind::kWeather,
          .time = time,
          .zone_id = place.zone_id,
          .name = std::string(after.name()),
          .previous = std::string(before.name()),
          .text = beginning_of(after, place.words())};
}

Event band_event(const NewsPlace& place, Band before, Band after, GameTime time) {
  return {.kind = EventKind::kBand,
          .time = time,
          .zone_id = place.zone_id,
          .name = std::string(name(after)),
          .previous = std::string(name(before)),
          .text = fmt::format("It turns {} in {}.", name(after), place.words())};
}

Event storm_event(const NewsPlace& place, const Weather& weather, GameTime due, GameTime time) {
  const Kind& kind = weather.kind;
  const bool is_plain = kind.label() == built_in_facts(Look::kStorm).label;
  const std::string subject = is_plain ? "A storm" : kind.label();
  return {.kind = EventKind::kStormWarning,
          .time = time,
          .zone_id = place.zone_id,
          .name = kind.id(),
          .text = fmt::format("{} is due in {} at {}.", weather.storm ? *weather.storm : subject,
                              place.words(), format_time_of_day(into(due, kDay))),
          .due_in = due - time};
}

}  // namespace almanac::sky
