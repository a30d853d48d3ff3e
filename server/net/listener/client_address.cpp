#include "server/net/listener/client_address.hpp"

#include <arpa/inet.h>

#include <array>
#include <charconv>

#include "shared/base/text/unicode.hpp"

namespace almanac::net {
namespace {

// A peer is "ipv4:1.2.3.4:5", "ipv6:[::1]:5" or "ipv6:%5B::1%5D:5".
bool is_grpc_peer(std::string_view peer) {
  return peer.starts_with("ipv4:") || peer.starts_with("ipv6:");
}

std::string host_of(std::string_view peer) {
  if (is_grpc_peer(peer)) peer = peer.substr(5, peer.rfind(':') - 5);
  for (const std::string_view bracket : {"[", "%5B"}) {
    if (peer.starts_with(bracket)) peer.remove_prefix(bracket.size());
  }
  // Some proxies add the port to an IPv4 address.
  return std::string(
      peer.substr(0, peer.find_first_of(std::ranges::count(peer, ':') == 1 ? ":" : "]%")));
}

}  // namespace

ClientAddress::ClientAddress(std::string_view peer, int port) : port_(port) {
  if (is_grpc_peer(peer)) std::from_chars(peer.begin() + peer.rfind(':') + 1, peer.end(), port_);
  const auto host = host_of(peer);
  std::array<char, sizeof(in6_addr)> raw{};
  in6_addr six{};
  if (inet_pton(AF_INET, host.c_str(), raw.data()) == 1) {
    bytes_.assign(raw.data(), 4);
  } else if (inet_pton(AF_INET6, host.c_str(), &six) == 1) {
    const std::string_view all(reinterpret_cast<const char*>(&six), sizeof six);
    bytes_ = IN6_IS_ADDR_V4MAPPED(&six) ? all.substr(12) : all;
    is_loopback_ = IN6_IS_ADDR_LOOPBACK(&six);
  }
  is_loopback_ |= bytes_.size() == 4 && bytes_[0] == 127;
}

usage::Flow ClientAddress::flow() const {
  return usage::Flow{std::hash<std::string_view>()(network()) +
                     static_cast<std::uint64_t>(is_loopback_ ? port_ : 0)};
}

std::string_view bearer_in(std::string_view authorization) {
  constexpr std::string_view kScheme = "bearer ";
  return text::equal_in_any_case(authorization.substr(0, kScheme.size()), kScheme)
             ? text::trim(authorization.substr(kScheme.size()))
             : std::string_view();
}

}  // namespace almanac::net
