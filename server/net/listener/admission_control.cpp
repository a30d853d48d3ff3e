#include "server/net/listener/admission_control.hpp"

#include <arpa/inet.h>

#include <array>

namespace almanac::net {
namespace {

using namespace std::chrono_literals;

constexpr auto kBurst = 2s;
constexpr auto kWorkOfOneCall = 250us;

// "ipv4:1.2.3.4:5", "ipv6:[::1]:5" or "ipv6:%5B::1%5D:5"
std::string host_of(std::string_view peer) {
  if (peer.starts_with("ipv4:") || peer.starts_with("ipv6:"))
    peer = peer.substr(5, peer.rfind(':') - 5);
  for (const std::string_view bracket : {"[", "%5B"}) {
    if (peer.starts_with(bracket)) peer.remove_prefix(bracket.size());
  }
  return std::string(peer.substr(0, peer.find_first_of("]%")));
}

bool spend(AdmissionControl::Time& allowance_full_at, int per_second, AdmissionControl::Time now) {
  const auto after = std::max(allowance_full_at, now) + std::chrono::nanoseconds(1s) / per_second;
  if (after - now > kBurst) return false;
  allowance_full_at = after;
  return true;
}

}  // namespace

ClientAddress::ClientAddress(std::string_view peer) {
  const auto host = host_of(peer);
  std::array<char, sizeof(in6_addr)> raw{};
  in6_addr six{};
  if (inet_pton(AF_INET, host.c_str(), raw.data()) == 1) {
    bytes_.assign(raw.data(), 4);
  } else if (inet_pton(AF_INET6, host.c_str(), &six) == 1) {
    const std::string_view all(reinterpret_cast<const char*>(&six), sizeof six);
    bytes_ = IN6_IS_ADDR_V4MAPPED(&six) ? all.substr(12) : all.substr(0, 8);
    is_loopback_ = IN6_IS_ADDR_LOOPBACK(&six);
  }
  is_loopback_ |= bytes_.size() == 4 && bytes_[0] == 127;
}

void AdmissionControl::set_invitations(std::string_view secret, const secrets::NamedHashes& named) {
  const std::scoped_lock lock(mutex_);
  invitations_.clear();
  if (secret.empty()) return;
  invitations_[secrets::hash_of(secret)] = "";
  for (const auto& [name, hash] : named) invitations_[hash] = name;
  std::erase_if(invited_, [&](const auto& stream) {
    if (invitations_.contains(stream.second)) return false;
    stream.first->is_revoked = true;
    stream.first->on_revoked();
    return true;
  });
}

Result<Permit> AdmissionControl::admit_connection(const ClientAddress& client) {
  const std::scoped_lock lock(mutex_);
  return acquire_permit(client, &Quota::connections, "connections");
}

Result<Permit> AdmissionControl::admit_stream(const ClientAddress& client, std::string_view secret,
                                              Time now, std::function<void()> on_revoked) {
  const std::scoped_lock lock(mutex_);
  const auto invitation = invitation_with(secret);
  auto permit = charge(client, invitation.has_value(), now).and_then([&] {
    return acquire_permit(client, &Quota::streams, "streams");
  });
  if (permit && invitation && !invitation->empty()) {
    (*permit)->invitation = *invitation;
    (*permit)->on_revoked = std::move(on_revoked);
    invited_[permit->get()] = secrets::hash_of(secret);
  }
  return permit;
}

Result<void> AdmissionControl::admit_call(const ClientAddress& client, std::string_view secret,
                                          Time now) {
  const std::scoped_lock lock(mutex_);
  return charge(client, invitation_with(secret).has_value(), now);
}

Result<void> AdmissionControl::admit_input(const ClientAddress& client, Time now) {
  const std::scoped_lock lock(mutex_);
  return charge(client, true, now);
}

void AdmissionControl::charge_for_work(const ClientAddress& client, std::chrono::nanoseconds work,
                                       Time now) {
  if (client.is_loopback() || work < kWorkOfOneCall) return;
  const std::scoped_lock lock(mutex_);
  Time& allowance_full_at = by_address_[client].allowance_full_at;
  allowance_full_at = std::max(allowance_full_at, now) + work / kWorkOfOneCall *
                                                             std::chrono::nanoseconds(1s) /
                                                             limits_.per_address.calls_per_second;
}

Quota AdmissionControl::in_use() const {
  const std::scoped_lock lock(mutex_);
  return all_.held;
}

std::map<std::string, int> AdmissionControl::streams_by_invitation() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, int> counts;
  for (const auto& [stream, hash] : invited_) ++counts[stream->invitation];
  return counts;
}

// Clients that are over their own limit, or lack the join secret, are refused first, so that they
// cannot use up the server-wide allowance.
Result<void> AdmissionControl::charge(const ClientAddress& client, bool is_invited, Time now) {
  if (by_address_.size() >= sweep_at_) {
    std::erase_if(by_address_, [&](const auto& each) {
      return each.second.held.connections + each.second.held.streams == 0 &&
             each.second.allowance_full_at <= now;
    });
    sweep_at_ = 2 * by_address_.size() + 100;
  }
  if (const int most = limits_.per_address.calls_per_second;
      !client.is_loopback() && !spend(by_address_[client].allowance_full_at, most, now))
    return refuse(Reason::kTooFast, "too fast: the limit is {} calls a second from one address",
                  most);
  if (!is_invited)
    return refuse(Reason::kUnauthenticated,
                  "this world is by invitation, and yours is missing or out of date; ask its "
                  "operator for one. Almanac's clients take it as --server");
  if (const int most = limits_.in_all.calls_per_second; !spend(all_.allowance_full_at, most, now))
    return refuse(Reason::kTooFast, "the server is busy: its limit is {} calls a second", most);
  return {};
}

Result<std::shared_ptr<Admitted>> AdmissionControl::acquire_permit(const ClientAddress& client,
                                                                   int Quota::*kind,
                                                                   std::string_view noun) {
  if (all_.held.*kind >= limits_.in_all.*kind)
    return refuse(Reason::kTooFast, "the server is full: its limit is {} {}", limits_.in_all.*kind,
                  noun);
  int& own = by_address_[client].held.*kind;
  if (!client.is_loopback() && own >= limits_.per_address.*kind)
    return refuse(Reason::kTooFast, "the limit is {} {} from one address",
                  limits_.per_address.*kind, noun);
  ++own;
  ++(all_.held.*kind);
  return std::shared_ptr<Admitted>(new Admitted, [this, client, kind](Admitted* ended) {
    const std::unique_ptr<Admitted> owner(ended);
    const std::scoped_lock returning(mutex_);
    invited_.erase(ended);
    --(all_.held.*kind);
    const auto use = by_address_.find(client);
    --(use->second.held.*kind);
    // The sweep in charge() runs only on calls, so erase an address that has made no call here.
    if (use->second.held.connections + use->second.held.streams == 0 &&
        use->second.allowance_full_at == Time())
      by_address_.erase(use);
  });
}

// Only hashes are compared, so the time that this takes says nothing about any secret.
std::optional<std::string> AdmissionControl::invitation_with(std::string_view secret) const {
  if (invitations_.empty()) return "";
  const auto found = invitations_.find(secrets::hash_of(secret));
  return found == invitations_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace almanac::net
