// Decides who may use a port: checks invitations, and limits connections, streams and call
// rates. It does no I/O, and the caller passes in the time. Any thread may call it.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "server/net/listener/client_address.hpp"
#include "shared/base/refusal/refusal.hpp"
#include "shared/base/secrets/secrets.hpp"

namespace almanac::net {

struct Quota {
  int connections = 0;
  int streams = 0;
  int calls_per_second = 0;  // includes players' inputs; a burst may be twice this
};

struct Limits {
  // Loopback is exempt. A browser takes nine connections, and a whole class may share an address.
  Quota per_address{512, 256, 400};
  Quota in_all{20'000, 60'000, 40'000};
  int new_names_per_hour = 8;  // for one named invitation, or else one address
  std::vector<ClientAddress> trusted_proxies;
};

struct Admitted {
  std::string invitation;   // its name, if the stream came with a named one
  std::string secret_hash;  // empty in a world that is open to all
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

  explicit AdmissionControl(Limits limits) : limits_(std::move(limits)) {}

  // Lets in only clients that have the shared join secret or a named invitation; with an empty
  // secret, anyone. Streams that came with a secret that is now gone are revoked.
  void set_invitations(std::string_view secret, const secrets::NamedHashes& named = {});

  bool needs_invitation() const;

  // Spares a stream on the shared invitation from its renewals.
  void keep_through_renewals(const Permit& permit);

  // The client that a trusted proxy speaks for, by its X-Forwarded-For; or else the peer itself.
  ClientAddress client_behind(const ClientAddress& peer, std::string_view forwarded_for) const;

  Result<Permit> admit_connection(const ClientAddress& client);

  // Counts a proxy's connection against the client whose request it is carrying.
  Result<Permit> admit_forwarded(const ClientAddress& client);

  // `on_revoked` runs at most once, on any thread, and only while the permit lives. A lock is held,
  // so it must be quick, and must not call this object or release the permit.
  Result<Permit> admit_stream(
      const ClientAddress& client, std::string_view secret, Time now,
      std::function<void()> on_revoked = [] {});

  // For a call that waits, which counts as a stream. The function holds the permit, and refuses
  // once its invitation is revoked.
  Result<std::function<Result<void>()>> admit_wait(const ClientAddress& client,
                                                   std::string_view secret, Time now) {
    return admit_stream(client, secret, now).map([](const Permit& permit) {
      return std::function([permit]() -> Result<void> {
        if (permit->is_revoked) return tl::unexpected(invitation_revoked());
        return {};
      });
    });
  }
  Result<void> admit_call(const ClientAddress& client, std::string_view secret, Time now);

  // Counts a request that is longer than most calls allow against the memory for those, while it
  // arrives and waits. A shorter one gets a null permit.
  Result<Permit> admit_request_bytes(const ClientAddress& client, std::size_t bytes);

  // Rate-limits what needs no secret: a message on a stream that was admitted, or a page's file.
  Result<void> admit_input(const ClientAddress& client, Time now);
  Result<void> admit_file(const ClientAddress& client, Time now);

  Result<void> admit_new_name(const ClientAddress& client, const std::string& invitation_id,
                              Time now);

  // An address has a share of the processor. Once it has used that, it is refused for a while.
  Result<void> check_work(const ClientAddress& client, Time now);
  void charge_for_work(const ClientAddress& client, std::chrono::nanoseconds work, Time now);

  Quota in_use() const;
  std::map<std::string, int> streams_by_invitation() const;

 private:
  struct Use {
    Quota held;
    std::size_t request_bytes = 0;
    Time allowance_full_at;  // when the rate limit's bucket is full again; each call delays it
    Time work_repaid_at;     // the same for its share of the processor
    Time names_full_at;      // and for its new names

    bool is_idle(Time now) const {
      return held.connections + held.streams == 0 && request_bytes == 0 &&
             std::max({allowance_full_at, work_repaid_at, names_full_at}) <= now;
    }
  };

  bool is_trusted(const ClientAddress& peer) const;

  // These require the lock.
  Result<void> charge(const ClientAddress& client, bool is_invited, Time now, int parts = 1);
  Result<void> check_work_of(const Use& use, Time now) const;
  Result<std::shared_ptr<Admitted>> acquire_permit(const ClientAddress& client, int Quota::*kind,
                                                   std::string_view noun, int in_all = 1);
  bool is_invited(const std::string& secret_hash) const;

  const Limits limits_;
  mutable std::mutex mutex_;
  std::map<std::string, std::string> invitations_;  // names by hash; the shared one's is empty
  std::set<Admitted*> invited_;                     // the streams that end with their secret
  std::map<std::string, Time> names_full_at_;       // by the id of a named invitation
  Use all_;
  std::map<ClientAddress, Use> by_address_;
  std::size_t sweep_at_ = 0;
};

}  // namespace almanac::net
