// Which web pages may use a port. A request with no Origin header is not from a page.
#pragma once

#include "server/net/http/message.hpp"

namespace almanac::net::gateway {

bool is_from_another_origin(const http::Request& request);

struct PlayOrigins {
  std::vector<std::string> allowed;  // besides the server's own, as in "https://example.org"
  bool is_local = false;             // whether the port is on loopback, with no TLS

  // For a world that needs no invitation, where any page that a player visits could otherwise join.
  Result<void> check(const http::Request& request) const;
};

}  // namespace almanac::net::gateway
