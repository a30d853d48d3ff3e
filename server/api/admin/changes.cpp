#include "server/api/admin/changes.hpp"

#include "server/api/admin/messages.hpp"
#include "server/api/admin/preconditions.hpp"
#include "server/sim/sky/announcements.hpp"
#include "server/sim/sky/clock_commands.hpp"
#include "server/sim/sky/weather_commands.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::api {
namespace {

using world::Author;
using world::View;
using world::World;

// A moment that is typed as a real instant stays one.
Result<std::variant<GameTime, UtcTime>> decode_due(const View& view, const v1::Moment& moment) {
  if (sky::is_real_instant(moment.text())) return sky::parse_instant(moment.text());
  return wire::decode(moment, view.time_context());
}

// The fields that a ForceWeatherRequest and a SendWeatherRequest share.
template <class Request>
Result<world::Force> decode_force(const View& view, const Request& request) {
  const auto start = decode_due(view, request.at());
  if (!start) return pass_on(start);
  world::Force command{
      .intensity = request.has_intensity() ? std::optional(request.intensity()) : std::nullopt,
      .priority = request.priority(),
      .reason = request.reason(),
      .kind = request.kind_id()};
  if (request.has_temperature_c()) command.temperature_c = request.temperature_c();
  if (request.has_wind_mps()) command.wind_mps = request.wind_mps();
  if (request.has_wind_from_deg()) command.wind_from_deg = request.wind_from_deg();
  if (const auto* instant = std::get_if<UtcTime>(&*start)) {
    command.real_start = *instant;
    const auto length = sky::parse_length(request.length().text(), view.calendar());
    if (length && length->is_real) command.real_length = length->duration;
  } else {
    command.start = std::get<GameTime>(*start);
  }
  if (command.real_length) return command;
  // How long a year or a real hour lasts depends on when it begins.
  sky::TimeContext at_start = view.time_context();
  at_start.now = command.start.value_or(view.now());
  return wire::decode(request.length(), at_start).map([&](std::optional<GameDuration> length) {
    command.length = length;
    return command;
  });
}

Result<world::ClearTarget> decode_target(const v1::ClearWeatherRequest& request) {
  if (request.has_id()) return OverrideId{request.id()};
  if (request.has_zone_id()) return request.zone_id();
  if (request.all()) return world::EveryOverride{};
  return refuse(Reason::kBadArgument, "say what to clear: an override's id, a zone, or all");
}

world::Scheduled scheduled_in(const v1::ClearWeatherRequest& request) {
  return request.only_in_force() ? world::Scheduled::kKeep : world::Scheduled::kCancel;
}

v1::ClearWeatherResponse clear_reply(const View& view, const v1::ClearWeatherRequest& request,
                                     const std::vector<sky::Override>& cleared) {
  v1::ClearWeatherResponse reply;
  encode(view, cleared, view.now(), *reply.mutable_overrides());
  reply.set_cleared_count(static_cast<int>(cleared.size()));
  if (!request.has_zone_id()) return reply;
  for (const auto& other : view.timeline->overrides.live(view.now())) {
    if (other.zone == sky::ZoneId::all() && reply.still_covered_by_size() < wire::kMaxPageSize &&
        !std::ranges::binary_search(cleared, other.id, {}, &sky::Override::id))
      reply.add_still_covered_by(raw(other.id));
  }
  return reply;
}

template <class Reply>
Result<Reply> clock_reply(const View& view, const Result<void>& done) {
  if (!done) return pass_on(done);
  Reply reply;
  *reply.mutable_time() = encode(view, view.now());
  reply.set_scale(view.pace().scale);
  reply.set_paused(view.pace().paused);
  reply.set_game_ms_per_second(view.pace().game_ms_per_second);
  reply.set_waiting_for(waiting_for(view));
  return reply;
}

Result<world::MovePlan> plan(const View& view, const v1::AdvanceTimeRequest& request) {
  const auto length = wire::decode(request.length(), view.time_context());
  if (!length) return pass_on(length);
  if (const auto given = *length) return world::plan_advance(view, *given);
  return refuse(Reason::kBadArgument, "say how far to advance");
}

Result<world::MovePlan> plan(const View& view, const v1::SetTimeRequest& request) {
  if (request.to().value_case() == v1::Moment::VALUE_NOT_SET) {
    return refuse(Reason::kBadArgument, "say which moment to go to");
  }
  const auto target = wire::decode(request.to(), view.time_context());
  if (!target) return pass_on(target);
  return world::plan_set(view, *target, request.rewind());
}

template <class Reply>
Result<Reply> move_reply(const View& view, const Result<world::MovePlan>& planned,
                         bool is_dry_run) {
  if (!planned) return pass_on(planned);
  Reply reply;
  *reply.mutable_time() = encode(view, planned->move.target);
  *reply.mutable_move() = encode(view, *planned);
  reply.mutable_move()->set_dry_run(is_dry_run);
  if (is_dry_run) reply.set_precondition(precondition_of(view, *planned));
  return reply;
}

template <class Reply, class Request>
Result<Reply> move(World& world, const Author& author, const Request& request) {
  const auto planned = plan(world.view(), request);
  if (!planned) return pass_on(planned);
  if (const auto same = check_precondition(request.precondition(), world.view(), *planned); !same)
    return pass_on(same);
  begin_move(world, author, *planned);
  return move_reply<Reply>(world.view(), planned, false);
}

}  // namespace

