// PlayService over a WebSocket.
#pragma once

#include "server/engine/engine.hpp"
#include "server/net/gateway/route.hpp"
#include "server/net/http/server.hpp"

namespace almanac::net::gateway {

// The server must outlive the world's thread.
Route play_route(engine::Engine& engine, AdmissionControl& admission, http::Server& server);

}  // namespace almanac::net::gateway
