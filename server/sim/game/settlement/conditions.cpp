#include "server/sim/game/settlement/conditions.hpp"

#include "shared/sky/queries/sky.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::settlement {

Conditions conditions_at(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time) {
  const sky::RecentWeather recent(timeline, zone, time, blend_time(*zone.weather));
  const sky::Temperature temperature = temperature_at(timeline, zone, recent);
  return {
      .date = zone.calendar->date(time),
      .season = zone.season_at(time).index,
      .kind = recent.now().kind,
      .band = temperature.band,
      .hunger_mult = sky::Micro(exposure_of(temperature, *zone.weather).hunger_mult),
      .movement_mult = sky::Micro(recent.now().effect(&sky::Effects::movement_mult, *zone.weather)),
      .latitude_deg = zone.latitude_deg,
      .celsius = temperature.celsius,
      .event = recent.now().event};
}

}  // namespace almanac::settlement
