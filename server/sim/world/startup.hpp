// Creating a new world, and starting a saved one.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "server/sim/world/world.hpp"

namespace almanac::world {

SavedWorld new_world(std::string world_id, Seed seed, const config::Settings& settings,
                     UtcTime now);

// Throws as start_world() would.
void check_can_start(const SavedWorld& saved);

struct Start {
  std::optional<config::Settings> settings;  // a new revision; if unset, the stored rules stay
  UtcTime now;                               // by the machine's clock
  bool paused = false;                       // pauses the clock; false leaves it as it was saved
  std::optional<Seed> seed;                  // must be the world's
  bool trusts_clock = false;                 // believes `now` even if a later time is stored
  std::map<std::string, std::string> invitation_ids;  // of the named invitations, by name
  std::function<Result<void>()> check_new_rules;  // asked if `settings` differ from the stored ones
};

// In order: resumes an accepted move, ends the overrides that do not survive a restart, catches up
// on downtime if the rules ask for it, and applies the settings. A long move is left unfinished.
// The caller commits the changes. Throws if the saved world is damaged, or has a different roll
// version or terrain version.
Result<std::unique_ptr<World>> start_world(const SavedWorld& saved, Start start);

}  // namespace almanac::world
