// What players and watchers may know of the world, read from the engine's snapshots on any thread.
// The seed is not part of it, nor anything past the forecast horizon.
#pragma once

#include <mutex>
#include "server/api/source/source.hpp"
#include "server/engine/engine.hpp"

namespace almanac::api {

class WorldSource final : public Source {
 public:
  explicit WorldSource(const engine::Engine& engine) : engine_(engine) {}

  std::shared_ptr<const FrameSet> frame_set() const override;
  EventSequence first_cursor() const override;
  EventSequence latest_event() const override;
  Result<v1::WatchEventsResponse> answer(const v1::WatchEventsRequest& request) const override;
  Result<v1::GetWorldResponse> answer(const v1::GetWorldRequest& request) const override;
  Result<v1::GetSkyResponse> answer(const v1::GetSkyRequest& request) const override;
  Result<v1::ListZonesResponse> answer(const v1::ListZonesRequest& request) const override;
  Result<v1::GetForecastResponse> answer(const v1::GetForecastRequest& request) const override;
  Result<v1::GetRadarResponse> answer(const v1::GetRadarRequest& request) const override;
  Result<v1::ListLightningResponse> answer(const v1::ListLightningRequest& request) const override;
  Result<v1::ListComingEventsResponse> answer(
      const v1::ListComingEventsRequest& request) const override;

 private:
  const engine::Engine& engine_;

  // Every transport gets the same one, so that a frame is computed once.
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const FrameSet> latest_;
};

}  // namespace almanac::api