Result<v1::ForceWeatherResponse> apply(World& world, const Author& author,
                                       const v1::ForceWeatherRequest& request) {
  const View& view = world.view();
  const auto state =
      request.kind_id().empty() ? wire::require<sky::State>(request.state()) : sky::State();
  if (!state) return pass_on(state);
  auto command = decode_force(view, request);
  if (!command) return pass_on(command);
  command->zone = request.zone_id();
  command->state = *state;
  command->heavy = request.heavy();
  command->persist = request.persist();
  const auto record = force(world, author, *command);
  if (!record) return pass_on(record);
  v1::ForceWeatherResponse reply;
  *reply.mutable_override() = encode(view, *record, view.now());
  if (record->span.end != kNever) *reply.mutable_length() = encode(view, record->span);
  for (const auto& other : view.timeline->overrides.live(view.now())) {
    const bool overlaps = other.covers(record->zone) || record->covers(other.zone);
    if (overlaps && other.priority > record->priority && other.span.contains(record->span.start) &&
        reply.hidden_by_size() < wire::kMaxPageSize) {
      reply.add_hidden_by(raw(other.id));
    }
  }
  return reply;
}

Result<v1::SendWeatherResponse> apply(World& world, const Author& author,
                                      const v1::SendWeatherRequest& request) {
  if (request.kind_id().empty() || !request.has_position())
    return refuse(Reason::kBadArgument,
                  "say which kind of weather to send, and from which position");
  const View& view = world.view();
  auto command = decode_force(view, request);
  if (!command) return pass_on(command);
  auto& course =
      command->course.emplace(world::Course{wire::decode(request.position()), request.radius()});
  if (request.has_toward_deg()) course.toward_deg = request.toward_deg();
  if (request.has_speed_tiles_per_hour())
    course.speed_tiles_per_hour = request.speed_tiles_per_hour();
  course.is_cyclone = request.cyclone();
  if (request.has_eye_tiles()) course.eye_tiles = request.eye_tiles();
  course.name = request.name();
  const auto record = force(world, author, *command);
  if (!record) return pass_on(record);
  v1::SendWeatherResponse reply;
  *reply.mutable_override() = encode(view, *record, view.now());
  *reply.mutable_length() = encode(view, record->span);
  const auto storm = storm_of(*record);
  *reply.mutable_destination() = wire::encode(
      storm ? storm->at(record->span.end).centre
            : centre_at(record->path.value_or(sky::Path()), record->span.start, record->span.end));
  return reply;
}

Result<v1::ClearWeatherResponse> apply(World& world, const Author& author,
                                       const v1::ClearWeatherRequest& request) {
  return dry_run(world.view(), request)
      .and_then([&](const v1::ClearWeatherResponse& preview) {
        return check_precondition(request.precondition(), preview.precondition(),
                                  "the overrides have");
      })
      .and_then([&] { return decode_target(request); })
      .and_then(
          [&](const auto& target) { return clear(world, author, target, scheduled_in(request)); })
      .map([&](const auto& cleared) { return clear_reply(world.view(), request, cleared); });
}

