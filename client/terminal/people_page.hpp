// The page of other players: where they are, and the keys to walk to them, give, invite and mute.
#pragma once

#include "client/core/order_note.hpp"
#include "client/core/people.hpp"
#include "client/terminal/game_view.hpp"
#include "client/terminal/key.hpp"

namespace almanac::terminal {

class PeoplePage {
 public:
  explicit PeoplePage(client::ClientGame& game) : game_(game) {}

  void open();

  // Draws all but the top and bottom rows. Returns the key help for the bottom row.
  std::string_view draw(Canvas& canvas, const ViewModel& model);

  // Returns false if the key closes the page.
  bool press(Key key);

 private:
  std::size_t place_in(const std::vector<client::Person>& people) const;
  bool press_for(const client::Person& person, Key key);
  void ask_first(std::string question, play::Input input);

  client::ClientGame& game_;
  std::string chosen_;  // by name, since the list changes as players come and go
  client::OrderNote note_;
  std::optional<std::pair<std::string, play::Input>> unconfirmed_;
};

}  // namespace almanac::terminal
