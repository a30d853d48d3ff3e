// What an almanac_world is, and the checks that every query of one begins with.
#pragma once

#include "kit/c/guard.hpp"
#include "shared/sky/replica/replica.hpp"

struct almanac_world {  // NOLINT(readability-identifier-naming)
  almanac::sky::Replica replica;
};

namespace almanac::c {

inline const sky::Replica& replica_of(const almanac_world* world) {
  return given(world, "world").replica;
}

// A moment within a world's calendar.
struct Moment {
  Moment(const almanac_world* world, std::int64_t game_ms)
      : timeline(replica_of(world).timeline()),
        time(accepted(sky::check_moment(game_time(game_ms), timeline.calendar()))) {}

  const sky::CompiledSky& rules() const { return timeline.rules_at(time); }

  const sky::Timeline& timeline;
  GameTime time;
};

}  // namespace almanac::c
