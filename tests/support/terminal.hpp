// A real pseudo-terminal, in a tmux server of the test's own.
#pragma once

#include "tests/support/process.hpp"

namespace almanac::test {

class Terminal {
 public:
  // When the command ends, the screen shows "exit STATUS" and the terminal's settings.
  explicit Terminal(const Arguments& command, int width = 80, int height = 24);
  ~Terminal();

  // Keys have tmux's names: "Down", "q", "C-c".
  void press(const Arguments& keys) const;
  void resize(int width, int height) const;

  std::string screen(bool with_colours = false) const;

  // Waits until the screen shows the text, and returns it. On a timeout, throws with the screen.
  std::string await(const std::string& text) const;

 private:
  Outcome tmux(const Arguments& arguments) const;

  Scratch files_;
  Process server_;
};

}  // namespace almanac::test
