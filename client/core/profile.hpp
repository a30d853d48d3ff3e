// Who plays, and what their machine keeps for them between visits.
#pragma once

#include <string>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::client {

// Who to join a world as.
struct Identity {
  std::string name;
  std::string beside;  // the player next to whom a newcomer starts, if any
};

// Everything is filed by the world's id, so that it survives a change of the server's address.
class Profile {
 public:
  virtual ~Profile() = default;

  // The token that claims the name. A new one is stored before it is returned.
  virtual Result<std::string> token(const std::string& world_id, const std::string& name) = 0;

  // A name on each line. Writing gives false if it fails.
  virtual std::string read_muted(const std::string& world_id, const std::string& name) = 0;
  virtual bool write_muted(const std::string& world_id, const std::string& name,
                           const std::string& lines) = 0;
};

}  // namespace almanac::client
