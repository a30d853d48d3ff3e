// The page of other players: where they are, and the keys to walk to them, give, invite and mute.
#pragma once

#include "client/core/menus.hpp"
#include "client/core/people.hpp"
#include "client/terminal/game_view.hpp"
#include "client/terminal/key.hpp"

namespace almanac::terminal {

class PeoplePage {
 public:
  PeoplePage(client::ClientGame& game, client::Menus& menus) : game_(game), menus_(menus) {}

  void open() { unconfirmed_.reset(); }

  // Draws all but the top and bottom rows. Returns the key help for the bottom row.
  std::string_view draw(Canvas& canvas, const ViewModel& model);

  // Returns false if the key closes the page.
  bool press(Key key);

 private:
  std::size_t place_in(const std::vector<client::Person>& people) const;
  void choose(const client::Actions& actions, Key key);

  client::ClientGame& game_;
  client::Menus& menus_;
  std::string chosen_;  // by name, since the list changes as players come and go
  std::optional<client::Action> unconfirmed_;
};

}  // namespace almanac::terminal
