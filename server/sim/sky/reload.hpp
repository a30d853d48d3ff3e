// Changing a world's rules. They apply from now on; the past keeps the rules that it had.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "server/sim/sky/world.hpp"
#include "shared/sky/config/diff.hpp"

namespace almanac::world {

struct ReloadPlan {
  std::shared_ptr<const WorldRevision> from;
  std::shared_ptr<const WorldRevision> to;  // the same as `from` if nothing differs
  config::Diff diff;
  bool is_only_upgrade = false;  // the rules are the same, but their method is the latest

  bool changes() const { return from != to; }
};

// The new rules get the latest method of weather. Refuses to change the seed, the calendar's
// lengths or the map size. Slow for a large file, and safe on any thread.
Result<ReloadPlan> plan_reload(const View& view, config::Settings settings);

// Why a new value of this key has no effect on a world that exists; empty if it has one.
std::string_view why_it_cannot_apply(const ReloadPlan& plan, std::string_view key);

// How many streams follow each zone, by the zone's id.
using WatchedZones = std::map<std::string, int>;

struct ReloadEffects {
  std::vector<sky::Override> ended;  // because their zone or their kind is gone
  int dropped_watchers = 0;
  int dropped_players = 0;
  std::optional<GameTime> skips_to;
};

ReloadEffects effects_of(const View& view, const ReloadPlan& plan, const WatchedZones& watched);

// Carries the plan out. If other rules have come into force since it was made, it is first made
// again from those, which may refuse it.
Result<ReloadEffects> reload(World& world, const Author& author, ReloadPlan& plan,
                             const WatchedZones& watched = {});

}  // namespace almanac::world
