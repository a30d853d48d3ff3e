#include "server/net/http/metrics_server.hpp"

namespace almanac::net {

MetricsServer::MetricsServer(std::optional<Listener>& listener, std::function<std::string()> page) {
  if (!listener) return;
  const auto handle = [page = std::move(page)](http::Connection& connection,
                                               const http::Request& request) {
    const bool is_found = request.is_get_or_head() && request.path == "/metrics";
    connection.respond(http::response_of("text/plain; version=0.0.4",
                                         is_found ? page() : "The metrics are at /metrics\n",
                                         is_found ? 200 : 404));
  };
  server_.emplace(*listener, http::ServerOptions{.handle = handle, .keeps_alive = false}).start();
}

}  // namespace almanac::net
