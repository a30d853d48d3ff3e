// The operator's panel. Scrubbing only previews another moment's sky; the clock moves when asked
// to.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

class OperatorPanel {
 public:
  OperatorPanel(const std::string& address, const std::string& token);
  ~OperatorPanel();

  void draw(const Ui& ui);

  // The sky to show in place of the present one.
  std::optional<sky::Sky> preview() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace almanac::gfx
