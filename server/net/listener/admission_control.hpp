// Decides who may use a port: checks the join secret, and limits connections, streams and call
// rates. It does no I/O, and the caller passes in the time. Any thread may call it.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "shared/refusal/refusal.hpp"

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

// Counts as one connection or stream until its last copy is destroyed. It must not outlive its
// AdmissionControl.
using Permit = std::shared_ptr<void>;

class AdmissionControl {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit AdmissionControl(Limits limits) : limits_(limits) {}

  // Sets the join secret; an empty secret lets anyone in. Streams that are already open stay open.
  void set_secret(std::string_view secret);

  Result<Permit> admit_connection(const ClientAddress& client);
  Result<Permit> admit_stream(const ClientAddress& client, std::string_view secret, Time now);
  Result<void> admit_call(const ClientAddress& client, std::string_view secret, Time now);

  // Rate-limits a player's input. The secret was checked when the stream was admitted.
  Result<void> admit_input(const ClientAddress& client, Time now);

  // Charges the client for a call's CPU time, so that an expensive call counts as many calls.
  void charge_for_work(const ClientAddress& client, std::chrono::nanoseconds work, Time now);

  Quota in_use() const;

 private:
  struct Use {
    Quota held;
    Time allowance_full_at;  // when the rate limit's bucket is full again; each call delays it
  };

  Result<void> charge(const ClientAddress& client, bool is_invited, Time now);
  Result<Permit> acquire_permit(const ClientAddress& client, int Quota::*kind,
                                std::string_view noun);
  bool matches_secret(std::string_view given) const;

  const Limits limits_;
  mutable std::mutex mutex_;
  std::string secret_digest_;
  Use all_;
  std::map<ClientAddress, Use> by_address_;
  std::size_t sweep_at_ = 0;
};

}  // namespace almanac::net
