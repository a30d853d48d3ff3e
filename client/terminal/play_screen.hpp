// The full-screen game: it draws the page, menu or prompt that is open, and passes keys to it.
#pragma once

#include "client/core/client_game.hpp"
#include "client/core/hints.hpp"
#include "client/core/menus.hpp"
#include "client/terminal/key.hpp"
#include "client/terminal/map_page.hpp"
#include "client/terminal/map_view.hpp"
#include "client/terminal/people_page.hpp"
#include "client/terminal/settlement_screen.hpp"

namespace almanac::terminal {

class PlayScreen {
 public:
  PlayScreen(client::ClientGame& game, Preferences preferences)
      : game_(game), preferences_(preferences) {}

  void draw(Canvas& canvas, client::Steady::time_point now);

  // False when the player quits.
  bool press(Key key);

 private:
  void refresh(client::Steady::time_point now);
  void draw_prompt(Canvas& canvas) const;
  void press_on_map(Key key);
  bool press_on_page(Key key);
  void type(Key key);

  client::ClientGame& game_;
  Preferences preferences_;
  client::Menus menus_;
  std::u32string typed_;
  MapPage map_page_;
  SettlementScreen settlement_{game_, menus_};
  PeoplePage people_{game_, menus_};
  int homecoming_scroll_ = 0;
  bool shows_works_ = false;

  std::optional<Atmosphere> air_;
  client::Steady::time_point drawn_at_;

  client::Hinter hinter_;
};

}  // namespace almanac::terminal
