// The secrets that let people in: the main admin token, named ones, and the players' join secret.
// They are files of the data folder and not rows of the world, so that restoring a backup brings no
// revoked one back. Of a named token only the hash is kept. Any thread may call it.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

#include "server/watch/gate.hpp"

namespace almanac::rpc {

// Whose admin token a call has; empty for the main one.
using Holder = std::string;

class Keyring {
 public:
  // With a gate, players need the join secret that is in the folder. Throws if a file cannot be
  // read or made.
  Keyring(std::filesystem::path folder, const std::string& main_token, watch::Gate* invited_only);

  Result<Holder> holder_of(std::string_view token) const;

  // Each is on disk before it returns. create() gives the token, which is never shown again.
  Result<std::string> create(std::string_view name);
  Result<std::string> revoke(std::string_view name);  // gives the name as it was made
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
  watch::Gate* const invited_only_;
  mutable std::mutex mutex_;
  Hashes hashes_;
  std::string join_secret_;
};

}  // namespace almanac::rpc
