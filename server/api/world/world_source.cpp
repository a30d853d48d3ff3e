#include "server/api/world/world_source.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "server/api/world/event_batch.hpp"
#include "server/sim/sky/coming_events.hpp"
#include "shared/game/config/game_settings.hpp"
#include "shared/sky/queries/lightning.hpp"
#include "shared/wire/sky/map.hpp"
#include "shared/wire/sky/radar.hpp"
#include "shared/wire/sky/sample.hpp"
#include "shared/wire/sky/storms.hpp"

namespace almanac::api {
namespace {

GameDuration horizon_of(const world::View& view) {
  return view.rules().weather().forecast_horizon_hours * kHour;
}

Result<Interval> within_horizon(const world::View& view, const Result<Interval>& span) {
  if (!span) return span;
  const GameTime horizon = view.now() + horizon_of(view);
  if (span->start > horizon || (span->start == horizon && !span->empty())) {
    return refuse(Reason::kBeyondHorizon, "this world's forecast reaches {} ahead, up to {}",
                  sky::format_duration(horizon_of(view)),
                  sky::format_date(view.calendar().date(horizon)));
  }
  return Interval{span->start, std::min(span->end, horizon)};
}

Result<GameTime> within_horizon(const world::View& view, const v1::Moment& moment) {
  const auto at = wire::decode(moment, view.time_context());
  if (!at) return pass_on(at);
  return within_horizon(view, Interval{*at, *at}).map([](Interval span) { return span.start; });
}

// What a field tells of later weather, and how much later.
std::pair<std::string_view, GameDuration> foresight_of(sky::Field field,
                                                       const sky::WeatherRules& rules) {
  switch (field) {
    case sky::Field::kCloudCover:
    case sky::Field::kEasedCloudCover:
      return {"rain", cloud_lead(rules)};
    case sky::Field::kPressureHpa:
      return {"rain", pressure_lead(rules)};
    case sky::Field::kWindMps:
    case sky::Field::kWindFromDeg:
    case sky::Field::kGustMps:
    case sky::Field::kFeelsLikeC:
      return {
          "the end of short weather",
          std::min<GameDuration>(2 * sky::kUsualWindRise, rules.forecast_horizon_hours * kHour)};
    default:
      return {};
  }
}

// Near the horizon, those fields would give away what lies past it.
Result<void> check_foretellers(const world::View& view, const wire::FieldNames& fields,
                               GameTime time) {
  const sky::WeatherRules& rules = view.rules().weather();
  for (const std::string& typed : fields) {
    const auto field = sky::parse<sky::Field>(typed);
    if (!field) return pass_on(field);
    const auto [foretold, lead] = foresight_of(*field, rules);
    const GameTime latest = view.now() + horizon_of(view) - lead;
    if (time <= latest) continue;
    return refuse(Reason::kBeyondHorizon, "{} foretells {}, so this world gives it only up to {}",
                  name(*field), foretold, sky::format_date(view.calendar().date(latest)));
  }
  return {};
}

v1::Zone encode_zone(const world::View& view, const sky::Zone& zone) {
  const sky::ZoneRules& rules = *zone.rules;
  v1::Zone out;
  out.set_id(zone.written_id());
  out.set_name(rules.name.value_or(""));
  for (const auto& former : rules.was) out.add_former_ids(former);
  out.set_biome_id(rules.biome);
  out.set_priority(rules.priority);
  out.set_latitude_deg(zone.latitude_deg);
  out.set_has_own_latitude(rules.latitude.has_value());
  out.set_heat_bias_c(
      (view.rules().biome_of(zone).heat_bias * zone.weather->degrees_per_heat).value());
  const auto& [weights, fertility] = game_of(view.settings()).grounds.at(rules.biome);
  out.set_fertility(fertility.value());
  out.set_water_share(weights[terrain::Terrain::kWater] /
                      std::accumulate(weights.values.begin(), weights.values.end(), 0.0));
  if (rules.colour || view.timeline->has_cells(view.now()))
    *out.mutable_point() = wire::encode(zone.point());
  if (rules.colour) out.set_colour(format_rgb(*rules.colour));
  if (rules.colour || zone.number == sky::ZoneNumber::kUnzoned) return out;
  for (const auto corner : outline(rules.shape)) *out.add_outline() = wire::encode(corner);
  return out;
}

v1::Fronts encode_fronts(const sky::FrontRules& rules, double from_deg) {
  v1::Fronts out;
  out.set_size_tiles(rules.size_tiles);
  out.set_speed_tiles_per_hour(rules.speed_tiles_per_hour.value());
  out.set_life_hours(rules.life_hours);
  out.set_cell_tiles(rules.cell_tiles);
  out.set_border_tiles(rules.border_tiles);
  out.set_from_deg(from_deg);
  return out;
}

Result<sky::LightningCursor> decode_cursor(const world::View& view,
                                           const v1::ListLightningRequest& request) {
  if (!request.page_token().empty())
    return wire::decode_lightning_token(request.page_token(), view.calendar());
  return wire::decode_span(request.from(), request.length(), kHour, view.time_context())
      .map([](Interval span) { return sky::LightningCursor{span}; });
}

Result<v1::GetWorldResponse> answer_at(const world::Snapshot& snapshot,
                                       const v1::GetWorldRequest& /*request*/) {
  const world::View& view = snapshot.view;
  const auto& settings = view.settings();
  v1::GetWorldResponse reply;
  reply.set_world_id(view.identity->world_id);
  reply.set_name(settings.world.name);
  reply.set_play_enabled(game_of(settings).play.enabled);
  const sky::Rect& map = settings.sky.map;
  reply.set_width_tiles(static_cast<int>(std::ceil(map.width)));
  reply.set_height_tiles(static_cast<int>(std::ceil(map.height)));
  *reply.mutable_area() = wire::encode(map);
  reply.set_has_heights(settings.sky.map_rules.has(sky::Layer::kHeights));
  reply.set_has_painted_zones(settings.sky.map_rules.has(sky::Layer::kZones));
  for (const auto& id : view.rules().biome_ids()) reply.add_biome_ids(*id);
  for (const sky::NamedPlace& place : settings.sky.places) {
    v1::NamedPlace& added = *reply.add_places();
    added.set_id(place.id);
    added.set_name(place.label());
    *added.mutable_position() = wire::encode(place.pos);
    if (place.altitude_m) added.mutable_position()->set_altitude_m(*place.altitude_m);
    if (place.biome) added.mutable_position()->set_biome_id(*place.biome);
  }
  reply.set_metres_per_tile(settings.world.metres_per_tile);
  reply.set_days_per_season(view.calendar().days_per_season());
  *reply.mutable_calendar() = wire::encode(view.calendar());
  const sky::Kinds& kinds = view.rules().kinds();
  for (const auto number : kinds.numbers())
    *reply.add_kinds() = wire::encode(kinds.of(number), view.rules().weather());
  if (const sky::WeatherRules& weather = view.rules().weather(); weather.fronts)
    *reply.mutable_fronts() = encode_fronts(*weather.fronts, weather.wind_from_deg);
  reply.set_night_scale(settings.clock.night_scale.value());
  reply.set_day_length_minutes(settings.clock.day_length_minutes.value());
  reply.set_forecast_horizon_ms(horizon_of(view).count());
  reply.set_revision(raw(view.revision()));
  return reply;
}

Result<v1::GetSkyResponse> answer_at(const world::Snapshot& snapshot,
                                     const v1::GetSkyRequest& request) {
  const world::View& view = snapshot.view;
  const auto zone = view.timeline->locate(wire::decode_place(request), view.now());
  if (!zone) return pass_on(zone);
  v1::GetSkyResponse reply;
  *reply.mutable_sky() = wire::encode(sky_at(*view.timeline, *zone, view.now()), snapshot.pace);
  set_stamp(snapshot, reply);
  return reply;
}

Result<v1::ListZonesResponse> answer_at(const world::Snapshot& snapshot,
                                        const v1::ListZonesRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  const world::View& view = snapshot.view;
  v1::ListZonesResponse reply;
  reply.set_revision(raw(view.revision()));
  wire::fill_page(*page, view.rules().zone_count(), reply, [&](std::size_t i) {
    return &(*reply.add_zones() =
                 encode_zone(view, view.rules().zone(static_cast<sky::ZoneNumber>(i))));
  });
  return reply;
}

Result<v1::GetMapResponse> answer_at(const world::Snapshot& snapshot,
                                     const v1::GetMapRequest& request) {
  return wire::answer_map<v1::GetMapResponse>(snapshot.view.timeline->revisions.back(),
                                              request.grid());
}

Result<v1::GetForecastResponse> answer_at(const world::Snapshot& snapshot,
                                          const v1::GetForecastRequest& request) {
  const world::View& view = snapshot.view;
  const auto to_the_end = view.calendar().last_moment() - kFirstMoment;
  const auto span =
      within_horizon(view, wire::decode_forecast_span(request, to_the_end, view.time_context()));
  if (!span) return pass_on(span);
  v1::GetForecastResponse reply;
  reply.set_horizon_ms(ms(view.now() + horizon_of(view)));
  return wire::answer_forecast(*view.timeline, request, *span, reply).map([&] { return reply; });
}

Result<v1::GetRadarResponse> answer_at(const world::Snapshot& snapshot,
                                       const v1::GetRadarRequest& request) {
  const world::View& view = snapshot.view;
  const auto first = within_horizon(view, request.at());
  if (!first) return pass_on(first);
  auto radar = wire::answer_radar(
      *view.timeline, request, view.settings().sky.map, view.time_context(), *first,
      std::min(view.now() + horizon_of(view), view.calendar().last_moment()));
  if (!radar) return pass_on(radar);
  v1::GetRadarResponse reply;
  *reply.mutable_radar() = std::move(*radar);
  return reply;
}

Result<v1::SampleSkyResponse> answer_at(const world::Snapshot& snapshot,
                                        const v1::SampleSkyRequest& request) {
  const world::View& view = snapshot.view;
  const auto time = within_horizon(view, request.at());
  if (!time) return pass_on(time);
  if (const auto seen = check_foretellers(view, request.fields(), *time); !seen)
    return pass_on(seen);
  auto reply = wire::answer_sample<v1::SampleSkyResponse>(
      *view.timeline, request, view.settings().sky.map, view.calendar(), *time);
  if (reply) {
    reply->set_game_ms_per_second(snapshot.pace.game_ms_per_second);
    reply->set_revision(raw(view.revision()));
  }
  return reply;
}

Result<v1::ListLightningResponse> answer_at(const world::Snapshot& snapshot,
                                            const v1::ListLightningRequest& request) {
  const world::View& view = snapshot.view;
  const auto cursor = decode_cursor(view, request);
  if (!cursor) return pass_on(cursor);
  const auto span = within_horizon(view, cursor->span);
  if (!span) return pass_on(span);
  const auto area = request.has_area() ? wire::decode(request.area()) : view.settings().sky.map;
  const auto page = lightning_page(*view.timeline, area, {*span, cursor->cell});
  if (!page) return pass_on(page);
  v1::ListLightningResponse reply;
  if (page->rest) reply.set_next_page_token(wire::encode_lightning_token(*page->rest));
  for (const auto& strike : page->strikes) {
    auto& added = *reply.add_strikes();
    added.set_game_ms(ms(strike.time));
    *added.mutable_position() = wire::encode(strike.position);
    added.set_zone_id(strike.zone_id);
  }
  return reply;
}

Result<v1::ListStormsResponse> answer_at(const world::Snapshot& snapshot,
                                         const v1::ListStormsRequest& request) {
  const world::View& view = snapshot.view;
  const GameDuration usual = std::min(horizon_of(view), sky::kMaxStormSpan);
  const auto span = within_horizon(
      view, wire::decode_span(request.from(), request.length(), usual, view.time_context()));
  if (!span) return pass_on(span);
  return wire::answer_storms<v1::ListStormsResponse>(*view.timeline, *span,
                                                     view.now() + horizon_of(view));
}

Result<v1::ListComingEventsResponse> answer_at(const world::Snapshot& snapshot,
                                               const v1::ListComingEventsRequest& request) {
  const world::View& view = snapshot.view;
  const sky::Calendar& calendar = view.calendar();
  const auto zone = view.timeline->locate(wire::decode_place(request), view.now());
  if (!zone) return pass_on(zone);
  const auto encode = [&](const sky::Event& event, v1::ComingEvent& out) {
    out.set_kind(wire::encode(event).kind());
    *out.mutable_time() = wire::encode(calendar.date(event.time));
    out.set_name(event.name);
    out.set_text(event.text);
    out.set_moon_id(event.moon_id);
  };
  v1::ListComingEventsResponse reply;
  for (sky::Event& event : world::coming_events(view, horizon_of(view))) {
    if (event.kind == sky::EventKind::kSeason && request.place_case() != 0) {
      event.name = local_date(calendar.date(event.time), zone->latitude_deg).season().id;
      event.text = local_text(event, calendar, zone->latitude_deg);
    }
    encode(event, *reply.add_events());
  }
  for (const auto& [event, end] : world::events_under_way(view)) {
    auto& added = *reply.add_under_way();
    encode(event, added);
    *added.mutable_end() = wire::encode(calendar.date(end));
  }
  return reply;
}

// Nobody can play at a relay.
void fit_to_replica(v1::GetWorldResponse& reply) { reply.set_play_enabled(false); }
void fit_to_replica(google::protobuf::Message& /*reply*/) {}

template <class Request>
auto answer_if_ready(const world::SnapshotSource& world, const Request& request) {
  auto reply = world.readiness().and_then([&] { return answer_at(*world.snapshot(), request); });
  if (reply && world.is_replica()) fit_to_replica(*reply);
  return reply;
}

}  // namespace

std::shared_ptr<const FrameSet> WorldSource::frame_set() const {
  std::shared_ptr<const FrameSet> old;  // which may have many frames to free, after the lock
  const std::scoped_lock lock(mutex_);
  auto snapshot = world_.snapshot();
  if (snapshot && (!latest_ || latest_->stamp() != stamp_of(*snapshot)))
    old = std::exchange(latest_, std::make_shared<const FrameSet>(std::move(snapshot)));
  return latest_;
}

Result<v1::WatchEventsResponse> WorldSource::answer(const v1::WatchEventsRequest& request) const {
  // A reader may come from another relay that was a moment ahead.
  constexpr std::int64_t kMostEventsBehind = 10'000;
  if (const auto latest = raw(latest_event());
      world_.is_replica() && request.after_sequence() > latest &&
      request.after_sequence() <= latest + kMostEventsBehind)
    return refuse(Reason::kStale, "this relay does not have event {} yet",
                  request.after_sequence());
  const auto snapshot = world_.snapshot();
  const std::string& world_id = snapshot->view.identity->world_id;
  if (request.zone_id().empty()) return next_batch(world_.events(), world_id, request, {});
  const sky::CompiledSky& rules = snapshot->view.rules();
  const sky::NamedPlace* place = rules.find_place(request.zone_id());
  const auto zone =
      place != nullptr ? rules.zone_at(place->pos) : rules.try_typed(request.zone_id());
  if (!zone) return tl::unexpected(zone_is_gone(request.zone_id()));
  return next_batch(world_.events(), world_id, request,
                    EventZone{sky::ZoneId(zone->written_id()), zone->rules->latitude.has_value(),
                              zone->rules->was, place != nullptr ? place->id : ""});
}

Result<EventsReply> WorldSource::answer(const EventsRequest& request) const {
  const auto ready = readiness().and_then([&] { return check_kind_count(request.kinds_size()); });
  if (!ready) return pass_on(ready);
  if (request.wait_ms() < 0 || request.wait_ms() > kLongestEventWait.count())
    return refuse(Reason::kBadArgument, "wait_ms must be from 0 to {}", kLongestEventWait.count());
  if (!request.zone_id().empty()) {
    if (const auto zone = frame_set()->locate(request.zone_id()); !zone) return pass_on(zone);
  }
  const auto latest = raw(latest_event());
  v1::WatchEventsRequest next;
  next.set_after_sequence(request.has_after_sequence() ? request.after_sequence() : latest);
  next.set_zone_id(request.zone_id());
  *next.mutable_kinds() = request.kinds();
  EventsReply reply;
  do {
    auto batch = answer(next);
    if (!batch) return pass_on(batch);
    reply.mutable_events()->Swap(batch->mutable_events());
    reply.set_cursor(batch->cursor());
    reply.set_world_id(batch->world_id());
    next.set_after_sequence(batch->cursor());
  } while (reply.events().empty() && reply.cursor() < latest);
  return reply;
}

#define ALMANAC_DEFINE(Name)                                                               \
  Result<v1::Name##Response> WorldSource::answer(const v1::Name##Request& request) const { \
    return answer_if_ready(world_, request);                                               \
  }
ALMANAC_WORLD_CALLS(ALMANAC_DEFINE)
#undef ALMANAC_DEFINE

}  // namespace almanac::api
