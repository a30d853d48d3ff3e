// The two HTTP ports, for players and for operators. Either or both may be off.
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

// Pages from `play_origins` may play with no invitation. A relay has no game and no admin API. The
// world's thread must stop before the result is destroyed.
std::unique_ptr<Transport> make_http_servers(const api::Source& source, const Ports& ports,
                                             const std::vector<std::string>& play_origins,
                                             host::GameHost* game = nullptr,
                                             api::AdminApi* admin = nullptr);

}  // namespace almanac::net
