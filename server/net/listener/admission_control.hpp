// Decides who may use a port: checks invitations, and limits connections, streams and call
// rates. It does no I/O, and the caller passes in the time. Any thread may call it.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "shared/refusal/refusal.hpp"
#include "shared/secrets/secrets.hpp"

namespace almanac::net {

struct Quota {
  int connections = 0;
  int streams = 0;
  int calls_per_second = 0;  // includes players' inputs; a burst may be twice this
};

struct Limits {
  Quota per_address{64, 256, 400};  // loopback is exempt
  Quota in_all{20'000, 60'000, 40'000};
};

// The key for per-address limits: an IPv4 address, or an IPv6 /64 network.
class ClientAddress {
 public:
  // Takes an IP address or a gRPC peer string. All peers that cannot be parsed count as one remote
  // address.
  explicit ClientAddress(std::string_view peer);

  bool is_loopback() const { return is_loopback_; }
  auto operator<=>(const ClientAddress&) const = default;

 private:
  std::string bytes_;
  bool is_loopback_ = false;
};

struct Admitted {
  std::string invitation;  // its name, if the stream came with a named one
  std::atomic<bool> is_revoked = false;
  std::function<void()> on_revoked;
};

// Counts as one connection or stream until its last copy is destroyed. It must not outlive its
// AdmissionControl.
using Permit = std::shared_ptr<const Admitted>;

// What a stream is closed with when its invitation is revoked.
inline Refusal invitation_revoked() {
  return {Reason::kUnauthenticated, "an operator has revoked your invitation"};
}

inline Refusal server_is_stopping() { return {Reason::kShuttingDown, "the server is stopping"}; }

class AdmissionControl {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit AdmissionControl(Limits limits) : limits_(limits) {}

  // Lets in only clients that have the shared join secret or a named invitation; with an empty
  // secret, anyone. A stream that is open stays open, unless it came with a named invitation that
  // is now gone.
  void set_invitations(std::string_view secret, const secrets::NamedHashes& named = {});

  Result<Permit> admit_connection(const ClientAddress& client);
  // `on_revoked` runs at most once, on any thread, and only while the permit lives. A lock is held,
  // so it must be quick, and must not call this object or release the permit.
  Result<Permit> admit_stream(
      const ClientAddress& client, std::string_view secret, Time now,
      std::function<void()> on_revoked = [] {});
  Result<void> admit_call(const ClientAddress& client, std::string_view secret, Time now);

  // Rate-limits what needs no secret: a message on a stream that was admitted, or a page's file.
  Result<void> admit_input(const ClientAddress& client, Time now);

  // Charges the client for a call's CPU time, so that an expensive call counts as many calls.
  void charge_for_work(const ClientAddress& client, std::chrono::nanoseconds work, Time now);

  Quota in_use() const;
  std::map<std::string, int> streams_by_invitation() const;

 private:
  struct Use {
    Quota held;
    Time allowance_full_at;  // when the rate limit's bucket is full again; each call delays it
  };

  // These require the lock.
  Result<void> charge(const ClientAddress& client, bool is_invited, Time now);
  Result<std::shared_ptr<Admitted>> acquire_permit(const ClientAddress& client, int Quota::*kind,
                                                   std::string_view noun);
  std::optional<std::string> invitation_with(std::string_view secret) const;

  const Limits limits_;
  mutable std::mutex mutex_;
  std::map<std::string, std::string> invitations_;  // names by hash; the shared one's is empty
  std::map<Admitted*, std::string> invited_;        // streams with a named invitation, and its hash
  Use all_;
  std::map<ClientAddress, Use> by_address_;
  std::size_t sweep_at_ = 0;
};

}  // namespace almanac::net
