// A world at one instant. Copies are cheap and share only immutable data, so a copy can be handed
// to any thread. Code that validates a command takes a View, and so cannot change the world.
#pragma once

#include <memory>

#include "server/sim/sky/records.hpp"
#include "shared/sky/config/settings.hpp"
#include "shared/sky/time/pace.hpp"
#include "shared/sky/time/time_text.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::world {

// A world file's settings in each form that the world needs.
struct WorldRevision {
  config::Settings settings;  // without the seed, which belongs to the world
  std::string text;
  std::shared_ptr<const sky::CompiledSky> compiled_sky;
  std::shared_ptr<const sky::StoredRules> stored;
  std::shared_ptr<const sky::Nights> nights = config::nights_of(settings);
};

struct View {
  std::shared_ptr<const Identity> identity;
  std::shared_ptr<const WorldRevision> world_revision;
  std::shared_ptr<const sky::Timeline> timeline;
  std::shared_ptr<const std::vector<Announcement>> announcements;  // in order of id
  ClockRecord clock;
  int players = 0;
  std::int64_t moves_accepted = 0;      // since the server started
  double move_progress = 0;             // from 0 to 1
  RealDuration system_clock_behind{0};  // how far the machine's clock is behind utc()

  GameTime now() const { return clock.now; }
  UtcTime utc() const { return clock.saved_at; }
  bool is_anchored() const { return settings().clock.anchor.has_value(); }
  const config::Settings& settings() const { return world_revision->settings; }
  const sky::CompiledSky& rules() const { return *world_revision->compiled_sky; }
  const sky::Calendar& calendar() const { return settings().clock.calendar; }
  RevisionId revision() const { return timeline->revisions.back().id; }

  // The next so many hours, as far as the forecast's horizon lets players see.
  Interval ahead(int hours) const {
    const int shown = std::min(hours, settings().sky.weather.forecast_horizon_hours);
    return {now(), std::min(now() + shown * kHour, calendar().last_moment())};
  }

  // True while a skip has moved the clock, and the module is still catching up with it.
  bool is_catching_up() const {
    return clock.move && clock.move->kind == MoveKind::kSkip && clock.move->target == now();
  }

  // The operator's scale, times empty_scale while no player is in the game.
  sky::Micro effective_scale() const {
    return players > 0 ? clock.scale : clock.scale * settings().clock.empty_scale;
  }

  sky::TimeContext time_context() const {
    sky::TimeContext context{
        .calendar = calendar(),
        .now = now(),
        .game_ms_per_second = effective_scale().value() * game_ms_per_second(settings().clock),
        .utc = utc(),
        .nights = world_revision->nights};
    if (is_anchored())
      context.anchored_time = [rules = world_revision](UtcTime instant) {
        const config::ClockSettings& anchored = rules->settings.clock;
        return instant < anchored.anchor ? kFirstMoment - kInstant
                                         : anchored_time(anchored, instant);
      };
    return context;
  }

  // An anchored clock never runs backward, so if it is ahead it waits for real time to reach it.
  bool is_waiting_for_anchor() const {
    const auto anchor = settings().clock.anchor;
    return anchor && (utc() < *anchor || anchored_time(settings().clock, utc()) < now());
  }

  sky::Pace pace() const {
    const bool stands = clock.paused || is_catching_up() || is_waiting_for_anchor();
    const auto& nights = world_revision->nights;
    const double of_day_pace = nights ? nights->scale_at(now()).value() : 1;
    return {.scale = clock.scale.value(),
            .game_ms_per_second = stands ? 0
                                         : effective_scale().value() *
                                               game_ms_per_second(settings().clock) * of_day_pace,
            .paused = clock.paused};
  }
};

// An anchored clock lives through a lag of up to a real minute, and skips a longer one.
inline bool is_far_behind_anchor(const config::ClockSettings& clock, GameTime now, UtcTime utc) {
  return clock.anchor && anchored_time(clock, utc - std::chrono::minutes(1)) > now;
}

inline tl::unexpected<Refusal> refuse_while_anchored(std::string_view done) {
  return refuse(Reason::kAnchored,
                "this world's clock is anchored to real time, so it cannot be {}; remove "
                "world_clock.anchor from its rules to free it",
                done);
}

}  // namespace almanac::world
