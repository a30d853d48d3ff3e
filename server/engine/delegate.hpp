// What the engine runs, and what it offers in return. Only post() may be called off the world's
// thread.
#pragma once

#include <chrono>
#include <functional>

#include "server/sim/sky/world.hpp"
#include "server/storage/database/committer.hpp"

namespace almanac::engine {

using Steady = std::chrono::steady_clock;

class EventLoop {
 public:
  virtual ~EventLoop() = default;

  virtual void post(std::function<void()> task) = 0;

  // There is one timer, so this replaces a task that has yet to run.
  virtual void set_timer(Steady::time_point due, std::function<void()> task) = 0;

  // Brings the clock up to the present.
  virtual void catch_up() = 0;

  // Commits the changes so far. The waiter, which may be empty, runs on the committer's thread.
  virtual void commit(storage::Committer::Waiter waiter) = 0;
  virtual storage::Committer::Error store_error() const = 0;

  // Makes the world as it stands the snapshot that other threads read.
  virtual void publish() = 0;

  // As last published.
  virtual sky::Pace pace() const = 0;
};

// The owner of the world, and of whatever lives in it.
class Delegate {
 public:
  virtual ~Delegate() = default;

  // Called once, before the world's thread starts.
  virtual void attach(EventLoop& loop) = 0;

  virtual world::World& world() = 0;
  virtual game::Changes take_changes() = 0;

  // Each tick: after the clock has caught up, and then after the snapshot is published.
  virtual void tick(Steady::time_point now) = 0;
  virtual void report(Steady::time_point now) = 0;

  // Adds what changes too often to be saved each time. It is called every few seconds, and with
  // `is_last` as the engine stops.
  virtual void save(bool is_last) = 0;

  // The server is stopping, so nobody may come in or stay.
  virtual void close(const Refusal& why) = 0;
};

}  // namespace almanac::engine
