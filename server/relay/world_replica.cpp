#include "server/relay/world_replica.hpp"

#include <spdlog/spdlog.h>

#include <numeric>

#include "server/net/nats/relay_calls.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::relay {
namespace {

using namespace std::chrono_literals;
using net::Steady;

constexpr auto kStaleAfter = 3s;  // the server publishes at least once a second
constexpr std::size_t kKeptEvents = 100'000;
constexpr std::int64_t kMaxEventsBehind = 10'000;

// The id becomes part of NATS subjects, so only hexadecimal digits are accepted.
bool is_plain(const std::string& world_id) {
  return !world_id.empty() && world_id.size() <= 64 &&
         world_id.find_first_not_of("0123456789abcdef") == std::string::npos;
}

api::Stamp stamp_of(const v1::RelayScene& message) {
  return {Epoch{message.epoch()}, Sequence{message.sequence()}};
}

}  // namespace

WorldReplica::WorldReplica(net::NatsBus& bus)
    : bus_(bus),
      upstream_(bus, [this] { return readiness().has_value(); }),
      events_(kKeptEvents),
      frame_sets_(bus.subscribe(
          bus.frames_subject(),
          [this](const std::string& bytes, const std::string&) { on_message(bytes); })),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void WorldReplica::set_listener(std::function<void()> listener) {
  const std::scoped_lock lock(mutex_);
  listener_ = std::move(listener);
}

Steady::duration WorldReplica::silence() const {
  const std::scoped_lock lock(mutex_);
  return Steady::now() - last_update_at_;
}

bool WorldReplica::is_superseded() const {
  const std::scoped_lock lock(mutex_);
  return other_world_heard_at_ && *other_world_heard_at_ - last_update_at_ > kStaleAfter;
}

void WorldReplica::on_message(const std::string& bytes) {
  v1::RelayScene message;
  if (!message.ParseFromString(bytes) || !is_plain(message.world_id())) return;
  const std::scoped_lock lock(mutex_);
  if (world_id_.empty()) world_id_ = message.world_id();
  if (message.world_id() != world_id_) {
    if (!std::exchange(other_world_heard_at_, Steady::now()))
      spdlog::warn("A second world is on {}; give each world its own --nats-subject",
                   bus_.frames_subject());
  } else if (frame_set_ && Epoch{message.epoch()} < frame_set_->stamp().epoch) {
    other_world_heard_at_ = Steady::now();  // an old copy of the database, put back by hand
  } else if ((!frame_set_ || stamp_of(message) >= frame_set_->stamp()) &&
             (!newest_ || stamp_of(message) >= stamp_of(*newest_))) {
    newest_ = std::move(message);
    message_arrived_.notify_one();
  }
}

void WorldReplica::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    message_arrived_.wait_for(lock, stop, net::kMinFrameGap,
                              [this] { return newest_ || wanted_.has_missed(); });
    auto message = std::exchange(newest_, {});
    lock.unlock();
    ask_for_wanted_zones();
    const auto fresh = message ? build_frame_set(std::move(*message)) : nullptr;
    lock.lock();
    if (fresh && (!frame_set_ || fresh->stamp() > frame_set_->stamp()))
      last_update_at_ = Steady::now();
    // One with the same stamp may have more of the zones.
    if (fresh && (!frame_set_ || fresh->stamp() >= frame_set_->stamp())) frame_set_ = fresh;
    if (frame_set_ && Steady::now() - last_update_at_ > kStaleAfter)
      frame_set_ = frame_set_->repeated();
    if (listener_) listener_();
  }
}

void WorldReplica::ask_for_wanted_zones() {
  v1::RelayInterest interest;
  const auto due = wanted_.take_due(Steady::now());
  for (const api::FrameKey& frame_key : due) {
    if (frame_key.cell) {
      *interest.add_cells() = net::encode(frame_key.zone, *frame_key.cell);
    } else {
      interest.add_zone_ids(frame_key.zone.key());
    }
  }
  if (!due.empty()) upstream_.tell(world_id_, std::move(interest));
}

std::shared_ptr<const RelayedFrameSet> WorldReplica::build_frame_set(v1::RelayScene message) {
  // Fetch the zones on a new epoch too: after a restore, the same revision number may mean
  // different zones.
  const auto before = latest();
  if (!before || raw(zone_index_->revision()) != message.revision() ||
      raw(before->stamp().epoch) != message.epoch()) {
    const auto listed = net::all_zones([&](const v1::ListZonesRequest& request) {
      v1::RelayCall call;
      *call.mutable_zones() = request;
      return parse<v1::ListZonesResponse>(upstream_.sync(message.world_id(), call));
    });
    if (!listed || listed->revision() != message.revision()) return nullptr;
    zone_index_ = std::make_shared<const ZoneIndex>(*listed);
  }
  return catch_up_events(message)
             ? std::make_shared<const RelayedFrameSet>(std::move(message), zone_index_, wanted_)
             : nullptr;
}