Result<v1::PauseClockResponse> apply(World& world, const Author& author,
                                     const v1::PauseClockRequest& /*request*/) {
  return clock_reply<v1::PauseClockResponse>(world.view(), pause(world, author));
}

Result<v1::ResumeClockResponse> apply(World& world, const Author& author,
                                      const v1::ResumeClockRequest& /*request*/) {
  return clock_reply<v1::ResumeClockResponse>(world.view(), resume(world, author));
}

Result<v1::SetScaleResponse> apply(World& world, const Author& author,
                                   const v1::SetScaleRequest& request) {
  return clock_reply<v1::SetScaleResponse>(world.view(), set_scale(world, author, request.scale()));
}

Result<v1::AdvanceTimeResponse> apply(World& world, const Author& author,
                                      const v1::AdvanceTimeRequest& request) {
  return move<v1::AdvanceTimeResponse>(world, author, request);
}

Result<v1::SetTimeResponse> apply(World& world, const Author& author,
                                  const v1::SetTimeRequest& request) {
  return move<v1::SetTimeResponse>(world, author, request);
}

Result<v1::CancelMoveResponse> apply(World& world, const Author& author,
                                     const v1::CancelMoveRequest& request) {
  if (const auto& move = world.view().clock.move;
      move && request.has_destination_ms() && ms(move->target) != request.destination_ms())
    return refuse(Reason::kPreviewOutdated,
                  "that move is over, and the one that is under way goes elsewhere");
  return cancel_move(world, author).map([&](const world::CancelledMove& stopped) {
    v1::CancelMoveResponse reply;
    *reply.mutable_time() = encode(world.view(), world.view().now());
    *reply.mutable_destination() = encode(world.view(), stopped.destination);
    reply.set_omitted_ms(stopped.omitted.count());
    return reply;
  });
}

Result<v1::AnnounceResponse> apply(World& world, const Author& author,
                                   const v1::AnnounceRequest& request) {
  const View& view = world.view();
  const auto due = decode_due(view, request.at());
  if (!due) return pass_on(due);
  v1::AnnounceResponse reply;
  if (*due == std::variant<GameTime, UtcTime>(view.now())) {
    return announce(world, author, request.text()).map([&](const sky::Event& event) {
      *reply.mutable_event() = wire::encode(event);
      return reply;
    });
  }
  return announce_at(world, author, request.text(), *due)
      .map([&](const world::Announcement& scheduled) {
        *reply.mutable_scheduled() = encode(view, scheduled);
        return reply;
      });
}

Result<v1::CancelAnnouncementResponse> apply(World& world, const Author& author,
                                             const v1::CancelAnnouncementRequest& request) {
  return cancel_announcement(world, author, world::AnnouncementId{request.id()})
      .map([&](const world::Announcement& cancelled) {
        v1::CancelAnnouncementResponse reply;
        *reply.mutable_announcement() = encode(world.view(), cancelled);
        return reply;
      });
}

Result<v1::ClearWeatherResponse> dry_run(const View& view, const v1::ClearWeatherRequest& request) {
  return decode_target(request)
      .and_then([&](const auto& target) { return plan_clear(view, target, scheduled_in(request)); })
      .map([&](const std::vector<sky::Override>& picked) {
        auto reply = clear_reply(view, request, picked);
        reply.set_dry_run(true);
        const auto begun = std::ranges::count_if(
            picked, [&](const sky::Override& record) { return record.span.start <= view.now(); });
        reply.set_precondition(precondition_of(list_ids(picked) + std::to_string(begun)));
        return reply;
      });
}

Result<v1::AdvanceTimeResponse> dry_run(const View& view, const v1::AdvanceTimeRequest& request) {
  return move_reply<v1::AdvanceTimeResponse>(view, plan(view, request), true);
}

Result<v1::SetTimeResponse> dry_run(const View& view, const v1::SetTimeRequest& request) {
  return move_reply<v1::SetTimeResponse>(view, plan(view, request), true);
}

}  // namespace almanac::api
