// The players' HTTP port, which serves WorldService and the sky page.
#pragma once

#include "server/net/fanout/transport.hpp"
#include "server/net/gateway/route.hpp"
#include "server/net/http/server.hpp"
#include "server/net/listener/call_scheduler.hpp"

namespace almanac::net {

// Makes one more route for that port.
using AddRoute = std::function<gateway::Route(http::Server&)>;

// Pages from `play_origins` may play with no invitation. The world's thread must stop before the
// result is destroyed.
std::unique_ptr<Transport> make_http_port(const api::WorldSource& source, Listener& listener,
                                          const CurrentCertificate* certificate, Limiters limiters,
                                          std::vector<std::string> play_origins = {},
                                          AddRoute add_route = {});

}  // namespace almanac::net
