// The page with the whole map: each zone's weather, or where weather moves, a radar that can be run
// ahead to the horizon.
#pragma once

#include "client/terminal/game_view.hpp"
#include "client/terminal/screen.hpp"

namespace almanac::terminal {

class MapPage {
 public:
  void open() { *this = {}; }

  // Returns the text of the footer.
  std::string_view draw(Canvas& canvas, const ViewModel& model);

  // False if the key closes the page.
  bool press(Key key);

 private:
  int hours_ahead_ = 0;
  bool has_radar_ = false;
  bool is_playing_ = false;
  client::Steady::time_point stepped_at_;
};

}  // namespace almanac::terminal
