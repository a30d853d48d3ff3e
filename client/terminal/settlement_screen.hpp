// The settlement screen: stocks, queue, spirit and anchor, each settler with their moods, and the
// keys that steer them; and the chronicle.
#pragma once

#include "client/core/menus.hpp"
#include "client/terminal/game_view.hpp"
#include "client/terminal/key.hpp"

namespace almanac::terminal {

class SettlementScreen {
 public:
  SettlementScreen(client::ClientGame& game, client::Menus& menus) : game_(game), menus_(menus) {}

  void open() { scrolled_back_.reset(); }

  // Draws all but the top and bottom rows. Returns the key help for the bottom row.
  std::string_view draw(Canvas& canvas, const ViewModel& model);

  // Returns false if the key closes the screen.
  bool press(Key key);

 private:
  void draw_settlers(Canvas& canvas, Box box, const play::SettlementReport& report) const;
  void draw_chronicle(Canvas& canvas, const play::SettlementReport& report,
                      const sky::Calendar& calendar);
  void steer(Key key, const play::SettlementReport& report);

  client::ClientGame& game_;
  client::Menus& menus_;
  std::size_t chosen_ = 0;
  std::optional<int> scrolled_back_;  // set while the chronicle is open
};

// What happened while the player was away, scrolled down by `scrolled` lines. Returns that number,
// clamped to its range.
int draw_homecoming(Canvas& canvas, const client::Menus& menus, const sky::Calendar& calendar,
                    int scrolled);

}  // namespace almanac::terminal
