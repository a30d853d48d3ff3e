// Reads the frames of one place, which may change while the stream is open. Any thread may call it.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "almanac/v1/world_service.grpc.pb.h"
#include "shared/weather/timeline.hpp"

namespace almanac::client {

class SkyReader {
 public:
  struct Frame {
    const v1::Sky& sky;
    const std::string& world_id;
    Epoch epoch;
    bool is_stale;
  };

  SkyReader(v1::WorldService::Stub& stub, sky::Place place, std::chrono::milliseconds heartbeat)
      : stub_(stub), heartbeat_(heartbeat), place_(std::move(place)) {}

  sky::Place place() const;

  // Returns whether the stream must be opened again to show the new place.
  bool move_to(sky::Place place);

  // Calls take() with each frame until the stream ends.
  grpc::Status read(grpc::ClientContext& context, const std::function<void(const Frame&)>& take);

 private:
  using TwoWay = grpc::ClientReaderWriter<v1::FollowSkyRequest, v1::FollowSkyResponse>;

  void send_moves(const std::stop_token& stop, TwoWay& stream);

  v1::WorldService::Stub& stub_;
  const std::chrono::milliseconds heartbeat_;

  mutable std::mutex mutex_;
  std::condition_variable_any moved_;
  sky::Place place_;
  bool has_moved_ = false;  // a watcher that never moves needs only a one-way stream

  bool server_can_follow_ = true;
};

}  // namespace almanac::client