// Fetches events from the replica's own cursor, so a message that NATS drops loses no events.
bool WorldReplica::catch_up_events(const v1::RelayScene& message) {
  auto cursor = std::max({raw(events_.latest()), message.first_cursor(),
                          message.last_cursor() - static_cast<std::int64_t>(kKeptEvents)});
  while (cursor < message.last_cursor()) {
    v1::RelayCall call;
    call.mutable_events()->set_after_sequence(cursor);
    const auto batch = parse<v1::WatchEventsResponse>(upstream_.sync(message.world_id(), call));
    // The server may discard its oldest events while we fetch them, so retry from a later cursor.
    if (!batch && batch.error().reason == Reason::kEventsExpired &&
        cursor + 1 < message.last_cursor()) {
      cursor = std::midpoint(cursor, message.last_cursor());
      continue;
    }
    if (!batch || batch->cursor() <= cursor) return false;
    for (const auto& event : batch->events()) {
      if (const auto known = wire::decode(event)) events_.append({*known});
    }
    cursor = batch->cursor();
  }
  return true;
}

std::shared_ptr<const RelayedFrameSet> WorldReplica::latest() const {
  const std::scoped_lock lock(mutex_);
  return frame_set_;
}

Result<void> WorldReplica::readiness() const {
  const auto frame_set = latest();
  if (frame_set && frame_set->stamp().repeat == 0) return {};
  const auto* cause = bus_.is_connected() ? "the world's server is silent" : "it cannot reach NATS";
  if (!frame_set) return refuse(Reason::kStale, "this relay has no sky yet: {}", cause);
  return refuse(Reason::kStale, "this relay's sky is stale, and {} s old: {}", silence() / 1s,
                cause);
}

Result<v1::WatchEventsResponse> WorldReplica::answer(const v1::WatchEventsRequest& request) const {
  const auto frame_set = latest();
  // A reader may come from another relay that was a moment ahead.
  if (const auto latest = raw(events_.latest());
      request.after_sequence() > latest && request.after_sequence() <= latest + kMaxEventsBehind)
    return refuse(Reason::kStale, "this relay does not have event {} yet",
                  request.after_sequence());
  if (request.zone_id().empty()) return api::next_batch(events_, world_id_, request, {});
  const api::EventZone* zone = frame_set->zone_index().try_locate(request.zone_id());
  if (zone == nullptr) return tl::unexpected(api::zone_is_gone(request.zone_id()));
  return api::next_batch(events_, world_id_, request, *zone);
}

// Answers are cached until the world changes, and for at most a second.
template <class Response, class Request>
Result<Response> WorldReplica::query(Request* (v1::RelayCall::*field)(),
                                     const Request& request) const {
  if (const auto ready = readiness(); !ready) return pass_on(ready);
  v1::RelayCall call;
  *std::invoke(field, call) = request;
  const auto version = latest()->version();
  const auto cache_version = fmt::format("{} {} {}", version, raw(events_.latest()),
                                         Steady::now().time_since_epoch() / 1s);
  return parse<Response>(upstream_.query(world_id_, cache_version, std::move(call)));
}

// GetSkyResponse has the same field numbers as WatchSkyResponse, so a frame's bytes parse as one.
Result<v1::GetSkyResponse> WorldReplica::answer(const v1::GetSkyRequest& request) const {
  if (const auto ready = readiness(); !ready) return pass_on(ready);
  const auto frame_set = latest();
  const auto zone = frame_set->locate(wire::decode_place(request));
  if (!zone) return pass_on(zone);
  // One question about a cell is no reason to have its frames sent from now on.
  const bool is_of_cell =
      frame_set->frame_key_of(wire::decode_place(request), *zone).cell.has_value();
  if (const auto frame = is_of_cell ? nullptr : frame_set->frame(*zone))
    return parse<v1::GetSkyResponse>(frame->bytes);
  v1::GetSkyRequest located;
  wire::encode_place(is_of_cell ? wire::decode_place(request) : zone->key(), located);
  return query<v1::GetSkyResponse>(&v1::RelayCall::mutable_sky, located);
}

Result<v1::GetWorldResponse> WorldReplica::answer(const v1::GetWorldRequest& request) const {
  auto world = query<v1::GetWorldResponse>(&v1::RelayCall::mutable_world, request);
  if (world) world->set_play_enabled(false);
  return world;
}

Result<v1::ListZonesResponse> WorldReplica::answer(const v1::ListZonesRequest& request) const {
  return query<v1::ListZonesResponse>(&v1::RelayCall::mutable_zones, request);
}

Result<v1::GetForecastResponse> WorldReplica::answer(const v1::GetForecastRequest& request) const {
  return query<v1::GetForecastResponse>(&v1::RelayCall::mutable_forecast, request);
}

Result<v1::GetRadarResponse> WorldReplica::answer(const v1::GetRadarRequest& request) const {
  return query<v1::GetRadarResponse>(&v1::RelayCall::mutable_radar, request);
}

Result<v1::SampleSkyResponse> WorldReplica::answer(const v1::SampleSkyRequest& /*request*/) const {
  return refuse(Reason::kBadArgument, "a relay does not answer SampleSky; ask the world's server");
}

Result<v1::ListLightningResponse> WorldReplica::answer(
    const v1::ListLightningRequest& request) const {
  return query<v1::ListLightningResponse>(&v1::RelayCall::mutable_lightning, request);
}

Result<v1::ListComingEventsResponse> WorldReplica::answer(
    const v1::ListComingEventsRequest& request) const {
  return query<v1::ListComingEventsResponse>(&v1::RelayCall::mutable_coming_events, request);
}

}  // namespace almanac::relay
