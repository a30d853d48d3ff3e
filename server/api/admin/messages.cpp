#include "server/api/admin/messages.hpp"

#include <algorithm>
#include <cmath>

#include "server/sim/sky/real_starts.hpp"
#include "server/sim/sky/weather_commands.hpp"
#include "shared/wire/game/play.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::api {
namespace {

v1::OverrideStatus status_of(const sky::Override& record, GameTime at) {
  if (record.span.empty()) return v1::OVERRIDE_STATUS_CANCELLED;
  if (record.span.end <= at) return v1::OVERRIDE_STATUS_FINISHED;
  return record.span.start > at ? v1::OVERRIDE_STATUS_SCHEDULED : v1::OVERRIDE_STATUS_IN_FORCE;
}

void encode_roll(const sky::Explanation& explanation, const sky::Kinds& kinds, v1::RollStep& step) {
  step.set_period(raw(explanation.roll.period));
  if (const auto before = explanation.stepped_from) {
    step.set_stepped_from(wire::encode(kinds.of(*before).state()));
    step.set_stepped_from_kind_id(kinds.of(*before).id());
  }
  encode(kinds, explanation.source, explanation.weights, *step.mutable_weights());
  step.set_total_weight(explanation.weights.total().value());
  step.set_point(explanation.point.value());
  step.set_state(wire::encode(kinds.of(explanation.roll.kind).state()));
  step.set_kind_id(kinds.of(explanation.roll.kind).id());
  step.set_intensity(explanation.roll.intensity.value());
}

void encode_front(const sky::FrontPick& pick, std::span<const sky::Tier> tiers,
                  const sky::Kinds& kinds, v1::FrontStep& step) {
  step.set_rank(pick.rank.value());
  step.set_tier(static_cast<int>(pick.tier));
  if (pick.second_rank) step.set_second_rank(pick.second_rank->value());
  for (const sky::Tier& tier : tiers) {
    v1::Tier& added = *step.add_tiers();
    added.set_from_rank(tier.from.value());
    added.set_to_rank(tier.to.value());
    for (const auto kind : tier.members.kinds()) added.add_kind_ids(kinds.of(kind).id());
  }
}

void encode_periods(const world::View& view, const sky::Zone& zone,
                    const sky::Explanation& explanation, v1::ExplainWeatherResponse& reply) {
  auto& momentum = *reply.mutable_momentum();
  momentum.set_period(raw(explanation.period));
  *momentum.mutable_period_start() = encode(view, interval_of(zone, explanation.period).start);
  momentum.set_opens_season(explanation.opens_season);
  momentum.set_momentum(explanation.momentum.value());
  momentum.set_draw(explanation.momentum_draw.value());
  momentum.set_kept(explanation.roll.period != explanation.period);
  *reply.mutable_roll()->mutable_period_start() =
      encode(view, interval_of(zone, explanation.roll.period).start);
}

void encode_matching(const sky::Explanation& explanation, const sky::Zone& zone,
                     v1::MatchingStep& step) {
  const sky::WeatherRules& rules = *zone.weather;
  const sky::Kind& kind = zone.kinds->of(explanation.fall.kind);
  step.set_enabled(rules.match_temperature);
  step.set_temperature_c(explanation.matching_celsius.value());
  step.set_snow_max_c(rules.snow_max_c.value());
  step.set_rain_min_c(rules.rain_min_c.value());
  step.set_allows_snow(explanation.allows_snow);
  step.set_state(wire::encode(kind.state()));
  step.set_kind_id(kind.id());
  step.set_intensity(explanation.fall.intensity.value());
}

void encode_heat(const sky::Temperature& terms, const sky::WeatherRules& rules, v1::HeatSum& sum) {
  sum.set_season(terms.base.season.value());
  sum.set_bias(terms.base.bias.value());
  sum.set_state_delta(terms.state_delta.value());
  sum.set_swing(terms.base.swing.value());
  sum.set_jitter(terms.base.jitter.value());
  sum.set_season_fade(terms.season_fade.value());
  sum.set_given(terms.given.value());
  sum.set_reload_fade(terms.reload_fade.value());
  sum.set_heat(terms.heat.value());
  sum.set_temp_at_zero_c(rules.temp_at_zero_c.value());
  sum.set_degrees_per_heat(rules.degrees_per_heat.value());
  sum.set_temperature_c(terms.celsius.value());
  sum.set_altitude(terms.base.local.altitude.value());
  sum.set_warmth(terms.base.local.warmth.value());
}

void encode_rainfall(const sky::Explanation& explanation, const sky::Zone& zone,
                     v1::RainfallStep& step) {
  const auto [climb_m, descent_m, rain_shadow_mult, picture_mult] = explanation.rainfall;
  step.set_climb_m(climb_m);
  step.set_descent_m(descent_m);
  step.set_rain_shadow_mult(rain_shadow_mult);
  step.set_picture_mult(picture_mult);
  step.set_mult((sky::Micro(1) * zone.microclimate.wet).value());
  step.set_kind_id(zone.kinds->of(explanation.at_fringe.kind).id());
  step.set_intensity(explanation.at_fringe.intensity.value());
}

}  // namespace

