// Creating a new world, and starting a saved one.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/sim/sky/world.hpp"

namespace almanac::world {

SavedWorld new_world(std::string world_id, Seed seed, const config::Settings& settings,
                     UtcTime now);

// The world as it was saved, to which a module may be attached before it starts. Throws if it is
// damaged, or has a different roll version.
std::unique_ptr<World> restore_world(const SavedWorld& saved, const config::WorldReader& reader,
                                     std::size_t cache_bytes = sky::kDefaultCacheBytes);

struct Start {
  std::optional<config::Settings> settings;  // a new revision; if unset, the stored rules stay
  UtcTime now;                               // by the machine's clock
  bool paused = false;                       // pauses the clock; false leaves it as it was saved
  std::optional<Seed> seed;                  // must be the world's
  bool trusts_clock = false;                 // believes `now` even if a later time is stored
  std::function<Result<void>()> check_new_rules;  // asked if `settings` differ from the stored ones
  std::size_t cache_bytes = sky::kDefaultCacheBytes;  // for restore_world()
};

// In order: resumes an accepted move, ends the overrides that do not survive a restart, catches up
// on downtime if the rules ask for it, and applies the settings. A long move is left unfinished.
// The caller commits the changes.
Result<void> start_world(World& world, Start start);

}  // namespace almanac::world
