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

#define ALMANAC_DECLARE(Name) \
  Result<v1::Name##Response> answer(const v1::Name##Request& request) const override;
  ALMANAC_WORLD_CALLS(ALMANAC_DECLARE)
#undef ALMANAC_DECLARE

 private:
  const engine::Engine& engine_;

  // Every transport gets the same one, so that a frame is computed once.
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const FrameSet> latest_;
};

}  // namespace almanac::api
