// Who the user is: a login name, and the secret that holds a player's name in one world.
#pragma once

#include <string>

#include "shared/refusal/refusal.hpp"

namespace almanac::client {

// Empty if there is none that would do as a name.
std::string login_name();

// The login name, or else one that will do.
std::string player_name();

// For a change that may have to be sent again.
std::string new_request_id();

// From the config folder, where it is kept under the world's id so that a new address does not lose
// it. A new one is on disk before it is returned.
Result<std::string> player_token(const std::string& world_id, const std::string& name);

}  // namespace almanac::client
