// The players' HTTP port, which serves WorldService and the sky page.
#pragma once

#include <filesystem>

#include "server/net/fanout/transport.hpp"
#include "server/net/gateway/route.hpp"
#include "server/net/http/server.hpp"
#include "server/net/listener/call_scheduler.hpp"

namespace almanac::net {

// What a server's port has and a relay's lacks.
struct PlayOverHttp {
  std::function<gateway::Route(http::Server&)> route;
  std::vector<std::string> origins;   // whose pages may play with no invitation
  std::filesystem::path game_folder;  // of the browser game
};

// The world's thread must stop before the result is destroyed.
std::unique_ptr<Transport> make_http_port(const api::WorldSource& source, Listener& listener,
                                          const CurrentCertificate* certificate, Limiters limiters,
                                          PlayOverHttp play = {});

}  // namespace almanac::net
