// Works the graphical client as a person would, with a real keyboard and mouse on a real display.
// The test draws each frame, so nothing depends on how fast the machine is, and it finds widgets
// and tiles by name, so nothing depends on the layout.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/gfx/support/display.hpp"

namespace almanac::test {

class Driver {
 public:
  Driver(const Display& display, desktop::Options options);

  // Draws frames until it holds, and throws if it never does.
  void await(const std::string& what, const std::function<bool()>& holds);

  // The next frame takes the keys in: "Escape", or "b".
  void press(const std::string& key);
  void type(const std::string& text);

  void click(terrain::TilePos tile);

  // A path is the window's title, and then each label down to the widget's own. `across` is the
  // share of the widget's width at which to click.
  void click(const std::vector<std::string>& path, double across = 0.5);

  void resize(int width, int height);

  desktop::App app;

 private:
  void point_at(art::Vec pixel);
  void click_here();

  const Display& display_;
};

}  // namespace almanac::test
