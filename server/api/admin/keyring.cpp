#include "server/api/admin/keyring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "server/storage/files/durable_file.hpp"
#include "shared/secrets/secrets.hpp"
#include "shared/text/file.hpp"
#include "shared/text/suggest.hpp"
#include "shared/text/unicode.hpp"
#include "shared/wire/data_folder.hpp"

namespace almanac::api {
namespace {

constexpr std::string_view kHashesFile = "named.tokens";
constexpr std::size_t kMaxTokens = 1'000;
constexpr std::size_t kMaxFileBytes = 1 << 20;
constexpr std::size_t kTokenBytes = 32;

std::string hash_of(std::string_view token) { return secrets::to_hex(secrets::digest(token)); }

Result<void> write(const std::filesystem::path& file, std::string_view content) {
  try {
    storage::write_private_file(file, content);
    return {};
  } catch (const std::exception& error) {
    return refuse(Reason::kStoreFailing, "{}", text::printable(error.what()));
  }
}

}  // namespace

Keyring::Keyring(std::filesystem::path folder, const std::string& main_token,
                 OnJoinSecret on_join_secret)
    : folder_(std::move(folder)),
      main_hash_(hash_of(main_token)),
      on_join_secret_(std::move(on_join_secret)) {
  if (const auto file = folder_ / kHashesFile; std::filesystem::exists(file)) {
    std::istringstream lines(or_throw(text::read_file(file, kMaxFileBytes)));
    for (std::string hash, name; lines >> hash && std::getline(lines, name);) {
      if (!text::trim(name).empty()) hashes_[std::string(text::trim(name))] = hash;
    }
  }
  if (on_join_secret_) join_secret_ = or_throw(wire::read_token(folder_ / wire::kJoinSecretFile));
}

// Hashes are compared in constant time, so timing reveals neither a token's content nor its length.
Result<TokenName> Keyring::authenticate(std::string_view token) const {
  if (token.empty()) {
    return refuse(Reason::kUnauthenticated,
                  "this call needs the header 'authorization: Bearer TOKEN', with the token from "
                  "admin.token in the server's data folder");
  }
  const auto given = hash_of(token);
  const std::scoped_lock lock(mutex_);
  std::optional<TokenName> token_name;
  if (secrets::are_equal(given, main_hash_)) token_name.emplace();
  for (const auto& [name, hash] : hashes_) {
    if (secrets::are_equal(given, hash)) token_name = name;
  }
  if (token_name) return *token_name;
  return refuse(Reason::kUnauthenticated,
                "that is not this server's admin token, or it has been revoked; the main one is in "
                "admin.token in its data folder");
}

Result<std::string> Keyring::create(std::string_view name) {
  const auto clean = text::clean_line("a token's name", name, text::kMaxNameLength);
  if (!clean) return pass_on(clean);
  const std::scoped_lock lock(mutex_);
  if (find(*clean) != hashes_.end())
    return refuse(Reason::kNameTaken, "there is already a token called {}; revoke it first",
                  text::quote(*clean));
  if (hashes_.size() >= kMaxTokens)
    return refuse(Reason::kOverLimit, "the limit is {} named tokens", kMaxTokens);
  auto token = secrets::random_hex(kTokenBytes);
  Hashes hashes = hashes_;
  hashes[*clean] = hash_of(token);
  return save(std::move(hashes)).map([&] { return token; });
}

Result<std::string> Keyring::revoke(std::string_view name) {
  const auto known = names();
  const std::scoped_lock lock(mutex_);
  const auto found = find(name);
  if (found == hashes_.end())
    return refuse(Reason::kUnknownName, "no token is called {}; {}", text::quote(name),
                  text::suggest(name, known));
  std::string revoked = found->first;
  Hashes hashes = hashes_;
  hashes.erase(revoked);
  return save(std::move(hashes)).map([&] { return revoked; });
}

std::vector<std::string> Keyring::names() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> all;
  all.reserve(hashes_.size());
  for (const auto& [name, hash] : hashes_) all.push_back(name);
  return all;
}

std::string Keyring::join_secret() const {
  const std::scoped_lock lock(mutex_);
  return join_secret_;
}

Result<void> Keyring::renew_join_secret() {
  if (!on_join_secret_)
    return refuse(Reason::kNotNeeded,
                  "this world is open to all, so it has no join secret to renew");
  const std::scoped_lock lock(mutex_);
  const auto secret = secrets::random_hex(secrets::kJoinSecretBytes);
  return write(folder_ / wire::kJoinSecretFile, secret + "\n").map([&] {
    on_join_secret_(join_secret_ = secret);
  });
}

Result<void> Keyring::save(Hashes hashes) {
  std::string lines;
  for (const auto& [name, hash] : hashes) lines += fmt::format("{} {}\n", hash, name);
  return write(folder_ / kHashesFile, lines).map([&] { hashes_ = std::move(hashes); });
}

Keyring::Hashes::const_iterator Keyring::find(std::string_view name) const {
  const auto wanted = text::fold(text::trim(name));
  return std::ranges::find_if(hashes_,
                              [&](const auto& each) { return text::fold(each.first) == wanted; });
}

}  // namespace almanac::api
