// The other players, as each front end lists them.
#pragma once

#include "client/core/surroundings.hpp"

namespace almanac::client {

// In the settlement that takes the player's orders.
enum class Standing { kNone, kInvited, kMember, kFounder };

struct Person {
  std::string name;
  std::optional<TilePos> position;  // unset for one who is not known to be in the game
  play::Rest rest = play::Rest::kAwake;
  Standing standing = Standing::kNone;

  bool is_fellow() const { return standing >= Standing::kMember; }
};

// Everyone but the player who is known to be in the game or to belong to the player's settlement:
// those who belong to it first, and otherwise by name, so that a list holds still as they walk.
std::vector<Person> people_of(const Surroundings& around);

// "asleep, 6 east, 2 north; member of Oakhollow"
std::string describe(const Person& person, const Surroundings& around);

bool is_founder(const Surroundings& around);

}  // namespace almanac::client
