#include "server/relay/world_replica.hpp"

#include <spdlog/spdlog.h>

#include <numeric>

#include "shared/game/config/world_file.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::relay {
namespace {

using namespace std::chrono_literals;
using net::Steady;

constexpr auto kStaleAfter = 3s;
constexpr auto kRetryDelay = 500ms;
constexpr std::size_t kKeptEvents = 100'000;
constexpr std::size_t kMostWaiting = 10'000;

// The id becomes part of NATS subjects, so only hexadecimal digits are accepted.
bool is_plain(const std::string& world_id) {
  return !world_id.empty() && world_id.size() <= 64 &&
         world_id.find_first_not_of("0123456789abcdef") == std::string::npos;
}

auto stamp_of(const v1::RelayUpdate& update) {
  return std::pair(update.epoch(), update.sequence());
}

}  // namespace

WorldReplica::WorldReplica(net::NatsBus& bus, std::size_t cache_bytes)
    : bus_(bus),
      cache_bytes_(cache_bytes),
      events_(kKeptEvents),
      upstream_(bus),
      updates_(bus.subscribe(
          bus.updates_subject(),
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

std::shared_ptr<const world::Snapshot> WorldReplica::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return snapshot_;
}

Result<void> WorldReplica::readiness() const {
  std::unique_lock lock(mutex_);
  if (snapshot_ && !snapshot_->is_stale()) return {};
  const bool has_sky = snapshot_ != nullptr;
  std::string cause = fault_.empty() ? "the world's server is silent" : fault_;
  lock.unlock();
  if (!bus_.is_connected()) cause = "it cannot reach NATS";
  if (!has_sky) return refuse(Reason::kStale, "this relay has no sky yet: {}", cause);
  return refuse(Reason::kStale, "this relay's sky is stale, and {} s old: {}", silence() / 1s,
                cause);
}

void WorldReplica::on_message(const std::string& bytes) {
  v1::RelayUpdate update;
  if (!update.ParseFromString(bytes) || !is_plain(update.world_id())) return;
  const std::scoped_lock lock(mutex_);
  if (world_id_.empty()) world_id_ = update.world_id();
  if (update.world_id() != world_id_) {
    if (!std::exchange(other_world_heard_at_, Steady::now()))
      spdlog::warn("A second world is on {}; give each world its own --nats-subject",
                   bus_.updates_subject());
  } else if (snapshot_ && Epoch{update.epoch()} < snapshot_->view.clock.epoch) {
    other_world_heard_at_ = Steady::now();  // an old copy of the database, put back by hand
  } else {
    if (waiting_.size() == kMostWaiting) waiting_.clear();
    waiting_.push_back(std::move(update));
    message_arrived_.notify_one();
  }
}

void WorldReplica::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  for (Steady::time_point retry_at; !stop.stop_requested();) {
    const auto has_work = [&] { return !waiting_.empty() && Steady::now() >= retry_at; };
    if (message_arrived_.wait_for(lock, stop, net::kMinFrameGap, has_work)) {
      auto updates = std::exchange(waiting_, {});
      lock.unlock();
      const auto fresh = follow(std::move(updates));
      lock.lock();
      const std::string fault = fresh ? "" : fresh.error().message;
      if (std::exchange(fault_, fault) != fault && !fresh)
        spdlog::warn("Cannot follow the world: {}", fault);
      if (!fresh) retry_at = Steady::now() + kRetryDelay;
      if (fresh && (!snapshot_ || (*fresh)->sequence != snapshot_->sequence ||
                    (*fresh)->view.clock.epoch != snapshot_->view.clock.epoch)) {
        snapshot_ = *fresh;
        last_update_at_ = Steady::now();
      }
    }
    if (snapshot_ && Steady::now() - last_update_at_ > kStaleAfter) {
      const auto repeated = std::make_shared<world::Snapshot>(*snapshot_);
      ++repeated->repeats;
      snapshot_ = repeated;
    }
    if (listener_) listener_();
  }
}

Result<std::shared_ptr<const world::Snapshot>> WorldReplica::follow(
    std::deque<v1::RelayUpdate> updates) {
  for (v1::RelayUpdate& update : updates) {
    if (replica_ && (stamp_of(update) < stamp_of(applied_) || apply(std::move(update)))) continue;
    const auto applied = upstream_.whole_update(world_id_).and_then(
        [this](v1::RelayUpdate whole) { return apply(std::move(whole)); });
    if (!applied) return pass_on(applied);
  }
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): there was an update, and it was applied
  return catch_up_events().map([this] { return snapshot_of(*replica_); });
}

Result<void> WorldReplica::apply(v1::RelayUpdate update) {
  if (replica_ && stamp_of(update) < stamp_of(applied_))
    return refuse(Reason::kStale, "the world's server is behind this relay");
  const sky::FetchPicture fetch = std::bind_front(&Upstream::picture, &upstream_, world_id_);
  auto next = replica_
                  ? replica_->updated(update.timeline(), fetch)
                  : sky::Replica::load(update.timeline(), config::whole_world_reader(), fetch)
                        .map([&](const auto& made) { return made.with_cache_bytes(cache_bytes_); });
  if (!next) return pass_on(next);
  replica_ = std::move(*next);
  applied_ = std::move(update);
  applied_.clear_timeline();
  return {};
}

// Fetches events from the replica's own cursor, so a message that NATS drops loses no events.
Result<void> WorldReplica::catch_up_events() {
  const std::int64_t last = applied_.last_cursor();
  auto cursor = std::max({raw(events_.latest()), applied_.first_cursor(),
                          last - static_cast<std::int64_t>(kKeptEvents)});
  while (cursor < last) {
    const auto batch = upstream_.events_after(world_id_, EventSequence{cursor});
    // The server may discard its oldest events while we fetch them, so retry from a later cursor.
    if (!batch && batch.error().reason == Reason::kEventsExpired && cursor + 1 < last) {
      cursor = std::midpoint(cursor, last);
      continue;
    }
    if (!batch) return pass_on(batch);
    if (batch->cursor() <= cursor) return refuse(Reason::kStale, "its server withholds events");
    for (const auto& event : batch->events()) {
      if (const auto known = wire::decode(event)) events_.append({*known});
    }
    cursor = batch->cursor();
  }
  return {};
}

std::shared_ptr<const world::Snapshot> WorldReplica::snapshot_of(const sky::Replica& replica) {
  const auto held = std::make_shared<const sky::Replica>(replica);
  view_.timeline = {held, &held->timeline()};
  const sky::Revision& latest = replica.timeline().revisions.back();
  if (!view_.world_revision || view_.world_revision->compiled_sky != latest.compiled_sky) {
    view_.identity = std::make_shared<const world::Identity>(
        world::Identity{replica.world_id(), replica.seed()});
    view_.world_revision = std::make_shared<const world::WorldRevision>(
        world::WorldRevision{replica.settings(), "", latest.compiled_sky, latest.stored});
  }
  const sky::ServerClock& clock = replica.clock();
  view_.clock = {.now = clock.now,
                 .scale = sky::Micro(std::min(clock.pace.scale, 1e9)),
                 .paused = clock.pace.paused,
                 .epoch = clock.epoch,
                 .saved_at = clock.utc};
  view_.players = applied_.players();
  return std::make_shared<const world::Snapshot>(
      world::Snapshot{view_, clock.pace, clock.sequence, world::SkyVersion{applied_.sky_version()},
                      Sequence{applied_.last_jump()}});
}

}  // namespace almanac::relay
