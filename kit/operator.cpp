#include "almanac/client.hpp"
#include "almanac/v1/admin_service.pb.h"
#include "client/net/identity.hpp"
#include "kit/admin_caller.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::kit {

namespace {

Date date_of(const v1::Time& time) {
  const v1::Date& shown = time.date();
  return {to_public(game_time(time.game_ms())),
          time.day(),
          time.year(),
          kSeasons[wire::decode_or_default<sky::Season>(time.season())],
          time.day_of_season(),
          time.hour(),
          time.minute(),
          time.season_id(),
          shown.year(),
          shown.month(),
          shown.day(),
          shown.weekday(),
          shown.text()};
}

}  // namespace

struct Operator::Parts {
  template <class Reply>
  Reply ask(const google::protobuf::MessageLite& request) const {
    Reply reply;
    if (const auto failure = caller.call(request, reply))
      throw Error(failure->reason, (failure->from_server ? "" : "no answer from the admin port: ") +
                                       describe(*failure));
    return reply;
  }

  template <class Reply, class Request>
  Reply change(Request request) const {
    request.set_request_id(client::new_request_id());
    request.set_author(author);
    return ask<Reply>(request);
  }

  rpc::Caller caller;
  std::string author;
};

Operator::Operator(const Server& server, const std::string& author)
    : parts_(std::make_shared<Parts>(Parts{admin_caller(server), author})) {}

Sky Operator::sky(const Place& place) const {
  v1::InspectSkyRequest request;
  wire::encode_place(to_internal(place), request);
  return to_public(wire::sky_of(parts_->ask<v1::InspectSkyResponse>(request)));
}

OverrideId Operator::force(const Force& weather) const {
  v1::ForceWeatherRequest request;
  request.set_zone_id(weather.zone_id);
  request.set_kind_id(weather.kind_id);
  if (weather.kind_id.empty())
    request.set_state(wire::encode(kStates.key_of(weather.state).value()));
  if (weather.length) request.mutable_length()->set_game_ms(weather.length->count());
  if (weather.start) request.mutable_at()->set_game_ms(ms(to_internal(*weather.start)));
  if (weather.intensity) request.set_intensity(*weather.intensity);
  if (weather.temperature_c) request.set_temperature_c(*weather.temperature_c);
  if (weather.wind_mps) request.set_wind_mps(*weather.wind_mps);
  if (weather.wind_from_deg) request.set_wind_from_deg(*weather.wind_from_deg);
  request.set_priority(weather.priority);
  request.set_reason(weather.reason);
  return OverrideId{parts_->change<v1::ForceWeatherResponse>(request).override().id()};
}

OverrideId Operator::send(const Send& weather) const {
  v1::SendWeatherRequest request;
  request.set_kind_id(weather.kind_id);
  *request.mutable_position() = wire::encode(sky::Position{weather.start.x, weather.start.y});
  request.set_radius(weather.radius);
  request.mutable_length()->set_game_ms(weather.length.count());
  if (weather.toward_deg) request.set_toward_deg(*weather.toward_deg);
  if (weather.speed_tiles_per_hour) request.set_speed_tiles_per_hour(*weather.speed_tiles_per_hour);
  if (weather.intensity) request.set_intensity(*weather.intensity);
  if (weather.wind_mps) request.set_wind_mps(*weather.wind_mps);
  if (weather.eye_tiles) request.set_eye_tiles(*weather.eye_tiles);
  request.set_cyclone(weather.cyclone);
  request.set_name(weather.name);
  return OverrideId{parts_->change<v1::SendWeatherResponse>(request).override().id()};
}

void Operator::clear(OverrideId id) const {
  v1::ClearWeatherRequest request;
  request.set_id(static_cast<std::int64_t>(id));
  parts_->change<v1::ClearWeatherResponse>(request);
}

void Operator::pause() const { parts_->change<v1::PauseClockResponse>(v1::PauseClockRequest()); }
void Operator::resume() const { parts_->change<v1::ResumeClockResponse>(v1::ResumeClockRequest()); }

void Operator::set_scale(double scale) const {
  v1::SetScaleRequest request;
  request.set_scale(scale);
  parts_->change<v1::SetScaleResponse>(request);
}

Date Operator::advance(GameDuration length) const {
  v1::AdvanceTimeRequest request;
  request.mutable_length()->set_game_ms(length.count());
  return date_of(parts_->change<v1::AdvanceTimeResponse>(request).time());
}

Date Operator::skip_to(std::string_view moment) const {
  v1::SetTimeRequest request;
  request.mutable_to()->set_text(std::string(moment));
  return date_of(parts_->change<v1::SetTimeResponse>(request).time());
}

}  // namespace almanac::kit
