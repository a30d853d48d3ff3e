// What players and watchers may know of the world, read from its snapshots on any thread. The seed
// is not part of it, nor anything past the forecast horizon. A server and a relay both answer
// WorldService with it.
#pragma once

#include <mutex>

#include "almanac/v1/world_service.pb.h"
#include "server/api/world/calls.hpp"
#include "server/api/world/frames.hpp"

namespace almanac::api {

using EventsRequest = v1::WorldServiceListEventsRequest;
using EventsReply = v1::WorldServiceListEventsResponse;
inline constexpr std::chrono::milliseconds kLongestEventWait{60'000};

class WorldSource {
 public:
  explicit WorldSource(const world::SnapshotSource& world) : world_(world) {}

  // Null until the source first becomes ready.
  std::shared_ptr<const FrameSet> frame_set() const;

  EventSequence latest_event() const { return world_.events().latest(); }

  // Returns a refusal, which new streams are closed with, while there is no live sky to send.
  Result<void> readiness() const { return world_.readiness(); }

  // The next batch of events. It is quick enough to run on the streams' thread.
  Result<v1::WatchEventsResponse> answer(const v1::WatchEventsRequest& request) const;

  // It answers at once. net::LongPolls does the waiting.
  Result<EventsReply> answer(const EventsRequest& request) const;

#define ALMANAC_DECLARE(Name) \
  Result<v1::Name##Response> answer(const v1::Name##Request& request) const;
  ALMANAC_WORLD_CALLS(ALMANAC_DECLARE)
#undef ALMANAC_DECLARE

 private:
  const world::SnapshotSource& world_;

  // Every transport gets the same one, so that a frame is computed once.
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const FrameSet> latest_;
};

}  // namespace almanac::api
