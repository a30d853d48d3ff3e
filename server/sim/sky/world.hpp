// The running world's clock and sky. It does no I/O, and the caller supplies the time. Every change
// goes through a method here, which also records what must be saved and which events follow. Owned
// by one thread.
//
// These methods do not validate their arguments: the commands in this folder do that first.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "server/sim/sky/alerts.hpp"
#include "server/sim/sky/clock_scaler.hpp"
#include "server/sim/sky/module.hpp"
#include "server/sim/sky/revisions.hpp"
#include "server/sim/sky/scheduler.hpp"
#include "server/sim/sky/snapshot.hpp"
#include "server/sim/sky/wall_clock.hpp"

namespace almanac::world {

// Who asked for a change, for the audit log.
struct Author {
  std::string name;
};

class World {
 public:
  World(View view, RevisionHistory history, const SavedWorld& saved);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  const View& view() const { return view_; }
  SkyVersion sky_version() const { return sky_version_; }

  // The module must not be behind a move that has begun, and must outlive every later call.
  void attach(Module& module) { module_ = &module; }

  // What each revision of the rules says to the module.
  const config::Extension& extension_of(RevisionId id) const { return extensions_.at(id); }

  // The clock's pace may depend on whether anyone is there.
  void set_players(int count);

  // What has changed since the last call.
  Changes take_changes();
  bool has_changes() const { return !changes_.records.empty() || !changes_.events.empty(); }

  // Moves the believed real time on. real_clock.hpp acts on it.
  void observe(const ClockReading& reading);
  void forget_real_time_after(UtcTime now) {
    view_.clock.saved_at = view_.clock.utc_events_through = now;
  }
  void set_missed(RealDuration missed) { view_.clock.missed = missed; }

  // Marks the events on a real clock as fired up to now, and returns the earlier mark.
  UtcTime mark_real_events() {
    return std::exchange(view_.clock.utc_events_through,
                         std::max(view_.clock.utc_events_through, view_.utc()));
  }

  // The game time that is due after `real` more time. The clock stands still during a move.
  GameTime due_after(std::chrono::nanoseconds real);

  // Simulates a bounded slice toward `target`. True once the clock and the module are there.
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
  // already set the clock, this returns the time that the module now omits.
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
  void publish(Alerts::News news);
  void set_now(GameTime now);
  void set_announcements(std::vector<Announcement> announcements);
  void send_due_announcements();

  View view_;
  Module nothing_;
  Module* module_ = &nothing_;
  ExtensionHistory extensions_;
  std::map<std::string, UtcTime> event_weather_through_;
  Scheduler scheduler_;
  Alerts alerts_;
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
