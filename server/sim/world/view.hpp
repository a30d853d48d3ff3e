// A world at one instant. Copies are cheap and share only immutable data, so a copy can be handed
// to any thread. Code that validates a command takes a View, and so cannot change the world.
#pragma once

#include <map>
#include <memory>

#include "server/sim/world/anchor.hpp"
#include "server/sim/world/records.hpp"
#include "shared/config/settings.hpp"
#include "shared/time/pace.hpp"
#include "shared/time/time_text.hpp"
#include "shared/weather/timeline.hpp"

namespace almanac::world {

// A world file's settings in each form that the world needs.
struct WorldRevision {
  config::Settings settings;  // without the seed, which belongs to the world
  std::string text;
  std::shared_ptr<const sky::CompiledSky> compiled_sky;
  StoredRules stored;
  std::shared_ptr<const sky::Nights> nights = config::nights_of(settings);
};

using Settlements = sky::SharedSeries<Settlement>;

struct View {
  std::shared_ptr<const Identity> identity;
  std::shared_ptr<const WorldRevision> world_revision;
  std::shared_ptr<const sky::Timeline> timeline;
  std::shared_ptr<const Settlements> settlements;
  std::shared_ptr<const std::map<terrain::PlotId, std::size_t>> settled_plots;  // plot -> index
  std::shared_ptr<const std::vector<Announcement>> announcements;               // in order of id
  ClockRecord clock;
  int players = 0;
  std::int64_t moves_accepted = 0;      // since the server started
  double move_progress = 0;             // from 0 to 1
  RealDuration system_clock_behind{0};  // how far the machine's clock is behind utc()

  GameTime now() const { return clock.now; }
  UtcTime utc() const { return clock.saved_at; }
  bool is_anchored() const { return settings().clock.anchor.has_value(); }
  bool lets_players_skip() const { return settings().play.skips && !is_anchored(); }
  const config::Settings& settings() const { return world_revision->settings; }
  const sky::CompiledSky& rules() const { return *world_revision->compiled_sky; }
  const sky::Calendar& calendar() const { return settings().clock.calendar; }
  RevisionId revision() const { return timeline->revisions.back().id; }

  // The next so many hours, as far as the forecast's horizon lets players see.
  Interval ahead(int hours) const {
    const int shown = std::min(hours, settings().sky.weather.forecast_horizon_hours);
    return {now(), std::min(now() + shown * kHour, calendar().last_moment())};
  }

  // True while a skip has moved the clock, and the settlements are still simulating up to it.
  bool is_catching_up() const {
    return clock.move && clock.move->kind == MoveKind::kSkip && clock.move->target == now();
  }

  const Settlement* settlement_on(terrain::PlotId plot) const {
    const auto found = settled_plots->find(plot);
    return found == settled_plots->end() ? nullptr : &(*settlements)[found->second];
  }

  // Whether a new player may start on the plot.
  bool is_start(terrain::PlotId plot) const {
    const auto& biomes = settings().play.start_biomes;
    return biomes.empty() ||
           std::ranges::count(biomes, rules().zone_at(centre_of(plot)).rules->biome) > 0;
  }

  // Ids count from 1, with no gaps.
  const Settlement& settlement_with(SettlementId id) const {
    return (*settlements)[static_cast<std::size_t>(raw(id) - 1)];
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

  // Why a clock that is not paused stands still, as the API names it; empty if it runs.
  std::string_view waiting_for() const {
    if (clock.paused) return "";
    if (is_catching_up()) return "settlements";
    if (is_waiting_for_anchor()) return "anchor";
    return effective_scale() == sky::Micro() ? "players" : "";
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

}  // namespace almanac::world
