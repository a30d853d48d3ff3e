#include "server/api/admin/keyring.hpp"

#include "server/storage/files/durable_file.hpp"
#include "shared/rpc/data_folder.hpp"

namespace almanac::api {
namespace {

constexpr std::size_t kTokenBytes = 32;

// A token's scopes are stored after its hash, as in "HASH:read:time:". A release that knows no
// scopes then matches no token to it, and so cannot take it for one that may do anything.
std::string suffix_of(const Scopes& scopes) {
  if (!scopes) return "";
  std::string suffix = ":";
  for (const Scope scope : *scopes) suffix += fmt::format("{}:", sky::name(scope));
  return suffix;
}

Scopes scopes_in(std::string_view stored) {
  if (stored.find(':') == std::string_view::npos) return std::nullopt;
  std::set<Scope> scopes;
  for (const Scope scope : sky::kAll<Scope>) {
    if (stored.find(fmt::format(":{}:", sky::name(scope))) != std::string_view::npos)
      scopes.insert(scope);
  }
  return scopes;
}

}  // namespace

Keyring::Keyring(std::filesystem::path folder, const std::string& main_token,
                 OnInvitations on_invitations)
    : folder_(std::move(folder)),
      main_hash_(secrets::hash_of(main_token)),
      on_invitations_(std::move(on_invitations)),
      tokens_(folder_ / storage::kNamedTokensFile, "token"),
      invitations_(folder_ / storage::kInvitationsFile, "invitation") {
  if (on_invitations_) join_secret_ = or_throw(rpc::read_token(folder_ / rpc::kJoinSecretFile));
  publish();
}

Result<AdminToken> Keyring::authenticate(std::string_view token) const {
  if (token.empty()) {
    return refuse(Reason::kUnauthenticated,
                  "this call needs the header 'authorization: Bearer TOKEN', with the token from "
                  "admin.token in the server's data folder");
  }
  if (const auto known = token_with_hash(secrets::hash_of(token))) return *known;
  return refuse(Reason::kUnauthenticated,
                "that is not this server's admin token, or it has been revoked; the main one is in "
                "admin.token in its data folder, and `almanacctl token create` makes others");
}

// Hashes are compared in constant time, so timing reveals neither a token's content nor its length.
std::optional<AdminToken> Keyring::token_with_hash(std::string_view hash) const {
  const std::scoped_lock lock(mutex_);
  std::optional<AdminToken> token;
  if (secrets::are_equal(hash, main_hash_)) token.emplace();
  for (const auto& [name, stored] : tokens_.hashes()) {
    if (secrets::are_equal(hash, std::string_view(stored).substr(0, stored.find(':'))))
      token = {name, scopes_in(stored)};
  }
  return token;
}

Result<Keyring::Created> Keyring::create_token(std::string_view name, const Scopes& scopes) {
  const std::scoped_lock lock(mutex_);
  return tokens_.create(name, kTokenBytes, suffix_of(scopes));
}

Result<std::string> Keyring::revoke_token(std::string_view name) {
  const std::scoped_lock lock(mutex_);
  return tokens_.revoke(name);
}

std::vector<AdminToken> Keyring::tokens() const {
  const std::scoped_lock lock(mutex_);
  std::vector<AdminToken> all;
  for (const auto& [name, stored] : tokens_.hashes()) all.push_back({name, scopes_in(stored)});
  return all;
}

Result<Keyring::Created> Keyring::create_invitation(std::string_view name) {
  if (!on_invitations_)
    return refuse(Reason::kNotNeeded,
                  "this world is open to all, so a named invitation would keep nobody out");
  const std::scoped_lock lock(mutex_);
  auto created = invitations_.create(name, secrets::kJoinSecretBytes);
  publish();
  return created;
}

Result<std::string> Keyring::revoke_invitation(std::string_view name) {
  const std::scoped_lock lock(mutex_);
  auto revoked = invitations_.revoke(name);
  publish();
  return revoked;
}

secrets::NamedHashes Keyring::invitations() const {
  const std::scoped_lock lock(mutex_);
  return invitations_.hashes();
}

std::string Keyring::join_secret() const {
  const std::scoped_lock lock(mutex_);
  return join_secret_;
}

Result<void> Keyring::renew_join_secret() {
  if (!on_invitations_)
    return refuse(Reason::kNotNeeded,
                  "this world is open to all, so it has no join secret to renew");
  const std::scoped_lock lock(mutex_);
  join_secret_ = secrets::random_hex(secrets::kJoinSecretBytes);
  is_join_secret_saved_ = false;
  publish();
  return {};
}

std::optional<std::string> Keyring::save() {
  const std::scoped_lock lock(mutex_);
  const auto save_join_secret = [&]() -> Result<void> {
    if (is_join_secret_saved_) return {};
    return storage::try_to_write_private_file(folder_ / rpc::kJoinSecretFile, join_secret_ + "\n")
        .map([&] { is_join_secret_saved_ = true; });
  };
  for (const auto& saved : {tokens_.save(), invitations_.save(), save_join_secret()}) {
    if (!saved) return saved.error().message;
  }
  return std::nullopt;
}

void Keyring::publish() const {
  if (on_invitations_) on_invitations_(join_secret_, invitations_.hashes());
}

}  // namespace almanac::api
