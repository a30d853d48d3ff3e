// Secrets that each have a name, in a file that holds only their hashes. Not thread-safe.
#pragma once

#include <filesystem>
#include <string>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/secrets/secrets.hpp"

namespace almanac::storage {

inline constexpr std::string_view kNamedTokensFile = "named.tokens";
inline constexpr std::string_view kInvitationsFile = "named.invitations";

class NamedSecrets {
 public:
  static constexpr std::size_t kMost = 1'000;

  // `noun` is for messages: "token". A missing file holds none. Throws if it cannot be read.
  NamedSecrets(std::filesystem::path file, std::string noun);

  const secrets::NamedHashes& hashes() const { return hashes_; }

  struct Created {
    std::string name;
    std::string secret;  // never shown again
  };

  // Refused unless it can be saved. `suffix` is kept after the hash, and has no spaces.
  Result<Created> create(std::string_view name, std::size_t bytes, const std::string& suffix = "");

  // Takes effect in memory; call save() next. Returns the name as it was spelt.
  Result<std::string> revoke(std::string_view name);

  // Does nothing if the file is up to date.
  Result<void> save();

 private:
  secrets::NamedHashes::const_iterator find(std::string_view name) const;

  const std::filesystem::path file_;
  const std::string noun_;
  secrets::NamedHashes hashes_;
  bool is_saved_ = true;
};

}  // namespace almanac::storage
