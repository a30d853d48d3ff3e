#include "server/net/gateway/http_servers.hpp"

#include "server/net/gateway/admin_routes.hpp"
#include "server/net/gateway/play_route.hpp"
#include "server/net/gateway/world_routes.hpp"

namespace almanac::net {

struct HttpServers::Impl {
  const api::Source& source;
  AdmissionControl& admission;
  std::optional<gateway::Gateway> players;
  std::optional<gateway::WorldRoutes> world;
  std::optional<gateway::Gateway> admin;
};

HttpServers::HttpServers(const api::Source& source, const HttpListeners& listeners)
    : impl_(std::make_unique<Impl>(source, listeners.admission)) {
  using gateway::Side;
  if (listeners.players) {
    auto& port = impl_->players.emplace(Side::kPlayers, *listeners.players, listeners.certificate,
                                        &listeners.admission);
    impl_->world.emplace(source, listeners.admission, port.server());
  }
  if (listeners.admin)
    impl_->admin.emplace(Side::kAdmin, *listeners.admin, listeners.certificate, nullptr);
}

HttpServers::~HttpServers() { close(); }

void HttpServers::start(engine::Engine* engine, api::AdminApi* admin) {
  auto& [source, admission, players, world, admin_port] = *impl_;
  if (players && world) {
    auto routes = world->routes();
    if (engine != nullptr)
      routes.push_back(gateway::play_route(*engine, admission, players->server()));
    players->start(std::move(routes));
  }
  if (admin_port && admin != nullptr)
    admin_port->start(gateway::admin_routes(*admin, source, *admin_port));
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
  if (auto& port = impl_->players) port->close();
}

}  // namespace almanac::net
