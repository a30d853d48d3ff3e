// Moving the clock: what an advance, a skip or a rewind would do, worked out before it is done.
#pragma once

#include <vector>

#include "server/sim/sky/view.hpp"

namespace almanac::world {

struct Crossing {
  sky::EventKind kind = sky::EventKind::kDay;
  std::string name;  // of an operator's event
  std::int64_t count = 0;
  std::int64_t fired = 0;
};

struct MovePlan {
  Move move;
  GameTime from;
  std::vector<Crossing> crossed;
  std::vector<sky::Override> ended;
  std::vector<sky::Override> begun;
  std::vector<sky::Override> redated;
  std::vector<Announcement> announcements;  // that are sent on the way
  std::size_t cut_overrides = 0;
  std::size_t discarded_revisions = 0;
  GameDuration omitted{0};
};

Result<MovePlan> plan_advance(const View& view, GameDuration length);
Result<MovePlan> plan_set(const View& view, GameTime target, bool may_rewind);

// The part of a skip that the land does not simulate: all but its last year.
Interval gap_of_skip(const View& view, GameTime target);

// The one event that tells clients of a skip or a rewind.
sky::Event jump_notice(const View& view, GameTime target);

struct Rewound {
  std::vector<sky::Override> kept;  // every remaining override, with its new dates
  std::vector<sky::Override> shortened;
  std::vector<sky::Override> redated;
  std::vector<OverrideId> erased;
};

// Finished overrides are cut off at the target. An active override stays active, and keeps its
// remaining duration. Scheduled overrides keep their dates, even if they were cancelled.
Rewound rewind_overrides(const View& view, GameTime target);

}  // namespace almanac::world
