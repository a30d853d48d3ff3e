#include "server/net/listener/admission_control.hpp"

#include <algorithm>

#include "shared/base/text/unicode.hpp"
#include "shared/rpc/request_size.hpp"

namespace almanac::net {
namespace {

using namespace std::chrono_literals;

constexpr auto kBurst = 2s;
constexpr int kFilesPerCall = 8;

// An address may use this much processor time for each call that it may make, and may be this far
// ahead: enough for a class to open the sky page at once.
constexpr auto kWorkOfOneCall = 250us;
constexpr auto kWorkBurst = 60s;

constexpr std::size_t kRequestBytesPerAddress = 4 * rpc::kMaxLargeRequestBytes;
constexpr std::size_t kRequestBytesInAll = 16 * rpc::kMaxLargeRequestBytes;

bool spend(AdmissionControl::Time& full_at, std::chrono::nanoseconds gap,
           std::chrono::nanoseconds burst, AdmissionControl::Time now) {
  const auto after = std::max(full_at, now) + gap;
  if (after - now > burst) return false;
  full_at = after;
  return true;
}

}  // namespace

void AdmissionControl::set_invitations(std::string_view secret, const secrets::NamedHashes& named) {
  const std::scoped_lock lock(mutex_);
  invitations_.clear();
  if (secret.empty()) return;
  invitations_[secrets::hash_of(secret)] = "";
  for (const auto& [name, hash] : named) invitations_[hash] = name;
  std::erase_if(invited_, [&](Admitted* stream) {
    if (invitations_.contains(stream->secret_hash)) return false;
    stream->is_revoked = true;
    stream->on_revoked();
    return true;
  });
}

bool AdmissionControl::needs_invitation() const {
  const std::scoped_lock lock(mutex_);
  return !invitations_.empty();
}

void AdmissionControl::keep_through_renewals(const Permit& permit) {
  const std::scoped_lock lock(mutex_);
  if (permit->invitation.empty()) invited_.erase(const_cast<Admitted*>(permit.get()));
}

bool AdmissionControl::is_trusted(const ClientAddress& peer) const {
  return std::ranges::any_of(limits_.trusted_proxies,
                             [&](const ClientAddress& proxy) { return proxy.is_exactly(peer); });
}

// Each proxy appends its own peer, so only the entries that trusted ones have added can be
// believed.
ClientAddress AdmissionControl::client_behind(const ClientAddress& peer,
                                              std::string_view forwarded_for) const {
  ClientAddress client = peer;
  while (is_trusted(client) && !forwarded_for.empty()) {
    const auto comma = forwarded_for.rfind(',');
    client = ClientAddress(text::trim(forwarded_for.substr(comma + 1)));
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  return client;
}

Result<Permit> AdmissionControl::admit_connection(const ClientAddress& client) {
  const std::scoped_lock lock(mutex_);
  return acquire_permit(client, &Quota::connections, "connections");
}

Result<Permit> AdmissionControl::admit_forwarded(const ClientAddress& client) {
  const std::scoped_lock lock(mutex_);
  return acquire_permit(client, &Quota::connections, "connections", 0);
}

Result<Permit> AdmissionControl::admit_stream(const ClientAddress& client, std::string_view secret,
                                              Time now, std::function<void()> on_revoked) {
  std::string hash = secrets::hash_of(secret);
  const std::scoped_lock lock(mutex_);
  auto permit = charge(client, is_invited(hash), now).and_then([&] {
    return acquire_permit(client, &Quota::streams, "streams");
  });
  if (permit && !invitations_.empty()) {
    (*permit)->invitation = invitations_[hash];
    (*permit)->secret_hash = std::move(hash);
    (*permit)->on_revoked = std::move(on_revoked);
    invited_.insert(permit->get());
  }
  return permit;
}

Result<void> AdmissionControl::admit_call(const ClientAddress& client, std::string_view secret,
                                          Time now) {
  const std::string hash = secrets::hash_of(secret);
  const std::scoped_lock lock(mutex_);
  return charge(client, is_invited(hash), now);
}

Result<Permit> AdmissionControl::admit_request_bytes(const ClientAddress& client,
                                                     std::size_t bytes) {
  if (bytes <= rpc::kMaxRequestBytes) return nullptr;
  const std::scoped_lock lock(mutex_);
  if (all_.request_bytes + bytes > kRequestBytesInAll)
    return refuse(Reason::kTooFast, "the server is busy: too many large requests are waiting");
  std::size_t& own = by_address_[client].request_bytes;
  if (!client.is_loopback() && own + bytes > kRequestBytesPerAddress)
    return refuse(Reason::kTooFast, "too fast: one address may have {} MiB of requests under way",
                  kRequestBytesPerAddress >> 20);
  own += bytes;
  all_.request_bytes += bytes;
  return Permit(new Admitted, [this, client, bytes](const Admitted* ended) {
    const std::unique_ptr<const Admitted> owner(ended);
    const std::scoped_lock returning(mutex_);
    by_address_[client].request_bytes -= bytes;
    all_.request_bytes -= bytes;
  });
}

Result<void> AdmissionControl::admit_input(const ClientAddress& client, Time now) {
  const std::scoped_lock lock(mutex_);
  return charge(client, true, now);
}

Result<void> AdmissionControl::admit_file(const ClientAddress& client, Time now) {
  const std::scoped_lock lock(mutex_);
  return charge(client, true, now, kFilesPerCall);
}

Result<void> AdmissionControl::admit_new_name(const ClientAddress& client,
                                              const std::string& invitation_id, Time now) {
  if (invitation_id.empty() && client.is_loopback()) return {};
  const std::scoped_lock lock(mutex_);
  Time& full_at =
      invitation_id.empty() ? by_address_[client].names_full_at : names_full_at_[invitation_id];
  if (spend(full_at, std::chrono::nanoseconds(1h) / limits_.new_names_per_hour, 1h, now)) return {};
  return refuse(Reason::kOverLimit,
                "the limit is {} new names an hour for one {}; use your own name",
                limits_.new_names_per_hour, invitation_id.empty() ? "address" : "invitation");
}

Result<void> AdmissionControl::check_work(const ClientAddress& client, Time now) {
  if (client.is_loopback()) return {};
  const std::scoped_lock lock(mutex_);
  return check_work_of(by_address_[client], now);
}

Result<void> AdmissionControl::check_work_of(const Use& use, Time now) const {
  if (use.work_repaid_at <= now + kWorkBurst) return {};
  return refuse(Reason::kTooFast, "too fast: one address may use {} ms of the processor a second",
                limits_.per_address.calls_per_second * kWorkOfOneCall / 1ms);
}

void AdmissionControl::charge_for_work(const ClientAddress& client, std::chrono::nanoseconds work,
                                       Time now) {
  if (client.is_loopback() || work < kWorkOfOneCall) return;
  const std::scoped_lock lock(mutex_);
  Time& repaid_at = by_address_[client].work_repaid_at;
  repaid_at = std::max(repaid_at, now) + work / kWorkOfOneCall * std::chrono::nanoseconds(1s) /
                                             limits_.per_address.calls_per_second;
}

Quota AdmissionControl::in_use() const {
  const std::scoped_lock lock(mutex_);
  return all_.held;
}

std::map<std::string, int> AdmissionControl::streams_by_invitation() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, int> counts;
  for (const Admitted* stream : invited_) {
    if (!stream->invitation.empty()) ++counts[stream->invitation];
  }
  return counts;
}

// Clients that are over their own limit, or lack the join secret, are refused first, so that they
// cannot use up the server-wide allowance.
Result<void> AdmissionControl::charge(const ClientAddress& client, bool is_invited, Time now,
                                      int parts) {
  if (by_address_.size() >= sweep_at_) {
    std::erase_if(by_address_, [&](const auto& each) { return each.second.is_idle(now); });
    std::erase_if(names_full_at_, [&](const auto& each) { return each.second <= now; });
    sweep_at_ = 2 * by_address_.size() + 100;
  }
  const auto call = std::chrono::nanoseconds(1s) / parts;
  if (!client.is_loopback()) {
    Use& use = by_address_[client];
    if (auto within = check_work_of(use, now); !within) return within;
    if (const int most = limits_.per_address.calls_per_second;
        !spend(use.allowance_full_at, call / most, kBurst, now))
      return refuse(Reason::kTooFast, "too fast: the limit is {} calls a second from one address",
                    most);
  }
  // A WebSocket's close frame has room for 123 bytes of this.
  if (!is_invited)
    return refuse(Reason::kUnauthenticated,
                  "this world is by invitation, and yours is missing or out of date; ask its "
                  "operator for one");
  if (const int most = limits_.in_all.calls_per_second;
      !spend(all_.allowance_full_at, call / most, kBurst, now))
    return refuse(Reason::kTooFast, "the server is busy: its limit is {} calls a second", most);
  return {};
}

// `in_all` is how much it counts against the server-wide limit.
Result<std::shared_ptr<Admitted>> AdmissionControl::acquire_permit(const ClientAddress& client,
                                                                   int Quota::*kind,
                                                                   std::string_view noun,
                                                                   int in_all) {
  if (all_.held.*kind + in_all > limits_.in_all.*kind)
    return refuse(Reason::kTooFast, "the server is full: its limit is {} {}", limits_.in_all.*kind,
                  noun);
  int& own = by_address_[client].held.*kind;
  if (!client.is_loopback() && !is_trusted(client) && own >= limits_.per_address.*kind)
    return refuse(Reason::kTooFast, "the limit is {} {} from one address",
                  limits_.per_address.*kind, noun);
  ++own;
  all_.held.*kind += in_all;
  return std::shared_ptr<Admitted>(new Admitted, [this, client, kind, in_all](Admitted* ended) {
    const std::unique_ptr<Admitted> owner(ended);
    const std::scoped_lock returning(mutex_);
    invited_.erase(ended);
    all_.held.*kind -= in_all;
    const auto use = by_address_.find(client);
    --(use->second.held.*kind);
    // The sweep in charge() runs only on calls, so erase an address that has made no call here.
    if (use->second.is_idle(Time())) by_address_.erase(use);
  });
}

// Only hashes are compared, so the time that this takes says nothing about any secret.
bool AdmissionControl::is_invited(const std::string& secret_hash) const {
  return invitations_.empty() || invitations_.contains(secret_hash);
}

}  // namespace almanac::net
