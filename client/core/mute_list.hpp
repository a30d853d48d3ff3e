// The players whose words the user does not want to see.
#pragma once

#include <set>
#include <string>

#include "client/core/profile.hpp"

namespace almanac::client {

class MuteList {
 public:
  MuteList() = default;
  MuteList(Profile& profile, std::string world_id, std::string player);

  bool has(std::string_view name) const;

  // Returns a sentence for the player.
  Result<std::string> set(std::string_view name, bool is_muted);

 private:
  Profile* profile_ = nullptr;
  std::string world_id_;
  std::string player_;
  std::set<std::string> folded_names_;
};

}  // namespace almanac::client
