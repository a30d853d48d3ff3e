// One world as a relay knows it: the newest scene, its zones and its events. It never goes back to
// an earlier scene. Any thread may call it.
#pragma once

#include <condition_variable>
#include <thread>

#include "server/relay/copied_scene.hpp"
#include "server/relay/upstream.hpp"
#include "server/watch/outlet.hpp"

namespace almanac::relay {

class Mirror final : public watch::Source {
 public:
  // It follows the first world that it hears.
  explicit Mirror(bus::Bus& bus);

  // Called, on the mirror's thread, when there is something new.
  void set_listener(std::function<void()> listener);

  // Since the server was last heard, or else since the start.
  watch::Steady::duration silence() const;

  // Its own world has gone quiet, and another is there in its place.
  bool is_superseded() const;

  // Null until it has been ready.
  std::shared_ptr<const watch::Scene> scene() const override { return copied(); }
  EventSequence first_cursor() const override { return events_.before_latest(SIZE_MAX); }
  EventSequence latest_event() const override { return events_.latest(); }
  Result<void> readiness() const override;
  Result<v1::WatchEventsResponse> answer(const v1::WatchEventsRequest& request) const override;
  Result<v1::GetWorldResponse> answer(const v1::GetWorldRequest& request) const override;
  Result<v1::GetSkyResponse> answer(const v1::GetSkyRequest& request) const override;
  Result<v1::ListZonesResponse> answer(const v1::ListZonesRequest& request) const override;
  Result<v1::GetForecastResponse> answer(const v1::GetForecastRequest& request) const override;
  Result<v1::ListLightningResponse> answer(const v1::ListLightningRequest& request) const override;

 private:
  std::shared_ptr<const CopiedScene> copied() const;
  Result<std::string> query(v1::RelayCall call) const;

  void hear(const std::string& bytes);
  void run(const std::stop_token& stop);
  std::shared_ptr<const CopiedScene> take(v1::RelayScene message);
  bool catch_up_events(const v1::RelayScene& message);

  bus::Bus& bus_;
  mutable Upstream upstream_;
  sky::EventLog events_;
  std::shared_ptr<const Layout> layout_;  // the thread's own

  mutable std::mutex mutex_;
  std::condition_variable_any heard_;
  std::function<void()> listener_;
  std::string world_id_;                  // set before the first scene, and never again
  std::optional<v1::RelayScene> newest_;  // not yet taken
  std::shared_ptr<const CopiedScene> scene_;
  watch::Steady::time_point taken_at_ = watch::Steady::now();
  std::optional<watch::Steady::time_point> stranger_heard_at_;

  const bus::Subscription scenes_;
  std::jthread thread_;
};

}  // namespace almanac::relay
