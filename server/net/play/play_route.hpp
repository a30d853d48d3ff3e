// PlayService over a WebSocket.
#pragma once

#include "server/host/game_host.hpp"
#include "server/net/gateway/route.hpp"
#include "server/net/http/server.hpp"

namespace almanac::net::gateway {

// The server must outlive the world's thread.
Route play_route(host::GameHost& game, AdmissionControl& admission, http::Server& server);

}  // namespace almanac::net::gateway
