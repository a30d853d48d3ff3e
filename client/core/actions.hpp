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

struct Action {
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
  std::variant<play::Input, AtTile, Destination, TilePos, Friend, Mute> effect;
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
void perform(ClientGame& game, const Action& action);

Actions destinations(const Surroundings& around);
Actions things_to_build(const Surroundings& around);
Actions things_to_plant(const Surroundings& around, Units units);
Actions ways_to_wait();
Actions actions_on_tile(const Surroundings& around, TilePos at);

// For a player who has a settlement.
Actions settlement_orders(const Surroundings& around);

Actions actions_on_person(const ClientGame& game, const Person& person);

// Joining and declining each invitation, and then leaving. The summary names the settlement.
Actions membership_actions(const Surroundings& around);

}  // namespace almanac::client
