// The running world. It does no I/O, and the caller supplies the time. Every change goes through a
// method here, which also records what must be saved and which events follow. Owned by one thread.
//
// These methods do not validate their arguments: the commands in this folder do that first.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "server/sim/land/land.hpp"
#include "server/sim/world/clock_scaler.hpp"
#include "server/sim/world/memberships.hpp"
#include "server/sim/world/roster.hpp"
#include "server/sim/world/scheduler.hpp"
#include "server/sim/world/settlement_sims.hpp"
#include "server/sim/world/view.hpp"
#include "server/sim/world/wall_clock.hpp"

namespace almanac::world {

// Who asked for a change, for the audit log.
struct Author {
  std::string name;
};

// Rises whenever any zone's sky may have changed in a way that a watcher is told of.
enum class SkyVersion : std::int64_t {};

class World {
 public:
  World(View view, RevisionHistory history, std::unique_ptr<land::Land> land,
        const SavedWorld& saved);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  const View& view() const { return view_; }
  SkyVersion sky_version() const { return sky_version_; }

  // Reading the land catches it up, so these are not const.
  land::Land& land() { return *land_; }
  land::Moment moment() const {
    return {*view_.timeline, view_.now(), view_.settings(), raw(sky_version_)};
  }

  // Call save() after changing a settlement. What settlers do by themselves needs no saving, since
  // it can be simulated again; checkpoints keep that replay short.
  SettlementSims& settlement_sims() { return settlement_sims_; }
  void save(terrain::PlotId settled);
  void checkpoint(std::size_t most) { settlement_sims_.checkpoint(most, changes_.records); }

  // Call save() after changing a player. Position and needs may be left to save_present().
  Roster& roster() { return roster_; }
  void save(const Player& player) { changes_.records.emplace_back(player); }
  void save_present();
  Player& add_player(std::string name);
  void remove_player(PlayerId id);
  void enter(Player& player);
  void leave(Player& player);

  const Memberships& memberships() const { return memberships_; }
  void put(const Membership& membership) { memberships_.put(membership, changes_.records); }
  void erase_membership(SettlementId settlement, PlayerId player) {
    memberships_.erase(settlement, player, changes_.records);
  }

  // The last entry of its chronicle that its founder, or this member, has been sent.
  play::EntryNumber told_of(const Settlement& settlement, PlayerId player);
  void mark_told(const Settlement& settlement, PlayerId player);

  // The players struck by lightning since the last call.
  std::vector<PlayerId> take_struck() { return std::exchange(struck_, {}); }

  // What has changed since the last call.
  Changes take_changes();
  bool has_changes() const { return !changes_.records.empty() || !changes_.events.empty(); }

  // Moves the believed real time on. real_clock.hpp acts on it.
  void observe(const ClockReading& reading);
  void set_missed(RealDuration missed) { view_.clock.missed = missed; }

  // Marks the events on a real clock as fired up to now, and returns the earlier mark.
  UtcTime mark_real_events() {
    return std::exchange(view_.clock.utc_events_through,
                         std::max(view_.clock.utc_events_through, view_.utc()));
  }

  // The game time that is due after `real` more time. The clock stands still during a move.
  GameTime due_after(std::chrono::nanoseconds real);

  // Simulates a bounded slice toward `target`. True once the clock and all settlements are there.
  bool simulate_toward(GameTime target);

  void set_paused(bool paused);
  void set_scale(sky::Micro scale);

  // Records a move without starting it, so that it can be committed before clients see any effect.
  void accept(Move move);

  // Does a bounded part of the accepted move. Returns true once no move is in progress.
  bool continue_move();

  void set_move_request(std::string request_id) {
    view_.clock.move_request_id = std::move(request_id);
  }

  // Cuts the accepted move short; continue_move() still finishes what is left of it. If a skip has
  // already set the clock, this returns the time that the land now omits.
  GameDuration stop_move();
  void cancel_request(CancelledRequest request) {
    changes_.records.emplace_back(std::move(request));
  }

  void begin_epoch();
  void put(const std::vector<sky::Override>& overrides);

  // The latest instant for which an event on a real clock has had its weather scheduled, by the
  // event's id. An operator may have cleared that weather since.
  std::map<std::string, UtcTime>& event_weather_through() { return event_weather_through_; }

  void schedule(const Announcement& announcement);
  void unschedule(AnnouncementId id);
  void send(const Announcement& announcement);
  const names::LookalikeIndex<std::size_t>& settlement_names() const { return settlement_names_; }
  void found(const Settlement& settlement);
  void put(terrain::TilePos position, const land::Thing& thing);
  void revise(std::shared_ptr<const WorldRevision> world_revision);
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
  void set_announcements(std::vector<Announcement> announcements);
  void send_due_announcements();

  View view_;
  std::unique_ptr<land::Land> land_;
  SettlementSims settlement_sims_;
  Roster roster_;
  Memberships memberships_;
  names::LookalikeIndex<std::size_t> settlement_names_;  // of indexes in the view
  std::vector<PlayerId> struck_;
  std::map<std::string, UtcTime> event_weather_through_;
  Scheduler scheduler_;
  ClockScaler clock_scaler_;
  sky::Wide night_remainder_ = 0;  // see Nights::after()
  WallClock wall_clock_;
  Changes changes_;
  SkyVersion sky_version_{};
  GameTime next_override_edge_;
  GameTime next_announcement_ = kNever;  // of those that are due at a game time
  GameTime move_from_ = view_.now();
};

}  // namespace almanac::world
