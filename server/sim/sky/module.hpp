// What lives under the sky, such as a game. The world calls it to advance, rewind and save, and
// knows nothing else of it. It is called only on the world's thread.
#pragma once

#include "shared/sky/time/time.hpp"

namespace almanac::world {

// By itself it is a world in which nothing lives, and which is therefore never behind the clock.
class Module {
 public:
  virtual ~Module() = default;

  // The clock is about to run toward `target`. It goes no further in one slice than the result.
  virtual GameTime limit_slice(GameTime target) const { return target; }

  // The clock is about to run through `span`, which starts now. A skip does not call this.
  virtual void live_through(Interval /*span*/) {}

  // A module may lag behind the clock. This does a bounded part of the work that it owes, and
  // returns true once it owes none.
  virtual bool catch_up() { return true; }
  virtual double share_caught_up() const { return 1; }

  // A skip is being cut short. Returns the moment from which the module is excused from catching
  // up, which no part that is still behind has passed.
  virtual GameTime stop_catching_up() { return kNever; }

  // The module has caught up, and the clock is about to go back.
  virtual void rewind(GameTime /*target*/) {}

  // A move of the clock is over, and its result should now be saved.
  virtual void save_after_move() {}
};

}  // namespace almanac::world
