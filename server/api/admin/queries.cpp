#include "server/api/admin/queries.hpp"

#include <algorithm>

#include "server/api/admin/messages.hpp"
#include "server/api/world/frames.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/sky/queries/search.hpp"
#include "shared/wire/sky/map.hpp"
#include "shared/wire/sky/radar.hpp"
#include "shared/wire/sky/sample.hpp"
#include "shared/wire/sky/storms.hpp"

namespace almanac::api {
namespace {

constexpr GameDuration kDefaultForecast = 3 * kDay;

struct Spot {
  sky::Zone zone;
  GameTime time;
};

template <class Request>
Result<Spot> decode_spot(const world::View& view, const Request& request) {
  const auto time = wire::decode(request.at(), view.time_context());
  if (!time) return pass_on(time);
  return view.timeline->locate(wire::decode_place(request), *time).map([&](const sky::Zone& zone) {
    return Spot{zone, *time};
  });
}

Result<sky::Kind> decode_kind(const world::View& view, const std::string& id,
                              v1::WeatherState given, bool heavy, Interval span) {
  auto kind = id.empty() ? wire::require<sky::State>(given).map(
                               [](sky::State state) { return sky::Kind(usual_look(state)); })
                         : find_kind_during(*view.timeline, id, span);
  if (!kind || !heavy) return kind;
  if (const auto look = look_of(kind->state(), true); !kind->is_own() && is_heavy(look))
    return look;
  return refuse(Reason::kBadArgument, "only rain and snow can be heavy");
}

// A built-in season stands for every season that is like it.
Result<std::vector<sky::SeasonIndex>> decode_seasons(const sky::Calendar& calendar,
                                                     const v1::FindWeatherRequest& request) {
  const auto like = wire::accept<sky::Season>(request.season());
  if (!like) return pass_on(like);
  if (request.season_id().empty() && !*like) return {};
  const std::string typed(request.season_id().empty() ? name(**like) : request.season_id());
  auto seasons = calendar.season_indexes();
  const auto named = calendar.find_season(typed);
  std::vector<std::string> ids;
  std::erase_if(seasons, [&](sky::SeasonIndex season) {
    ids.push_back(calendar[season].id);
    return request.season_id().empty() ? calendar[season].like != *like : season != named;
  });
  if (!seasons.empty()) return seasons;
  return refuse(Reason::kUnknownName, "no season is called {}; {}", text::quote(typed),
                text::suggest(typed, ids));
}

Result<std::string> decode_moon_id(const sky::Calendar& calendar, const std::string& typed) {
  if (typed.empty()) return typed;
  std::vector<std::string> ids;
  for (const sky::Moon& moon : calendar.moons()) {
    if (sky::name_key(ids.emplace_back(moon.id)) == sky::name_key(typed)) return moon.id;
  }
  return refuse(Reason::kUnknownName, "no moon is called {}; {}", text::quote(typed),
                text::suggest(typed, ids));
}

Result<sky::SearchQuery> decode_query(const world::View& view,
                                      const v1::FindWeatherRequest& request, Interval span) {
  const auto kind = decode_kind(view, request.kind_id(), request.state(), request.heavy(), span);
  if (!kind) return pass_on(kind);
  const auto seasons = decode_seasons(view.calendar(), request);
  if (!seasons) return pass_on(seasons);
  const auto moon = wire::accept<sky::MoonPhase>(request.moon());
  if (!moon) return pass_on(moon);
  const auto moon_id = decode_moon_id(view.calendar(), request.moon_id());
  if (!moon_id) return pass_on(moon_id);
  sky::SearchQuery query{.kind = *kind, .seasons = *seasons, .moon = *moon, .moon_id = *moon_id};
  if (request.after_kind_id().empty() && request.after() == v1::WEATHER_STATE_UNSPECIFIED &&
      !request.after_heavy())
    return query;
  return decode_kind(view, request.after_kind_id(), request.after(), request.after_heavy(), span)
      .map([&](const sky::Kind& after) {
        query.after = after;
        return query;
      });
}

template <class Reply>
void set_season_length(const world::View& view, Reply& reply) {
  reply.set_days_per_season(view.calendar().days_per_season());
  wire::set_calendar(view.calendar(), reply);
}

}  // namespace

v1::GetStatusResponse status(const engine::Engine& engine) {
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  auto live = view.timeline->overrides.live(view.now());
  std::ranges::stable_partition(
      live, [&](const auto& record) { return record.span.start <= view.now(); });
  v1::GetStatusResponse reply;
  *reply.mutable_time() = encode(view, view.now());
  reply.set_scale(snapshot->pace.scale);
  reply.set_paused(snapshot->pace.paused);
  reply.set_game_ms_per_second(snapshot->pace.game_ms_per_second);
  encode(view, live, view.now(), *reply.mutable_overrides());
  reply.set_override_count(static_cast<int>(live.size()));
  reply.set_players(view.players);
  set_stamp(*snapshot, reply);
  reply.set_name(view.settings().world.name);
  reply.set_seed(raw(view.identity->seed));
  reply.set_revision(raw(view.revision()));
  reply.set_zone_count(static_cast<int>(view.rules().zone_count()));
  if (view.clock.move) *reply.mutable_moving_to() = encode(view, view.clock.move->target);
  reply.set_move_progress(view.move_progress);
  reply.set_store_error(engine.store_error().value_or(""));
  reply.set_event_cursor(raw(engine.events().latest()));
  reply.set_api_level(wire::kApiLevel);
  reply.set_utc_ms(ms(view.utc()));
  reply.set_system_clock_behind_ms(view.system_clock_behind.count());
  if (const auto anchor = view.settings().clock.anchor)
    reply.set_anchor(sky::format_instant(*anchor));
  reply.set_time_zone(view.settings().clock.time_zone.value_or(""));
  reply.set_waiting_for(waiting_for(view));
  reply.set_version(ALMANAC_VERSION);
  reply.set_announcement_count(static_cast<int>(view.announcements->size()));
  return reply;
}

Result<v1::InspectSkyResponse> answer(const engine::Engine& engine,
                                      const v1::InspectSkyRequest& request) {
  const auto snapshot = engine.snapshot();
  const auto spot = decode_spot(snapshot->view, request);
  if (!spot) return pass_on(spot);
  v1::InspectSkyResponse reply;
  *reply.mutable_sky() =
      wire::encode(sky_at(*snapshot->view.timeline, spot->zone, spot->time), snapshot->pace);
  wire::set_calendar(*spot->zone.calendar, reply);
  return reply;
}

Result<v1::SurveyZonesResponse> answer(const engine::Engine& engine,
                                       const v1::SurveyZonesRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  v1::SurveyZonesResponse reply;
  wire::fill_page(*page, view.rules().zone_count(), reply, [&](std::size_t i) {
    return &(*reply.add_zones() = wire::encode_zone_weather(
                 *view.timeline, view.rules().zone(static_cast<sky::ZoneNumber>(i)), view.now()));
  });
  return reply;
}

Result<v1::ListOverridesResponse> answer(const engine::Engine& engine,
                                         const v1::ListOverridesRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  const sky::Overrides& all = view.timeline->overrides;
  v1::ListOverridesResponse reply;
  // The token is the last id given out, so that overrides which end between pages shift nothing.
  for (auto i = all.count_through(OverrideId{page->token}); i < all.size(); ++i) {
    if (!request.include_finished() && !all[i].is_live(view.now())) continue;
    if (static_cast<std::size_t>(reply.overrides_size()) == page->size) {
      reply.set_next_page_token(std::to_string(reply.overrides().rbegin()->id()));
      break;
    }
    *reply.add_overrides() = encode(view, all[i], view.now());
  }
  return reply;
}

Result<v1::ForecastWeatherResponse> answer(const engine::Engine& engine,
                                           const v1::ForecastWeatherRequest& request) {
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  const auto span = wire::decode_forecast_span(request, kDefaultForecast, view.time_context());
  if (!span) return pass_on(span);
  v1::ForecastWeatherResponse reply;
  set_season_length(view, reply);
  return wire::answer_forecast(*view.timeline, request, *span, reply).map([&] { return reply; });
}

Result<v1::InspectRadarResponse> answer(const engine::Engine& engine,
                                        const v1::InspectRadarRequest& request) {
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  const auto first = wire::decode(request.at(), view.time_context());
  if (!first) return pass_on(first);
  auto radar = wire::answer_radar(*view.timeline, request, view.settings().sky.map,
                                  view.time_context(), *first, view.calendar().last_moment());
  if (!radar) return pass_on(radar);
  v1::InspectRadarResponse reply;
  *reply.mutable_radar() = std::move(*radar);
  set_season_length(view, reply);
  return reply;
}

Result<v1::InspectStormsResponse> answer(const engine::Engine& engine,
                                         const v1::InspectStormsRequest& request) {
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  auto reply = wire::decode_span(request.from(), request.length(), 30 * kDay, view.time_context())
                   .and_then([&](Interval span) {
                     return wire::answer_storms<v1::InspectStormsResponse>(
                         *view.timeline, span, view.calendar().last_moment());
                   });
  if (reply) set_season_length(view, *reply);
  return reply;
}

Result<v1::InspectSamplesResponse> answer(const engine::Engine& engine,
                                          const v1::InspectSamplesRequest& request) {
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  auto reply = wire::decode(request.at(), view.time_context()).and_then([&](GameTime time) {
    return wire::answer_sample<v1::InspectSamplesResponse>(
        *view.timeline, request, view.settings().sky.map, view.calendar(), time);
  });
  if (reply) set_season_length(view, *reply);
  return reply;
}

Result<v1::InspectMapResponse> answer(const engine::Engine& engine,
                                      const v1::InspectMapRequest& request) {
  const auto snapshot = engine.snapshot();
  const sky::Timeline& timeline = *snapshot->view.timeline;
  return wire::decode(request.at(), snapshot->view.time_context()).and_then([&](GameTime time) {
    return wire::answer_map<v1::InspectMapResponse>(
        timeline.revisions[timeline.revision_index(time)], request.grid());
  });
}

Result<v1::FindWeatherResponse> answer(const engine::Engine& engine,
                                       const v1::FindWeatherRequest& request) {
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  const int count = request.has_count() ? request.count() : 1;
  if (count < 1 || static_cast<std::size_t>(count) > sky::kMaxMatches) {
    return refuse(Reason::kOverLimit, "a search finds from 1 to {} spans, not {}", sky::kMaxMatches,
                  count);
  }
  const auto within =
      wire::decode_span(request.from(), request.within(),
                        sky::default_search_length(view.calendar()), view.time_context());
  if (!within) return pass_on(within);
  const auto wanted = decode_query(view, request, *within);
  if (!wanted) return pass_on(wanted);
  const auto zone = sky::locate_during(*view.timeline, wire::decode_place(request), *within);
  if (!zone) return pass_on(zone);
  if (const auto most = sky::max_search_length(*zone); within->length() > most) {
    return refuse(Reason::kOverLimit, "one search is limited to {} in this world",
                  sky::format_duration(most));
  }
  const auto findings =
      sky::search(*view.timeline, *zone, *wanted, *within, static_cast<std::size_t>(count));
  v1::FindWeatherResponse reply;
  reply.set_zone_id(zone->written_id());
  for (const auto& span : findings.spans) *reply.add_spans() = wire::encode(span);
  reply.set_searched_from_ms(ms(findings.searched.start));
  reply.set_searched_to_ms(ms(findings.searched.end));
  reply.set_hint(findings.hint);
  set_season_length(view, reply);
  return reply;
}

Result<v1::ExplainWeatherResponse> answer(const engine::Engine& engine,
                                          const v1::ExplainWeatherRequest& request) {
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  const auto spot = decode_spot(view, request);
  if (!spot) return pass_on(spot);
  const auto& [zone, time] = *spot;
  v1::ExplainWeatherResponse reply;
  *reply.mutable_sky() = wire::encode(sky_at(*view.timeline, zone, time), snapshot->pace);
  wire::set_calendar(*zone.calendar, reply);
  encode(view, zone, time, explain(*view.timeline, zone, time), reply);
  return reply;
}

Result<v1::ListAnnouncementsResponse> answer(const engine::Engine& engine,
                                             const v1::ListAnnouncementsRequest& /*request*/) {
  const auto snapshot = engine.snapshot();
  v1::ListAnnouncementsResponse reply;
  for (const auto& announcement : *snapshot->view.announcements)
    *reply.add_announcements() = encode(snapshot->view, announcement);
  return reply;
}

Result<v1::ListAuditResponse> answer(const engine::Engine& engine,
                                     const v1::ListAuditRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  std::vector<world::AuditEntry> entries;
  try {
    entries = engine.database().load_audit(page->token, page->size + 1);
  } catch (const std::exception& error) {
    return refuse(Reason::kStoreFailing, "the audit log cannot be read: {}", error.what());
  }
  v1::ListAuditResponse reply;
  const auto snapshot = engine.snapshot();
  std::size_t bytes = 0;
  for (const auto& entry : entries) {
    if (static_cast<std::size_t>(reply.entries_size()) == page->size ||
        bytes >= wire::kMaxPageBytes) {
      reply.set_next_page_token(std::to_string(reply.entries().rbegin()->id()));
      break;
    }
    auto& added = *reply.add_entries();
    added.set_id(entry.id);
    added.set_utc_ms(ms(entry.utc));
    *added.mutable_time() = encode(snapshot->view, entry.time);
    added.set_author(entry.author);
    added.set_action(entry.action);
    added.set_detail(entry.detail);
    bytes += added.ByteSizeLong();
  }
  return reply;
}

Result<v1::ListEventsResponse> answer(const engine::Engine& engine,
                                      const v1::ListEventsRequest& request) {
  const auto page = wire::decode_page("", request.page_size());
  if (!page) return pass_on(page);
  const auto cursor = request.has_after_sequence() ? EventSequence{request.after_sequence()}
                                                   : engine.events().before_latest(page->size);
  const auto events = engine.events().read_after(cursor, page->size);
  if (!events) return pass_on(events);
  v1::ListEventsResponse reply;
  for (const auto& event : *events) *reply.add_events() = wire::encode(event);
  reply.set_cursor(raw(events->empty() ? cursor : events->back().sequence));
  set_season_length(engine.snapshot()->view, reply);
  return reply;
}

}  // namespace almanac::api
