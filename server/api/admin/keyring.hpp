// The server's credentials: the main admin token, named admin tokens, the players' shared join
// secret and named invitations. They are files in the data folder, not database rows, so restoring
// a backup cannot bring back a revoked one. Any thread may call it.
//
// A revocation takes effect at once, even if it cannot be saved. save() then has to be called until
// it succeeds.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>

#include "server/api/admin/scopes.hpp"
#include "server/storage/files/named_secrets.hpp"

namespace almanac::api {

// The name of the admin token that a call used; empty for the main token.
using TokenName = std::string;

struct AdminToken {
  TokenName name;
  Scopes scopes;
};

class Keyring {
 public:
  // Called with the shared join secret and the named invitations, at the start and after each
  // change. The callback is null in a world that is open to all.
  using OnInvitations = std::function<void(const std::string&, const secrets::NamedHashes&)>;
  using Created = storage::NamedSecrets::Created;

  // Throws if a file cannot be read.
  Keyring(std::filesystem::path folder, const std::string& main_token,
          OnInvitations on_invitations);

  Result<AdminToken> authenticate(std::string_view token) const;
  std::optional<AdminToken> token_with_hash(std::string_view hash) const;

  // Each revocation returns the name as it was spelt.
  Result<Created> create_token(std::string_view name, const Scopes& scopes);
  Result<std::string> revoke_token(std::string_view name);
  std::vector<AdminToken> tokens() const;

  Result<Created> create_invitation(std::string_view name);
  Result<std::string> revoke_invitation(std::string_view name);
  secrets::NamedHashes invitations() const;

  // Empty in a world that is open to all.
  std::string join_secret() const;
  Result<void> renew_join_secret();

  // Writes what is not yet on disk. Returns the error if something still is not.
  std::optional<std::string> save();

 private:
  void publish() const;

  const std::filesystem::path folder_;
  const std::string main_hash_;
  const OnInvitations on_invitations_;
  mutable std::mutex mutex_;
  storage::NamedSecrets tokens_;
  storage::NamedSecrets invitations_;
  std::string join_secret_;
  bool is_join_secret_saved_ = true;
};

}  // namespace almanac::api
