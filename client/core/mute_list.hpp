// The players whose words the user does not want to see. It is kept for each world in the config
// folder.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "shared/refusal/refusal.hpp"

namespace almanac::client {

class MuteList {
 public:
  MuteList() = default;
  explicit MuteList(std::filesystem::path file);

  bool has(std::string_view name) const;

  // Returns a sentence for the player.
  Result<std::string> set(std::string_view name, bool is_muted);

 private:
  std::filesystem::path file_;
  std::set<std::string> folded_names_;
};

}  // namespace almanac::client
