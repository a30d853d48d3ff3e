#include "server/net/grpc/grpc_servers.hpp"

#include <grpcpp/server_builder.h>

#include "server/net/grpc/admin_service.hpp"
#include "server/net/grpc/grpc_server.hpp"
#include "server/net/grpc/play_service.hpp"
#include "server/net/grpc/world_service.hpp"

namespace almanac::net {
namespace {

class GrpcServers final : public Transport {
 public:
  GrpcServers(const api::Source& source, const Ports& ports, host::GameHost* game,
              api::AdminApi* admin)
      : players_(*ports.players, ports.certificate) {
    world_service_.emplace(source, ports.limiters, players_.builder());
    if (game != nullptr) play_service_.emplace(*game, ports.limiters.admission, players_.builder());
    if (admin == nullptr || !ports.admin) return;
    admin_service_.emplace(*admin);
    // gRPC parses this service's requests itself, so nothing would inflate them.
    admin_.emplace(*ports.admin, ports.certificate)
        .builder()
        .SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false)
        .RegisterService(&*admin_service_);
  }
  ~GrpcServers() override { close(); }

  void start() override {
    std::vector<std::string> services{"almanac.v1.WorldService"};
    if (play_service_) services.emplace_back("almanac.v1.PlayService");
    players_.start(std::move(services));
    is_open_ = true;
    world_service_->start();
    if (play_service_) play_service_->start();
    if (admin_) admin_->start({"almanac.v1.AdminService"});
  }

  void wake() override { world_service_->wake(); }
  WatchCounts counts() const override { return world_service_->counts(); }

  void set_serving(bool is_serving) override {
    players_.set_serving(is_serving);
    if (admin_) admin_->set_serving(is_serving);
  }

  void stop_accepting() override {
    players_.stop_accepting();
    if (admin_) admin_->stop_accepting();
  }

  void close() override {
    if (!std::exchange(is_open_, false)) return;
    stop_accepting();
    world_service_->close();
    // The admin server goes first, because its callers are waiting for the results of their
    // changes.
    if (admin_) admin_->shut_down();
    players_.shut_down();
    world_service_->stop();
    if (play_service_) play_service_->stop();
  }

 private:
  // The services must outlive their servers.
  std::optional<WorldService> world_service_;
  std::optional<PlayService> play_service_;
  std::optional<AdminService> admin_service_;
  GrpcServer players_;
  std::optional<GrpcServer> admin_;
  bool is_open_ = false;
};

}  // namespace

std::unique_ptr<Transport> make_grpc_servers(const api::Source& source, const Ports& ports,
                                             host::GameHost* game, api::AdminApi* admin) {
  return std::make_unique<GrpcServers>(source, ports, game, admin);
}

}  // namespace almanac::net
