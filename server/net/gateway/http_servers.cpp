#include "server/net/gateway/http_servers.hpp"

#include "server/net/gateway/admin_routes.hpp"
#include "server/net/gateway/gateway.hpp"
#include "server/net/gateway/play_route.hpp"
#include "server/net/gateway/world_routes.hpp"

namespace almanac::net {
namespace {

class HttpServers final : public Transport {
 public:
  HttpServers(const api::Source& source, const Ports& ports,
              const std::vector<std::string>& play_origins, host::GameHost* game,
              api::AdminApi* admin)
      : source_(source), limiters_(ports.limiters), game_(game), admin_api_(admin) {
    if (ports.players) {
      players_.emplace(*ports.players, ports.certificate, limiters_, play_origins);
      world_.emplace(source, limiters_, players_->server());
    }
    if (ports.admin) admin_.emplace(*ports.admin, ports.certificate, std::nullopt);
  }
  ~HttpServers() override { close(); }

  void start() override {
    if (players_) {
      auto routes = world_->routes();
      if (game_ != nullptr)
        routes.push_back(gateway::play_route(*game_, limiters_.admission, players_->server()));
      players_->start(std::move(routes));
    }
    if (admin_ && admin_api_ != nullptr)
      admin_->start(
          gateway::admin_routes(*admin_api_, source_, admin_->server(), admin_workers_.emplace()));
  }

  void wake() override {
    if (world_) world_->wake();
  }

  void set_serving(bool is_serving) override {
    if (players_) players_->set_serving(is_serving);
    if (admin_) admin_->set_serving(is_serving);
  }

  WatchCounts counts() const override { return world_ ? world_->counts() : WatchCounts(); }

  // The admin port goes first, because its callers are waiting for the results of their changes.
  void close() override {
    if (admin_) admin_->close();
    if (admin_workers_) admin_workers_->close();
    limiters_.calls.close();
    if (players_) players_->close();
  }

 private:
  const api::Source& source_;
  const Limiters limiters_;
  host::GameHost* const game_;
  api::AdminApi* const admin_api_;
  std::optional<gateway::Gateway> players_;
  std::optional<gateway::WorldRoutes> world_;
  std::optional<gateway::Gateway> admin_;
  std::optional<gateway::AdminWorkers> admin_workers_;
};

}  // namespace

std::unique_ptr<Transport> make_http_servers(const api::Source& source, const Ports& ports,
                                             const std::vector<std::string>& play_origins,
                                             host::GameHost* game, api::AdminApi* admin) {
  return std::make_unique<HttpServers>(source, ports, play_origins, game, admin);
}

}  // namespace almanac::net
