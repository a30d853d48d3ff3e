// The operator's panel. Dragging the time sliders only previews another moment's sky. The clock
// moves only when the operator presses the skip or rewind button.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::desktop {

class OperatorPanel {
 public:
  OperatorPanel(const std::string& address, const std::string& token);
  ~OperatorPanel();

  void draw(const gfx::Ui& ui);

  // The sky to show in place of the present one.
  std::optional<sky::Sky> preview() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::desktop
