#include "server/api/admin/timeline_stream.hpp"

namespace almanac::api {
namespace {

// Godot's WebSocket takes no more than 64 KiB, and base64 adds a third.
constexpr std::size_t kTimelinePartBytes = 32 << 10;

}  // namespace

Result<std::optional<v1::WatchTimelineResponse>> TimelineStream::next(Time now) {
  if (bytes_sent_ == bytes_.size()) {
    auto snapshot = world_.snapshot();
    if (written_ && now < next_heartbeat() && !has_news(*snapshot)) return std::nullopt;
    if (const auto allowed = authorise_(); !allowed) return pass_on(allowed);
    std::string bytes = writer_
                            ? writer_->change_to(snapshot->view.timeline, snapshot->server_clock())
                            : writer_.emplace(snapshot->timeline_writer()).whole();
    bytes_.swap(bytes);  // an assignment could keep the room of a large one
    bytes_sent_ = 0;
    written_ = std::move(snapshot);
    sent_at_ = now;
  }
  v1::WatchTimelineResponse message;
  message.set_data(bytes_.substr(bytes_sent_, kTimelinePartBytes));
  bytes_sent_ += message.data().size();
  message.set_more(bytes_sent_ < bytes_.size());
  return message;
}

bool TimelineStream::has_news(const world::Snapshot& snapshot) const {
  return snapshot.view.timeline != written_->view.timeline || snapshot.pace != written_->pace ||
         snapshot.view.clock.epoch != written_->view.clock.epoch ||
         snapshot.last_jump != written_->last_jump;
}

}  // namespace almanac::api
