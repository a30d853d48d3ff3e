#include "client/core/sky_reader.hpp"

#include <thread>

#include "shared/wire/request.hpp"

namespace almanac::client {
namespace {

constexpr std::chrono::milliseconds kGapBetweenMoves{100};

template <class Response, class Stream>
void take_frames(Stream& stream, const std::function<void(const SkyReader::Frame&)>& take) {
  for (Response frame; stream.Read(&frame);)
    take({frame.sky(), frame.world_id(), Epoch{frame.epoch()}, frame.stale()});
}

}  // namespace

sky::Place SkyReader::place() const {
  const std::scoped_lock lock(mutex_);
  return place_;
}

bool SkyReader::move_to(sky::Place place) {
  const std::scoped_lock lock(mutex_);
  if (place == place_) return false;
  place_ = std::move(place);
  moved_.notify_one();
  // Opening it again at each step would keep it from ever opening.
  return !(std::exchange(has_moved_, true) && server_can_follow_);
}

grpc::Status SkyReader::read(grpc::ClientContext& context,
                             const std::function<void(const Frame&)>& take) {
  std::unique_lock lock(mutex_);
  const bool follows = has_moved_ && server_can_follow_;
  v1::WatchSkyRequest request;
  request.set_heartbeat_ms(static_cast<int>(heartbeat_.count()));
  wire::encode_place(place_, request);
  lock.unlock();
  if (!follows) {
    const auto stream = stub_.WatchSky(&context, request);
    take_frames<v1::WatchSkyResponse>(*stream, take);
    return stream->Finish();
  }
  const auto stream = stub_.FollowSky(&context);
  {
    const std::jthread writer([&](const std::stop_token& stop) { send_moves(stop, *stream); });
    take_frames<v1::FollowSkyResponse>(*stream, take);
  }
  grpc::Status status = stream->Finish();
  lock.lock();
  if (status.error_code() != grpc::StatusCode::UNIMPLEMENTED) return status;
  server_can_follow_ = false;
  return {grpc::StatusCode::UNAVAILABLE, "the server is too old to follow a watcher that moves"};
}

void SkyReader::send_moves(const std::stop_token& stop, TwoWay& stream) {
  std::optional<sky::Place> sent;
  std::unique_lock lock(mutex_);
  while (moved_.wait(lock, stop, [&] { return sent != place_; }) && !stop.stop_requested()) {
    v1::FollowSkyRequest request;
    request.set_heartbeat_ms(static_cast<int>(heartbeat_.count()));
    wire::encode_place(sent.emplace(place_), request);
    lock.unlock();
    if (!stream.Write(request)) return;
    lock.lock();
    moved_.wait_for(lock, stop, kGapBetweenMoves, [] { return false; });
  }
}

}  // namespace almanac::client
