// The living world. It does no I/O and is handed its time. Every change goes through a member here,
// which also notes what must be saved and which events follow. Owned by one thread.
//
// These members trust their arguments: the commands beside this file check first.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "server/world/gear.hpp"
#include "server/world/scheduler.hpp"
#include "server/world/view.hpp"

namespace almanac::world {

// Who asked for a change, for the audit log.
struct Author {
  std::string name;
};

// Rises whenever any zone's sky may have changed in a way that a watcher is told of.
enum class Turn : std::int64_t {};

class World {
 public:
  explicit World(View view);

  const View& view() const { return view_; }
  Turn turn() const { return turn_; }

  // What has changed since the last call.
  Changes take_changes();
  bool has_changes() const { return !changes_.records.empty() || !changes_.events.empty(); }

  // Tells the world the time of day outside, which fires events at UTC hours.
  void observe(UtcTime utc);

  // Where the clock should be after that much real time. It stands still during a move.
  GameTime due_after(std::chrono::nanoseconds real);

  // Lives toward `target` for a bounded time; true once there.
  bool live_toward(GameTime target);

  void set_paused(bool paused);
  void set_scale(sky::Micro scale);
  void set_players(int players);

  // A move is accepted first, so that it can be committed before any of it shows.
  void accept(Move move) { view_.clock.move = move; }

  // Does a bounded part of the accepted move; true once there is none.
  bool continue_move();

  void begin_epoch();
  void put(const std::vector<sky::Override>& overrides);
  void put(Settlement settlement);
  void revise(std::shared_ptr<const Ruleset> ruleset);
  sky::Event emit(sky::Event event);
  void audit(const Author& author, std::string action, std::string detail);

 private:
  void skip_to(GameTime target);
  void rewind_to(GameTime target);
  void arrive(sky::Timeline timeline, GameTime target, Scheduler::Events news);
  void add_revision(sky::Timeline& timeline, GameTime start);
  void set_timeline(sky::Timeline timeline);
  void emit_all(Scheduler::Events events);
  void set_now(GameTime now);

  View view_;
  Scheduler scheduler_;
  Gear gear_;
  Changes changes_;
  Turn turn_{};
  GameTime next_override_edge_;
};

}  // namespace almanac::world
