// A relay's copy of one world: its timeline, its clock and its events. It never goes back to an
// earlier snapshot. Any thread may call it.
#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "server/net/fanout/stream_sink.hpp"
#include "server/relay/upstream.hpp"
#include "server/sim/sky/snapshot.hpp"
#include "shared/sky/replica/replica.hpp"

namespace almanac::relay {

class WorldReplica final : public world::SnapshotSource {
 public:
  // Follows the first world whose update arrives on the bus.
  WorldReplica(net::NatsBus& bus, std::size_t cache_bytes);

  // The listener is called on the replica's thread when there may be something new to send.
  void set_listener(std::function<void()> listener);

  // The time since the last new snapshot, or since startup if there has been none.
  net::Steady::duration silence() const;

  // True if the followed world has gone silent and a different world is publishing in its place.
  bool is_superseded() const;

  std::shared_ptr<const world::Snapshot> snapshot() const override;
  const sky::EventLog& events() const override { return events_; }
  Result<void> readiness() const override;
  bool is_replica() const override { return true; }

 private:
  void on_message(const std::string& bytes);
  void run(const std::stop_token& stop);

  // These run on the replica's thread.
  Result<std::shared_ptr<const world::Snapshot>> follow(std::deque<v1::RelayUpdate> updates);
  Result<void> apply(v1::RelayUpdate update);
  Result<void> catch_up_events();
  std::shared_ptr<const world::Snapshot> snapshot_of(const sky::Replica& replica);

  net::NatsBus& bus_;
  const std::size_t cache_bytes_;
  sky::EventLog events_;

  // Only the replica's thread uses these.
  Upstream upstream_;
  std::optional<sky::Replica> replica_;
  v1::RelayUpdate applied_;  // the latest that replica_ has, without its timeline
  world::View view_;

  mutable std::mutex mutex_;
  std::condition_variable_any message_arrived_;
  std::function<void()> listener_;
  std::string world_id_;                 // set once, before the first update is queued
  std::deque<v1::RelayUpdate> waiting_;  // received, but not yet applied
  std::shared_ptr<const world::Snapshot> snapshot_;
  std::string fault_;  // why the latest updates could not be followed
  net::Steady::time_point last_update_at_ = net::Steady::now();
  std::optional<net::Steady::time_point> other_world_heard_at_;

  const net::Subscription updates_;
  std::jthread thread_;
};

}  // namespace almanac::relay
