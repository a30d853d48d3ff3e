#include "server/net/gateway/http_servers.hpp"

#include "server/net/gateway/admin_routes.hpp"
#include "server/net/gateway/gateway.hpp"
#include "server/net/gateway/play_route.hpp"
#include "server/net/gateway/world_routes.hpp"

namespace almanac::net {

struct HttpServers::Impl {
  const api::Source& source;
  Limiters limiters;
  host::GameHost* game;
  api::AdminApi* admin_api;
  std::optional<gateway::Gateway> players;
  std::optional<gateway::WorldRoutes> world;
  std::optional<gateway::Gateway> admin;
  std::optional<gateway::AdminWorkers> admin_workers;
};

HttpServers::HttpServers(const api::Source& source, const HttpListeners& listeners,
                         host::GameHost* game, api::AdminApi* admin)
    : impl_(std::make_unique<Impl>(source, listeners.limiters, game, admin)) {
  if (listeners.players) {
    auto& port = impl_->players.emplace(*listeners.players, listeners.certificate,
                                        listeners.limiters, listeners.play_origins);
    impl_->world.emplace(source, listeners.limiters, port.server());
  }
  if (listeners.admin) impl_->admin.emplace(*listeners.admin, listeners.certificate, std::nullopt);
}

HttpServers::~HttpServers() { close(); }

void HttpServers::start() {
  auto& [source, limiters, game, admin, players, world, admin_port, admin_workers] = *impl_;
  if (players && world) {
    auto routes = world->routes();
    if (game != nullptr)
      routes.push_back(gateway::play_route(*game, limiters.admission, players->server()));
    players->start(std::move(routes));
  }
  if (admin_port && admin != nullptr)
    admin_port->start(
        gateway::admin_routes(*admin, source, admin_port->server(), admin_workers.emplace()));
}

void HttpServers::wake() {
  if (auto& world = impl_->world) world->wake();
}

void HttpServers::set_serving(bool is_serving) {
  if (auto& port = impl_->players) port->set_serving(is_serving);
  if (auto& port = impl_->admin) port->set_serving(is_serving);
}

WatchCounts HttpServers::counts() const {
  const auto& world = impl_->world;
  return world ? world->counts() : WatchCounts();
}

// The admin port goes first, because its callers are waiting for the results of their changes.
void HttpServers::close() {
  if (auto& port = impl_->admin) port->close();
  if (auto& workers = impl_->admin_workers) workers->close();
  impl_->limiters.calls.close();
  if (auto& port = impl_->players) port->close();
}

}  // namespace almanac::net
