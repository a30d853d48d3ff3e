// Changing a world's rules. They apply from now on; the past keeps the rules that it had.
#pragma once

#include <memory>
#include <vector>

#include "server/sim/world/world.hpp"

namespace almanac::world {

// Slow for a large file, and safe on any thread.
std::shared_ptr<const WorldRevision> make_world_revision(Seed seed, config::Settings settings);

// Like make_world_revision(), but refuses to change the seed, the season length or the map size.
Result<std::shared_ptr<const WorldRevision>> plan_reload(const View& view,
                                                         config::Settings settings);

struct Reloaded {
  bool changed = false;
  std::vector<sky::Override> ended;  // because their zone is gone
};

Reloaded reload(World& world, const Author& author,
                std::shared_ptr<const WorldRevision> world_revision);

}  // namespace almanac::world
