#include "server/api/admin/console_sessions.hpp"

#include "shared/base/secrets/secrets.hpp"

namespace almanac::api {
namespace {

constexpr std::size_t kCodeBytes = 16;
constexpr std::size_t kSessionBytes = 32;

}  // namespace

Result<std::string> ConsoleSessions::create_code(Grant grant, Time now) {
  const std::scoped_lock lock(mutex_);
  for (Entries* entries : {&codes_, &sessions_})
    std::erase_if(*entries, [&](const auto& each) { return each.second.expires_at <= now; });
  if (codes_.size() + sessions_.size() >= kMostAtOnce)
    return refuse(Reason::kOverLimit, "the console has at most {} links and sessions at once",
                  kMostAtOnce);
  auto code = secrets::random_hex(kCodeBytes);
  codes_[secrets::hash_of(code)] = {std::move(grant), now + kCodeLife};
  return code;
}

Result<ConsoleSessions::Session> ConsoleSessions::redeem(std::string_view code, Time now) {
  const std::scoped_lock lock(mutex_);
  const auto entry = codes_.extract(secrets::hash_of(code));
  if (!entry || entry.mapped().expires_at <= now)
    return refuse(Reason::kUnauthenticated,
                  "this link has been used or has expired; `almanacctl console` prints a new one");
  Session session{secrets::random_hex(kSessionBytes), entry.mapped().grant};
  sessions_[secrets::hash_of(session.token)] = {session.grant, now + kSessionLife};
  return session;
}

std::optional<ConsoleSessions::Grant> ConsoleSessions::find(std::string_view token,
                                                            Time now) const {
  const std::scoped_lock lock(mutex_);
  const auto found = sessions_.find(secrets::hash_of(token));
  if (found == sessions_.end() || found->second.expires_at <= now) return std::nullopt;
  return found->second.grant;
}

void ConsoleSessions::end(std::string_view token) {
  const std::scoped_lock lock(mutex_);
  sessions_.erase(secrets::hash_of(token));
}

}  // namespace almanac::api
