// A snapshot as frames for watchers, and which of their differences count as news.
#pragma once

#include "server/engine/engine.hpp"
#include "server/watch/source.hpp"

namespace almanac::rpc {

std::shared_ptr<const watch::Scene> make_scene(std::shared_ptr<const engine::Snapshot> snapshot);

template <class Message>
void stamp(const engine::Snapshot& snapshot, Message& message) {
  message.set_world_id(snapshot.view.identity->world_id);
  message.set_epoch(raw(snapshot.view.clock.epoch));
  message.set_sequence(raw(snapshot.sequence));
}

}  // namespace almanac::rpc
