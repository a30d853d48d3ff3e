// Who a client is, for its limits and its turn.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/usage/fair_queue.hpp"

namespace almanac::net {

// Two compare equal if they are the same IPv4 address, or in the same IPv6 /64 network.
class ClientAddress {
 public:
  // Takes an IP address or a gRPC peer string. All peers that cannot be parsed count as one remote
  // address.
  explicit ClientAddress(std::string_view peer, int port = 0);

  bool is_known() const { return !bytes_.empty(); }
  bool is_loopback() const { return is_loopback_; }
  bool is_exactly(const ClientAddress& other) const { return bytes_ == other.bytes_; }

  // On loopback, where many programs share an address, each connection is a flow of its own.
  usage::Flow flow() const;

  auto operator<=>(const ClientAddress& other) const { return network() <=> other.network(); }
  bool operator==(const ClientAddress& other) const { return network() == other.network(); }

 private:
  std::string_view network() const { return std::string_view(bytes_).substr(0, 8); }

  std::string bytes_;
  int port_ = 0;
  bool is_loopback_ = false;
};

// From the value of the header `authorization: Bearer TOKEN`; empty if it has no token.
std::string_view bearer_in(std::string_view authorization);

}  // namespace almanac::net
