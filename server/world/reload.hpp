// Changing a world's rules. They apply from now on; the past keeps the rules that it had.
#pragma once

#include <memory>
#include <vector>

#include "server/world/world.hpp"

namespace almanac::world {

// Slow for a large file, and safe on any thread.
std::shared_ptr<const Ruleset> make_ruleset(Seed seed, config::Settings settings);

// The same, but refuses settings that would change what is fixed for the life of the world.
Result<std::shared_ptr<const Ruleset>> plan_reload(const View& view, config::Settings settings);

struct Reloaded {
  bool changed = false;
  std::vector<sky::Override> ended;  // because their zone is gone
};

Reloaded reload(World& world, const Author& author, std::shared_ptr<const Ruleset> ruleset);

}  // namespace almanac::world
