// The living world. It does no I/O and is handed its time. Every change goes through a member here,
// which also notes what must be saved and which events follow. Owned by one thread.
//
// These members trust their arguments: the commands beside this file check first.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "server/land/land.hpp"
#include "server/world/colonies.hpp"
#include "server/world/gear.hpp"
#include "server/world/roster.hpp"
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
  World(View view, Rulesets rulesets, std::unique_ptr<land::Land> land, const SavedWorld& saved);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  const View& view() const { return view_; }
  Turn turn() const { return turn_; }

  // Reading the land catches it up, so these are not const.
  land::Land& land() { return *land_; }
  land::Moment moment() const {
    return {*view_.timeline, view_.now(), view_.settings(), raw(turn_)};
  }

  // Whoever changes a settlement calls save(). What they do by themselves needs no saving, since it
  // can be lived again; a checkpoint keeps that short.
  Colonies& colonies() { return colonies_; }
  void save(terrain::PlotId settled);
  void checkpoint(std::size_t most) { colonies_.checkpoint(most, changes_.records); }

  // Whoever changes a player calls save(), except for steps and needs, which save_present() keeps.
  Roster& roster() { return roster_; }
  void save(const Player& player) { changes_.records.emplace_back(player); }
  void save_present();
  void enter(Player& player);
  void leave(const Player& player);

  // Those whom lightning has struck since the last call.
  std::vector<PlayerId> take_struck() { return std::exchange(struck_, {}); }

  // What has changed since the last call.
  Changes take_changes();
  bool has_changes() const { return !changes_.records.empty() || !changes_.events.empty(); }

  // Tells the world the time of day outside, which fires events at UTC hours.
  void observe(UtcTime utc);

  // Where the clock should be after that much real time. It stands still during a move.
  GameTime due_after(std::chrono::nanoseconds real);

  // Lives toward `target` for a bounded time; true once there, with every settlement.
  bool live_toward(GameTime target);

  void set_paused(bool paused);
  void set_scale(sky::Micro scale);

  // A move is accepted first, so that it can be committed before any of it shows.
  void accept(Move move);

  // Does a bounded part of the accepted move; true once there is none.
  bool continue_move();

  void begin_epoch();
  void put(const std::vector<sky::Override>& overrides);
  void found(const Settlement& settlement);
  void put(terrain::TilePos position, const land::Thing& thing);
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
  void count_players();

  View view_;
  std::unique_ptr<land::Land> land_;
  Colonies colonies_;
  Roster roster_;
  std::vector<PlayerId> struck_;
  Scheduler scheduler_;
  Gear gear_;
  Changes changes_;
  Turn turn_{};
  GameTime next_override_edge_;
  GameTime move_from_ = view_.now();
};

}  // namespace almanac::world
