// The user's identity: a login name, and the token that claims a player's name in one world.
#pragma once

#include <filesystem>
#include <string>

#include "shared/refusal/refusal.hpp"

namespace almanac::client {

// Who to join a world as.
struct Identity {
  std::string name;
  std::string beside;  // the player next to whom a newcomer starts, if any
};

// Empty if the environment has no login name that is valid as a player's name.
std::string login_name();

// The login name, or else "Wanderer".
std::string player_name();

// A random id that lets the server recognise a retry of an admin change.
std::string new_request_id();

// Reads the player's token from the config folder, or creates it. Tokens are filed by world id, so
// they survive a change of the server's address. A new token is on disk before it is returned.
Result<std::string> player_token(const std::string& world_id, const std::string& name);

// It is beside the player's token.
std::filesystem::path mute_list_file(const std::string& world_id, const std::string& name);

}  // namespace almanac::client
