// A world as it is published for other threads to read, by its engine or by a relay's replica.
#pragma once

#include <memory>

#include "server/sim/sky/view.hpp"
#include "shared/sky/queries/event_log.hpp"
#include "shared/sky/replica/timeline_writer.hpp"

namespace almanac::world {

// Rises whenever any zone's sky may have changed in a way that a watcher is told of.
enum class SkyVersion : std::int64_t {};

// The world's state at one instant. Immutable, so any thread may read it.
struct Snapshot {
  View view;
  sky::Pace pace;  // the clock's actual speed, which is slower when the world cannot keep up
  Sequence sequence{};
  SkyVersion sky_version{};
  Sequence last_jump{};      // the sequence of the latest snapshot published by a move
  std::int64_t repeats = 0;  // rises while a relay that is cut off has nothing newer

  bool is_stale() const { return repeats > 0; }

  sky::ServerClock server_clock() const {
    return {view.clock.epoch, sequence, view.now(), view.utc(), pace};
  }
  sky::TimelineWriter timeline_writer() const {
    return {view.identity->world_id, view.identity->seed, view.timeline, server_clock()};
  }
};

// Any thread may call it.
class SnapshotSource {
 public:
  virtual ~SnapshotSource() = default;

  // Null only until it first becomes ready.
  virtual std::shared_ptr<const Snapshot> snapshot() const = 0;
  virtual const sky::EventLog& events() const = 0;

  // A refusal for new calls and streams, while there is no live sky.
  virtual Result<void> readiness() const { return {}; }
  virtual bool is_replica() const { return false; }
};

}  // namespace almanac::world
