// Encodes a snapshot as frames for watchers, and decides which changes need a new frame before the
// next heartbeat.
#pragma once

#include "server/api/source/source.hpp"
#include "server/engine/engine.hpp"

namespace almanac::api {

std::shared_ptr<const FrameSet> make_frame_set(std::shared_ptr<const engine::Snapshot> snapshot);

template <class Message>
void set_stamp(const engine::Snapshot& snapshot, Message& message) {
  message.set_world_id(snapshot.view.identity->world_id);
  message.set_epoch(raw(snapshot.view.clock.epoch));
  message.set_sequence(raw(snapshot.sequence));
}

}  // namespace almanac::api
