// Who may use a port, and how much of it. It does no I/O and is handed its time. Any thread may
// call it.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "shared/refusal/refusal.hpp"

namespace almanac::watch {

struct Allowance {
  int connections = 0;
  int streams = 0;
  int calls_per_second = 0;  // a player's inputs too; twice as many may come at once
};

struct Limits {
  Allowance per_address{64, 256, 400};  // loopback is exempt
  Allowance in_all{20'000, 60'000, 40'000};
};

// Whose limits a client counts against: an IPv4 address, or an IPv6 network of 64 bits.
class Origin {
 public:
  // An address, or gRPC's name for a peer. What cannot be read counts as one stranger.
  explicit Origin(std::string_view peer);

  bool is_loopback() const { return is_loopback_; }
  auto operator<=>(const Origin&) const = default;

 private:
  std::string bytes_;
  bool is_loopback_ = false;
};

// Holds a place until its last copy goes, which must be before its gate does.
using Ticket = std::shared_ptr<void>;

class Gate {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit Gate(Limits limits) : limits_(limits) {}

  // Empty lets anyone in. Streams that are open stay open.
  void set_secret(std::string_view secret);

  Result<Ticket> admit_connection(const Origin& origin);
  Result<Ticket> admit_stream(const Origin& origin, std::string_view secret, Time now);
  Result<void> admit_call(const Origin& origin, std::string_view secret, Time now);

  // On a stream that has been admitted.
  Result<void> admit_input(const Origin& origin, Time now);

  // A call that took long to answer counts as many.
  void charge_for_work(const Origin& origin, std::chrono::nanoseconds work, Time now);

  Allowance in_use() const;

 private:
  struct Use {
    Allowance held;
    Time calm_at;  // moves on with each call
  };

  Result<void> charge(const Origin& origin, bool is_invited, Time now);
  Result<Ticket> hold(const Origin& origin, int Allowance::*kind, std::string_view noun);
  bool is_secret(std::string_view given) const;

  const Limits limits_;
  mutable std::mutex mutex_;
  std::string secret_digest_;
  Use all_;
  std::map<Origin, Use> by_origin_;
  std::size_t sweep_at_ = 0;
};

}  // namespace almanac::watch
