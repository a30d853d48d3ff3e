// Turns fingers on a touch screen into what Dear ImGui understands. A tap is a left click, a long
// press is a right click that shows tooltips, a drag scrolls or moves a slider, and a pinch zooms.
#pragma once

#include <SDL_events.h>

#include <deque>
#include <map>
#include <utility>

#include "client/art/colour.hpp"

namespace almanac::gfx {

class Gestures {
 public:
  // `size` is the window's, in points.
  void handle(const SDL_Event& event, art::Vec size);

  // Sets Dear ImGui's mouse for one frame. Call it just before the frame begins.
  void apply(double seconds);

  bool is_long_press() const { return state_ == State::kHeld; }

  // By how much fingers have spread since the last call.
  double take_zoom() { return std::exchange(zoom_, 1); }

 private:
  enum class State { kNone, kUndecided, kMoved, kHeld, kScrolling, kDragging, kPinching };

  // The mouse for one frame. Dear ImGui needs a frame to find what is under it before a click.
  struct Mouse {
    art::Vec at;
    int button = -1;
  };

  double spread() const;
  void begin_drag();

  std::map<SDL_FingerID, art::Vec> fingers_;
  State state_ = State::kNone;
  art::Vec start_;
  art::Vec latest_;
  art::Vec scrolled_;  // how much of the drag has been applied
  double held_seconds_ = 0;
  int held_frames_ = 0;
  double zoom_ = 1;
  std::deque<Mouse> queued_;
};

}  // namespace almanac::gfx
