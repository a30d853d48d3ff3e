// A relay's copy of one world: the newest frame set, the zones and the events. It never goes back
// to an earlier frame set. Any thread may call it.
#pragma once

#include <condition_variable>
#include <thread>

#include "server/net/fanout/stream_sink.hpp"
#include "server/relay/relayed_frame_set.hpp"
#include "server/relay/upstream.hpp"

namespace almanac::relay {

class WorldReplica final : public api::Source {
 public:
  // Follows the first world whose frame set arrives on the bus.
  explicit WorldReplica(net::NatsBus& bus);

  // The listener is called on the replica's thread when there may be something new to send.
  void set_listener(std::function<void()> listener);

  // The time since the last new frame set from the server, or since startup if there has been none.
  net::Steady::duration silence() const;

  // True if the followed world has gone silent and a different world is publishing in its place.
  bool is_superseded() const;

  // Null until the replica first becomes ready.
  std::shared_ptr<const api::FrameSet> frame_set() const override { return latest(); }
  EventSequence first_cursor() const override { return events_.before_latest(SIZE_MAX); }
  EventSequence latest_event() const override { return events_.latest(); }
  Result<void> readiness() const override;
  Result<v1::WatchEventsResponse> answer(const v1::WatchEventsRequest& request) const override;

#define ALMANAC_DECLARE(Name) \
  Result<v1::Name##Response> answer(const v1::Name##Request& request) const override;
  ALMANAC_WORLD_CALLS(ALMANAC_DECLARE)
#undef ALMANAC_DECLARE

 private:
  std::shared_ptr<const RelayedFrameSet> latest() const;

  // Asks the server, with `request` in that field of a call.
  template <class Response, class Request>
  Result<Response> query(Request* (v1::RelayCall::*field)(), const Request& request) const;

  void on_message(const std::string& bytes);
  void run(const std::stop_token& stop);
  std::shared_ptr<const RelayedFrameSet> build_frame_set(v1::RelayScene message);
  void ask_for_wanted_zones();
  bool catch_up_events(const v1::RelayScene& message);

  net::NatsBus& bus_;
  mutable Upstream upstream_;
  sky::EventLog events_;
  std::shared_ptr<const ZoneIndex> zone_index_;  // used only by thread_

  mutable std::mutex mutex_;
  std::condition_variable_any message_arrived_;
  WantedZones wanted_{[this] { message_arrived_.notify_one(); }};
  std::function<void()> listener_;
  std::string world_id_;                  // set once, before the first frame set
  std::optional<v1::RelayScene> newest_;  // received, but not yet processed
  std::shared_ptr<const RelayedFrameSet> frame_set_;
  net::Steady::time_point last_update_at_ = net::Steady::now();
  std::optional<net::Steady::time_point> other_world_heard_at_;

  const net::Subscription frame_sets_;
  std::jthread thread_;
};

}  // namespace almanac::relay
