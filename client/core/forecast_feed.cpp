#include "client/core/forecast_feed.hpp"

#include "almanac/v1/world_service.pb.h"
#include "shared/wire/sky/request.hpp"

namespace almanac::client {

// The forecast's window moves each game hour. Within an hour, only forced weather changes it.
void ForecastFeed::on_frame(const sky::Sky& sky) {
  constexpr std::chrono::seconds kGoodFor{2};
  const auto& before = watched_.sky;
  is_due_ |= !before || calls_.now() - begun_at_ > kGoodFor || before->zone_id != sky.zone_id ||
             before->weather != sky.weather || before->next != sky.next ||
             whole(before->date.time, kHour) != whole(sky.date.time, kHour);
}

void ForecastFeed::poll(const sky::Place& place) {
  if (!watched_.sky || is_fetching_ || !std::exchange(is_due_, false)) return;
  is_fetching_ = true;
  ++rounds_begun_;
  begun_at_ = calls_.now();
  facts_.refresh([this, sky = *watched_.sky, place](bool is_answered) {
    is_fetching_ = is_answered;
    if (!is_answered) return;
    const auto* location = std::get_if<sky::Location>(&place);
    radars_.update(
        {sky, location != nullptr ? location->position() : sky::Position(), facts_.map, horizon()},
        [this, sky, place] { fetch_forecast(sky, place); });
  });
}

void ForecastFeed::fetch_forecast(const sky::Sky& sky, const sky::Place& place) {
  // Whole hours, so that the strip moves a column at a time.
  const auto hours = std::min(kLength, horizon()) / kHour;
  if (hours <= 0) return finish(sky, {});
  v1::GetForecastRequest request;
  const bool is_local = has_own_sky(place, sky.cell.has_value());
  wire::encode_place(is_local ? place : sky.zone_id, request);
  request.mutable_from()->set_game_ms(ms(sky.date.time - into(sky.date.time, kHour)));
  request.mutable_length()->set_game_ms((hours * kHour).count());
  request.set_sample_count(static_cast<int>(hours));
  calls_.ask<v1::GetForecastResponse>(request, [this, sky](const auto& reply) {
    is_fetching_ = false;
    if (reply) finish(sky, wire::decode_forecast(*reply));
  });
}

void ForecastFeed::finish(const sky::Sky& sky, sky::Forecast forecast) {
  is_fetching_ = false;
  // The first sample is for the start of this hour, and the weather may have changed since, so
  // replace it with the present.
  if (!forecast.samples.empty()) forecast.samples.front() = {sky.date.time, sky.temperature_c};
  news_.on_forecast(sky, forecast);
  watched_.forecast = std::make_shared<sky::Forecast>(std::move(forecast));
  watched_.forecast_number = rounds_begun_;
}

}  // namespace almanac::client
