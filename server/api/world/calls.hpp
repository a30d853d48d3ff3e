// Every unary call of WorldService but ListEvents, which may wait. WorldSource answers each, and a
// transport expands this list to route them, so a new call is registered only here.
#pragma once

#define ALMANAC_WORLD_CALLS(CALL) \
  CALL(GetWorld)                  \
  CALL(GetSky)                    \
  CALL(ListZones)                 \
  CALL(GetMap)                    \
  CALL(GetForecast)               \
  CALL(GetRadar)                  \
  CALL(SampleSky)                 \
  CALL(ListLightning)             \
  CALL(ListStorms)                \
  CALL(ListComingEvents)