std::string waiting_for(const world::View& view) {
  if (view.clock.paused) return "";
  if (view.is_catching_up()) return "settlements";
  if (view.is_waiting_for_anchor()) return "anchor";
  return view.effective_scale() == sky::Micro() ? "players" : "";
}

v1::Time encode(const world::View& view, GameTime time) {
  return wire::encode(view.calendar().date(time));
}

void encode(const sky::Kinds& kinds, const sky::WeightSource& source, const sky::Odds& odds,
            Repeated<v1::StateWeight>& list) {
  for (const auto kind : kinds.numbers()) {
    if (kind.is_own() && source.given[kind] == sky::Micro()) continue;
    auto& weight = *list.Add();
    wire::set_kind(kinds.of(kind), weight);
    weight.set_given(source.given[kind].value());
    weight.set_multiplier(source.multipliers[kind].value());
    weight.set_weight(odds[kind].value());
    weight.set_share(weight.weight() / odds.total().value());
  }
}

v1::Elapsed encode(const world::View& view, Interval span) {
  constexpr double kMaxMs = 9e18;
  v1::Elapsed out;
  out.set_game_ms(span.length().count());
  const auto& nights = view.world_revision->nights;
  const GameDuration by_day = nights ? nights->day_time_in(span) : span.length();
  if (const double pace = view.time_context().game_ms_per_second; pace > 0) {
    out.set_real_ms(std::llround(
        std::clamp(static_cast<double>(by_day.count()) * 1000 / pace, -kMaxMs, kMaxMs)));
  }
  return out;
}

v1::Move encode(const world::View& view, const world::MovePlan& plan) {
  const GameTime target = plan.move.target;
  v1::Move out;
  *out.mutable_from() = encode(view, plan.from);
  *out.mutable_to() = encode(view, target);
  *out.mutable_elapsed() = encode(view, Interval{plan.from, target});
  for (const auto& crossing : plan.crossed) {
    auto& added = *out.add_crossed();
    added.set_kind(wire::encode(crossing.kind));
    added.set_name(crossing.name);
    added.set_count(crossing.count);
    added.set_fired(crossing.fired);
  }
  encode(view, plan.ended, target, *out.mutable_ended());
  encode(view, plan.begun, target, *out.mutable_begun());
  encode(view, plan.redated, target, *out.mutable_redated());
  for (const auto& each : plan.announcements) *out.add_announcements() = encode(view, each);
  out.set_cut_override_count(static_cast<std::int64_t>(plan.cut_overrides));
  out.set_discarded_revision_count(static_cast<std::int64_t>(plan.discarded_revisions));
  out.set_omitted_ms(plan.omitted.count());
  return out;
}

