// The real terminal, through ncurses. A Screen shows canvases, reads keys, and restores the
// terminal when it is destroyed. Only one may exist at a time, on the main thread. Only wake() may
// be called from other threads.
#pragma once

#include <chrono>
#include <vector>

#include "client/terminal/canvas.hpp"
#include "client/terminal/key.hpp"

namespace almanac::terminal {

struct ScreenOptions {
  bool colour = true;   // if the terminal has it and NO_COLOR is not set
  bool unicode = true;  // if the locale is UTF-8
};

class Screen {
 public:
  // Throws if this is not a terminal that can be drawn on.
  explicit Screen(ScreenOptions options);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  // Blank, and of the terminal's present size.
  Canvas canvas() const;
  void show(const Canvas& canvas);

  // Returns early on a key, a resize or wake(). A signal to stop, or a hangup, arrives as
  // kInterrupt.
  std::vector<Key> wait(std::chrono::milliseconds longest);

  static void wake();

 private:
  int pair_of(const Style& style) const;

  int colours_ = 0;
  bool unicode_ = false;
  Canvas shown_{0, 0, false};
};

}  // namespace almanac::terminal
