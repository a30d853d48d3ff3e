// The sky's types to and from their messages.
#pragma once

#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/time/pace.hpp"
#include "shared/wire/sky/calendar.hpp"
#include "shared/wire/sky/enums.hpp"
#include "shared/wire/sky/kind.hpp"

namespace almanac::wire {

v1::Position encode(sky::Position position);
sky::Position decode(const v1::Position& position);

v1::Rect encode(const sky::Rect& area);
sky::Rect decode(const v1::Rect& area);

v1::Sky encode(const sky::Sky& sky, const sky::Pace& pace);

// With no calendar, the date, moon and sun are right only if the sky lacks `has_own_calendar`.
sky::Sky decode(const v1::Sky& sky, const std::optional<sky::Calendar>& calendar = {});

// For the admin replies that have a sky and a calendar.
template <class Reply>
sky::Sky sky_of(const Reply& reply) {
  return decode(reply.sky(), decode(reply.calendar()));
}

sky::Pace decode_pace(const v1::Sky& sky);

v1::ZoneWeather encode_zone_weather(const sky::Timeline& timeline, const sky::Zone& zone,
                                    GameTime time);

v1::Span encode(const sky::Span& span);
sky::Span decode(const v1::Span& span);

v1::Event encode(const sky::Event& event);

// Nothing for a kind that this release does not know.
std::optional<sky::Event> decode(const v1::Event& event);

// The two services' forecast replies have these fields in common.
template <class Reply>
void encode_forecast(const sky::Forecast& forecast, Reply& reply) {
  reply.set_zone_id(forecast.zone_id);
  reply.set_from_ms(ms(forecast.covered.start));
  reply.set_to_ms(ms(forecast.covered.end));
  for (const auto& span : forecast.spans) *reply.add_spans() = encode(span);
  for (const auto& sample : forecast.samples) {
    auto& added = *reply.add_samples();
    added.set_game_ms(ms(sample.time));
    added.set_temperature_c(sample.temperature_c);
    added.set_precip_mm_per_hour(sample.precip_mm_per_hour);
  }
}

template <class Reply>
sky::Forecast decode_forecast(const Reply& reply) {
  sky::Forecast forecast{.zone_id = reply.zone_id(),
                         .covered = {game_time(reply.from_ms()), game_time(reply.to_ms())}};
  for (const auto& span : reply.spans()) forecast.spans.push_back(decode(span));
  for (const auto& sample : reply.samples()) {
    forecast.samples.push_back(
        {game_time(sample.game_ms()), sample.temperature_c(), sample.precip_mm_per_hour()});
  }
  return forecast;
}

}  // namespace almanac::wire
