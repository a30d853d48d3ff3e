// The user's identity: a login name, and the token that claims a player's name in one world.
#pragma once

#include <string>

#include "client/core/profile.hpp"

namespace almanac::client {

// Empty if the environment has no login name that is valid as a player's name.
std::string login_name();

// The login name, or else "Wanderer".
std::string player_name();

// A random id that lets the server recognise a retry of an admin change.
std::string new_request_id();

// The profile in the user's config folder.
Profile& profile_on_disk();

}  // namespace almanac::client
