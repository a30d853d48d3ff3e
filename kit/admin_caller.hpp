// The kit's connection to a server's admin port.
#pragma once

#include <algorithm>

#include "almanac/client.hpp"
#include "kit/translate.hpp"
#include "shared/rpc/call.hpp"
#include "shared/rpc/target.hpp"

namespace almanac::kit {

// Throws if the address or the token is malformed.
inline rpc::Caller admin_caller(const Server& server) {
  const std::string token(text::trim(server.admin_token));
  if (std::ranges::any_of(token, [](char byte) { return byte < ' ' || byte > '~'; }))
    throw Error("bad_argument", "that is not an admin token");
  rpc::route_grpc_log(nullptr);
  // A change may wait behind a long advance. Keepalive pings notice a server that has died.
  return {rpc::connect(value_or_throw(rpc::parse_target(server.admin_address)).text()),
          "AdminService", token, std::chrono::hours(6)};
}

}  // namespace almanac::kit
