#include "server/watch/gate.hpp"

#include <arpa/inet.h>

#include <array>

#include "server/watch/secrets.hpp"

namespace almanac::watch {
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

bool spend(Gate::Time& calm_at, int per_second, Gate::Time now) {
  const auto after = std::max(calm_at, now) + std::chrono::nanoseconds(1s) / per_second;
  if (after - now > kBurst) return false;
  calm_at = after;
  return true;
}

}  // namespace

Origin::Origin(std::string_view peer) {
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

void Gate::set_secret(std::string_view secret) {
  const std::scoped_lock lock(mutex_);
  secret_digest_ = secret.empty() ? "" : digest(secret);
}

Result<Ticket> Gate::admit_connection(const Origin& origin) {
  return hold(origin, &Allowance::connections, "connections");
}

Result<Ticket> Gate::admit_stream(const Origin& origin, std::string_view secret, Time now) {
  return admit_call(origin, secret, now).and_then([&] {
    return hold(origin, &Allowance::streams, "streams");
  });
}

Result<void> Gate::admit_call(const Origin& origin, std::string_view secret, Time now) {
  const std::scoped_lock lock(mutex_);
  return charge(origin, is_secret(secret), now);
}

Result<void> Gate::admit_input(const Origin& origin, Time now) {
  const std::scoped_lock lock(mutex_);
  return charge(origin, true, now);
}

void Gate::charge_for_work(const Origin& origin, std::chrono::nanoseconds work, Time now) {
  if (origin.is_loopback() || work < kWorkOfOneCall) return;
  const std::scoped_lock lock(mutex_);
  Time& calm_at = by_origin_[origin].calm_at;
  calm_at = std::max(calm_at, now) + work / kWorkOfOneCall * std::chrono::nanoseconds(1s) /
                                         limits_.per_address.calls_per_second;
}

Allowance Gate::in_use() const {
  const std::scoped_lock lock(mutex_);
  return all_.held;
}

// Strangers and the greedy are turned away before they can spend what everyone shares.
Result<void> Gate::charge(const Origin& origin, bool is_invited, Time now) {
  if (by_origin_.size() >= sweep_at_) {
    std::erase_if(by_origin_, [&](const auto& each) {
      return each.second.held.connections + each.second.held.streams == 0 &&
             each.second.calm_at <= now;
    });
    sweep_at_ = 2 * by_origin_.size() + 100;
  }
  if (const int most = limits_.per_address.calls_per_second;
      !origin.is_loopback() && !spend(by_origin_[origin].calm_at, most, now))
    return refuse(Reason::kTooFast, "too fast: the limit is {} calls a second from one address",
                  most);
  if (!is_invited)
    return refuse(Reason::kUnauthenticated,
                  "this world is by invitation, and yours is missing or out of date; ask its "
                  "operator for one, and give it as --server");
  if (const int most = limits_.in_all.calls_per_second; !spend(all_.calm_at, most, now))
    return refuse(Reason::kTooFast, "the server is busy: its limit is {} calls a second", most);
  return {};
}

Result<Ticket> Gate::hold(const Origin& origin, int Allowance::*kind, std::string_view noun) {
  const std::scoped_lock lock(mutex_);
  if (all_.held.*kind >= limits_.in_all.*kind)
    return refuse(Reason::kTooFast, "the server is full: its limit is {} {}", limits_.in_all.*kind,
                  noun);
  int& own = by_origin_[origin].held.*kind;
  if (!origin.is_loopback() && own >= limits_.per_address.*kind)
    return refuse(Reason::kTooFast, "the limit is {} {} from one address",
                  limits_.per_address.*kind, noun);
  ++own;
  ++(all_.held.*kind);
  return Ticket(this, [origin, kind](Gate* gate) {
    const std::scoped_lock returning(gate->mutex_);
    --(gate->all_.held.*kind);
    const auto use = gate->by_origin_.find(origin);
    --(use->second.held.*kind);
    // One that has made no call would never be swept.
    if (use->second.held.connections + use->second.held.streams == 0 &&
        use->second.calm_at == Time())
      gate->by_origin_.erase(use);
  });
}

bool Gate::is_secret(std::string_view given) const {
  return secret_digest_.empty() || are_equal(digest(given), secret_digest_);
}

}  // namespace almanac::watch
