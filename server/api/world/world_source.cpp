#include "server/api/world/world_source.hpp"

#include <algorithm>

#include "server/api/source/event_batch.hpp"
#include "server/api/world/frames.hpp"
#include "shared/sky/lightning.hpp"
#include "shared/wire/request.hpp"

namespace almanac::api {
namespace {

constexpr std::size_t kMaxVerticesPerPage = 100'000;  // fits gRPC's default 4 MiB limit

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

}  // namespace

std::shared_ptr<const FrameSet> WorldSource::frame_set() const {
  return make_frame_set(engine_.snapshot());
}

EventSequence WorldSource::first_cursor() const { return engine_.events().before_latest(SIZE_MAX); }
EventSequence WorldSource::latest_event() const { return engine_.events().latest(); }

Result<v1::WatchEventsResponse> WorldSource::answer(const v1::WatchEventsRequest& request) const {
  const auto snapshot = engine_.snapshot();
  const std::string& world_id = snapshot->view.identity->world_id;
  if (request.zone_id().empty()) return next_batch(engine_.events(), world_id, request, {});
  return snapshot->view.rules().find_typed(request.zone_id()).and_then([&](const sky::Zone* zone) {
    return next_batch(engine_.events(), world_id, request,
                      EventZone{sky::ZoneId(zone->written_id()), zone->rules->latitude.has_value(),
                                zone->rules->was});
  });
}

Result<v1::GetWorldResponse> WorldSource::answer(const v1::GetWorldRequest& /*request*/) const {
  const auto snapshot = engine_.snapshot();
  const world::View& view = snapshot->view;
  const auto& settings = view.settings();
  v1::GetWorldResponse reply;
  reply.set_world_id(view.identity->world_id);
  reply.set_name(settings.world.name);
  reply.set_play_enabled(settings.play.enabled);
  reply.set_width_tiles(settings.world.map.width_plots * terrain::kPlotWidth);
  reply.set_height_tiles(settings.world.map.height_plots * terrain::kPlotHeight);
  reply.set_metres_per_tile(settings.world.metres_per_tile);
  reply.set_days_per_season(view.calendar().days_per_season);
  reply.set_day_length_minutes(settings.clock.day_length_minutes.value());
  reply.set_forecast_horizon_ms(horizon_of(view).count());
  reply.set_revision(raw(view.revision()));
  return reply;
}

Result<v1::GetSkyResponse> WorldSource::answer(const v1::GetSkyRequest& request) const {
  const auto snapshot = engine_.snapshot();
  const world::View& view = snapshot->view;
  const auto zone = view.timeline->locate(wire::decode_place(request), view.now());
  if (!zone) return pass_on(zone);
  v1::GetSkyResponse reply;
  *reply.mutable_sky() = wire::encode(sky_at(*view.timeline, **zone, view.now()), snapshot->pace);
  set_stamp(*snapshot, reply);
  return reply;
}

Result<v1::ListZonesResponse> WorldSource::answer(const v1::ListZonesRequest& request) const {
  auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  const auto snapshot = engine_.snapshot();
  const auto& zones = snapshot->view.rules().zones();
  std::size_t vertices = 0;
  for (std::size_t i = 0;
       i < page->size && static_cast<std::size_t>(page->token) + i < zones.size(); ++i) {
    vertices += outline(zones[static_cast<std::size_t>(page->token) + i].rules->shape).size();
    if (vertices > kMaxVerticesPerPage) page->size = i;
  }
  v1::ListZonesResponse reply;
  reply.set_revision(raw(snapshot->view.revision()));
  wire::fill_page(*page, zones.size(), reply, [&](std::size_t i) {
    auto& added = *reply.add_zones();
    added.set_id(zones[i].written_id());
    added.set_name(zones[i].rules->name.value_or(""));
    for (const auto& former : zones[i].rules->was) added.add_former_ids(former);
    added.set_biome_id(zones[i].rules->biome);
    added.set_priority(zones[i].rules->priority);
    added.set_latitude_deg(zones[i].latitude_deg);
    added.set_has_own_latitude(zones[i].rules->latitude.has_value());
    added.set_heat_bias_c(
        (snapshot->view.rules().biome_of(zones[i]).heat_bias * zones[i].weather->degrees_per_heat)
            .value());
    added.set_fertility(
        snapshot->view.settings().grounds.at(zones[i].rules->biome).fertility.value());
    if (zones[i].id == sky::ZoneId::unzoned()) return;
    for (const auto corner : outline(zones[i].rules->shape))
      *added.add_outline() = wire::encode(corner);
  });
  return reply;
}

Result<v1::GetForecastResponse> WorldSource::answer(const v1::GetForecastRequest& request) const {
  const auto snapshot = engine_.snapshot();
  const world::View& view = snapshot->view;
  const auto to_the_end = view.calendar().last_moment() - kFirstMoment;
  const auto span =
      within_horizon(view, wire::decode_forecast_span(request, to_the_end, view.time_context()));
  if (!span) return pass_on(span);
  v1::GetForecastResponse reply;
  reply.set_horizon_ms(ms(view.now() + horizon_of(view)));
  return wire::answer_forecast(*view.timeline, request, *span, reply).map([&] { return reply; });
}

Result<v1::ListLightningResponse> WorldSource::answer(
    const v1::ListLightningRequest& request) const {
  const auto snapshot = engine_.snapshot();
  const world::View& view = snapshot->view;
  const auto span = within_horizon(
      view, wire::decode_span(request.from(), request.length(), kHour, view.time_context()));
  if (!span) return pass_on(span);
  const auto& asked = request.area();
  const auto area = request.has_area()
                        ? sky::Rect{asked.x(), asked.y(), asked.width(), asked.height()}
                        : tiles_of(view.settings().world.map);
  const auto strikes = sky::lightning(*view.timeline, area, *span);
  if (!strikes) return pass_on(strikes);
  v1::ListLightningResponse reply;
  for (const auto& strike : *strikes) {
    auto& added = *reply.add_strikes();
    added.set_game_ms(ms(strike.time));
    *added.mutable_position() = wire::encode(strike.position);
    added.set_zone_id(strike.zone_id);
  }
  return reply;
}

}  // namespace almanac::api
