// One WatchTimeline stream, whatever carries it: it says what to send, and when. A slow reader gets
// several changes as one, so nothing piles up. One thread may use it at a time.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "almanac/v1/admin_service.pb.h"
#include "server/sim/sky/snapshot.hpp"

namespace almanac::api {

class TimelineStream {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // authorise() is asked before each timeline is sent, so a revoked token learns nothing more.
  TimelineStream(const world::SnapshotSource& world, std::chrono::milliseconds heartbeat,
                 std::function<Result<void>()> authorise)
      : world_(world), heartbeat_(heartbeat), authorise_(std::move(authorise)) {}

  // The next message, if one is due. A refusal ends the stream.
  Result<std::optional<v1::WatchTimelineResponse>> next(Time now);

  // When to call next() again, if the world does not change before then.
  Time next_heartbeat() const { return sent_at_ + heartbeat_; }

 private:
  bool has_news(const world::Snapshot& snapshot) const;

  const world::SnapshotSource& world_;
  const std::chrono::milliseconds heartbeat_;
  const std::function<Result<void>()> authorise_;
  std::optional<sky::TimelineWriter> writer_;
  std::shared_ptr<const world::Snapshot> written_;
  Time sent_at_;
  std::string bytes_;  // of the latest timeline
  std::size_t bytes_sent_ = 0;
};

}  // namespace almanac::api
