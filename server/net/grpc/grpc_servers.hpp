// The two gRPC servers, for players and for operators. The players' port is always on.
#pragma once

#include "server/net/fanout/transport.hpp"
#include "server/net/listener/ports.hpp"

namespace almanac::host {
class GameHost;
}
namespace almanac::api {
class AdminApi;
}

namespace almanac::net {

// A relay has no game and no admin API.
std::unique_ptr<Transport> make_grpc_servers(const api::Source& source, const Ports& ports,
                                             host::GameHost* game = nullptr,
                                             api::AdminApi* admin = nullptr);

}  // namespace almanac::net
