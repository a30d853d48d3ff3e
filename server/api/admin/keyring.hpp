// The server's credentials: the main admin token, named admin tokens, and the players' join secret.
// They are files in the data folder, not database rows, so restoring a backup cannot bring back a
// revoked token. Only the hash of a named token is stored. Any thread may call it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "shared/refusal/refusal.hpp"

namespace almanac::api {

// The name of the admin token that a call used; empty for the main token.
using TokenName = std::string;

class Keyring {
 public:
  // Called with the new join secret after a renewal. The callback is null in a world that is open
  // to all.
  using OnJoinSecret = std::function<void(const std::string&)>;

  // Throws if a file cannot be read.
  Keyring(std::filesystem::path folder, const std::string& main_token, OnJoinSecret on_join_secret);

  Result<TokenName> authenticate(std::string_view token) const;

  // create() and revoke() save to disk before returning. create() returns the token, which is never
  // shown again.
  Result<std::string> create(std::string_view name);
  Result<std::string> revoke(std::string_view name);  // returns the name's stored spelling
  std::vector<std::string> names() const;

  // Empty in a world that is open to all.
  std::string join_secret() const;
  Result<void> renew_join_secret();

 private:
  using Hashes = std::map<std::string, std::string>;  // by name

  Result<void> save(Hashes hashes);
  Hashes::const_iterator find(std::string_view name) const;

  const std::filesystem::path folder_;
  const std::string main_hash_;
  const OnJoinSecret on_join_secret_;
  mutable std::mutex mutex_;
  Hashes hashes_;
  std::string join_secret_;
};

}  // namespace almanac::api
