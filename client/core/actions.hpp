// What a player can choose to do, as lists that are the same in every front end. A front end shows
// them as keys, menus or buttons.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "client/core/client_game.hpp"
#include "client/core/people.hpp"
#include "client/core/units.hpp"

namespace almanac::client {

enum class Menu {
  kNone,
  kGo,
  kBuild,
  kPlant,
  kWait,
  kTile,
  kChores,
  kPlantAround,
  kQueue,
  kFields,
  kTrade
};

struct Action {
  // The player types how much first. It becomes the input's count, or the chore's amount.
  struct Ask {
    std::string question;
    int usual = 1;  // if nothing is typed
    std::variant<play::Input, ChoreOrder> then;
  };
  struct AtTile {
    TilePos tile;  // to walk to first
    play::Input input;
  };
  struct Mute {
    std::string name;
    bool is_muted = true;
  };

  char key = 0;
  std::string label;
  std::variant<play::Input, AtTile, Destination, TilePos, Friend, Mute, ChoreOrder, Ask, Menu>
      effect;
  std::string summary;   // to go beside the label
  std::string detail;    // to go under it, or in a tooltip
  std::string question;  // if set, the player confirms first

  // A key works whatever these say, so that the server's refusal can explain.
  bool is_shown = true;
  bool is_possible = true;
};

using Actions = std::vector<Action>;

// Null if none has that key.
const Action* find_action(const Actions& actions, char32_t key);
// Menus handles the effects Ask and Menu.
void perform(ClientGame& game, const Action& action);

Actions destinations(const Surroundings& around);
// `verb` is kBuild, or kQueue for the settlers.
Actions things_to_build(const Surroundings& around, play::Verb verb);
// `menu` is kPlant, kPlantAround or kFields.
Actions things_to_plant(const Surroundings& around, Units units, Menu menu);
Actions chores(const Surroundings& around);
Actions things_to_buy(const Surroundings& around);
Action gift(const Surroundings& around, const std::string& taker, terrain::Good good);
Actions ways_to_wait();
Actions actions_on_tile(const Surroundings& around, TilePos at, Units units);

// For a player who has a settlement.
Actions settlement_orders(const Surroundings& around);

Actions actions_on_person(const ClientGame& game, const Person& person);

// Joining and declining each invitation, and then leaving. The summary names the settlement.
Actions membership_actions(const Surroundings& around);

}  // namespace almanac::client