v1::Announcement encode(const world::View& view, const world::Announcement& announcement) {
  const auto* instant = std::get_if<UtcTime>(&announcement.due);
  v1::Announcement out;
  out.set_id(raw(announcement.id));
  out.set_text(announcement.text);
  out.set_author(announcement.author);
  *out.mutable_time() =
      encode(view, instant != nullptr
                       ? std::min(estimate_game_time(view, *instant), view.calendar().last_moment())
                       : std::get<GameTime>(announcement.due));
  if (instant != nullptr) out.set_real_time(sky::format_instant(*instant));
  return out;
}

v1::Override encode(const world::View& view, const sky::Override& record, GameTime at) {
  const auto zone = view.rules().find(record.zone);
  v1::Override out;
  out.set_id(raw(record.id));
  out.set_zone_id(zone ? zone->written_id() : record.zone.key());
  // A reload may have removed its kind since.
  const bool is_known = record.own_kind.empty() || view.rules().kinds().find_own(record.own_kind);
  const sky::CompiledSky& rules =
      is_known ? view.rules() : view.timeline->rules_at(record.span.start);
  const sky::Kind& kind =
      forced_kind(rules.kinds(), record.state, record.own_kind, record.intensity);
  wire::set_kind(kind, out);
  if (kind.id() != record.kind_id()) {
    out.set_kind_id(record.own_kind);
    out.set_label(record.own_kind);
  }
  out.set_intensity(record.intensity.value());
  out.set_heavy(sky::is_heavy(kind.look()));
  out.set_priority(record.priority);
  *out.mutable_start() = encode(view, record.span.start);
  if (record.span.end != kNever) *out.mutable_end() = encode(view, record.span.end);
  out.set_survives_restart(record.survives_restart);
  out.set_author(record.author);
  out.set_reason(record.reason);
  out.set_event_id(record.event_id);
  out.set_status(status_of(record, at));
  out.set_holds(world::describe_end(record, view.calendar()));
  if (record.real_start) out.set_real_start(sky::format_instant(*record.real_start));
  if (const auto& given = record.given.temperature_c) out.set_temperature_c(given->value());
  if (const auto& given = record.given.wind_mps) out.set_wind_mps(given->value());
  if (const auto& given = record.given.wind_from_deg) out.set_wind_from_deg(given->value());
  if (record.cyclone) out.set_storm(*record.cyclone->name);
  if (const auto& path = record.path) {
    v1::Path& course = *out.mutable_path();
    *course.mutable_start() = wire::encode(sky::Position{path->x.value(), path->y.value()});
    course.set_radius(path->radius.value());
    course.set_toward_deg(path->toward_deg.value());
    course.set_speed_tiles_per_hour(path->speed_tiles_per_hour.value());
  }
  return out;
}

void encode(const world::View& view, const std::vector<sky::Override>& records, GameTime at,
            Repeated<v1::Override>& list) {
  for (const auto& record : records) {
    if (list.size() == wire::kMaxPageSize) return;
    *list.Add() = encode(view, record, at);
  }
}

void encode(const world::View& view, const sky::Zone& zone, GameTime at,
            const sky::Explanation& explanation, v1::ExplainWeatherResponse& reply) {
  reply.set_revision(raw(explanation.revision.id));
  if (explanation.front) {
    encode_front(*explanation.front, explanation.tiers, *zone.kinds, *reply.mutable_front());
  } else {
    encode_periods(view, zone, explanation, reply);
  }
  encode_roll(explanation, *zone.kinds, *reply.mutable_roll());
  if (zone.microclimate.wet != sky::RainFactor::kFlatLand)
    encode_rainfall(explanation, zone, *reply.mutable_rainfall());
  encode_matching(explanation, zone, *reply.mutable_matching());
  if (explanation.storm) reply.set_storm(*explanation.storm);
  if (const auto* event = explanation.event.winner) {
    auto& step = *reply.mutable_event();
    step.set_event_id(*event->id);
    *step.mutable_start() = encode(view, std::max(explanation.event.span.start, kFirstMoment));
    *step.mutable_end() = encode(view, explanation.event.span.end);
    wire::set_kind(event->kind, step);
  }
  encode(view, explanation.overrides, at, *reply.mutable_overrides());
  encode_heat(explanation.temperature, *zone.weather, *reply.mutable_heat());
}

}  // namespace almanac::api
