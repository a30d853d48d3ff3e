// Which page, menu or prompt a player has open, and what each key does to that. Every front end
// keeps one and draws it in its own way.
#pragma once

#include "client/core/actions.hpp"
#include "client/core/order_note.hpp"

namespace almanac::client {

enum class Page {
  kNone,
  kSettlement,
  kPeople,
  kPlans,
  kPack,
  kForecast,
  kWorldMap,
  kMessages,
  kHelp,
  kHomecoming
};

// A line of text that is being asked for.
struct Prompt {
  play::Verb verb{};
  std::string question;
  std::size_t max_length = 0;         // in characters
  std::optional<Action::Ask> amount;  // if that is what is asked for, and not the text of `verb`
};

struct Menus {
  // A key that no prompt or page has taken. In a menu it chooses, or else closes the menu.
  void press(ClientGame& game, char32_t key, Units units);

  // Closes what is on top. With nothing open, it wakes the player.
  void escape(ClientGame& game);

  void toggle(Page wanted);
  void open_tile_menu(ClientGame& game, TilePos at);

  // Sends what has been typed, if anything has, and closes the prompt.
  void submit(ClientGame& game, const std::string& typed);

  // Performs an action of the open page, which then shows the answer in `note`.
  void order(ClientGame& game, const Action& action);

  // Call it before drawing. It opens a returning player's news once nothing else is open.
  void refresh(ClientGame& game, Units units);

  std::string title(const Surroundings& around) const;
  std::string_view homecoming_title() const;

  Page page = Page::kNone;
  Menu menu = Menu::kNone;
  Actions items;  // of the menu
  TilePos menu_tile;
  std::optional<Prompt> prompt;
  std::vector<play::Tidings> homecoming;
  OrderNote note;

 private:
  void use_verb(ClientGame& game, play::Verb verb);
  void choose(ClientGame& game, char32_t key);
  void open(ClientGame& game, Menu opened);
  void list_items(const Surroundings& around);

  Units units_;

  char last_planted_ = '1';
};

}  // namespace almanac::client
