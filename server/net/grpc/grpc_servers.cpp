#include "server/net/grpc/grpc_servers.hpp"

#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_builder.h>

#include "server/net/grpc/play_service.hpp"
#include "server/net/grpc/world_service.hpp"

namespace almanac::net {

struct GrpcServers::Impl {
  explicit Impl(const GrpcListeners& listeners)
      : players(listeners.players, listeners.certificate) {}

  // The services must outlive their servers.
  std::optional<WorldService> world_service;
  std::optional<PlayService> play_service;
  std::unique_ptr<grpc::Service> admin_service;
  GrpcServer players;
  std::optional<GrpcServer> admin;
  bool is_open = false;
};

GrpcServers::GrpcServers(const api::Source& source, const GrpcListeners& listeners,
                         host::GameHost* game, api::AdminApi* admin)
    : impl_(std::make_unique<Impl>(listeners)) {
  Impl& impl = *impl_;
  impl.world_service.emplace(source, listeners.limiters, impl.players.builder());
  if (game != nullptr)
    impl.play_service.emplace(*game, listeners.limiters.admission, impl.players.builder());
  if (admin == nullptr || !listeners.admin) return;
  impl.admin_service = make_admin_service(*admin);
  impl.admin.emplace(*listeners.admin, listeners.certificate)
      .builder()
      .RegisterService(impl.admin_service.get());
}

GrpcServers::~GrpcServers() { close(); }

void GrpcServers::start() {
  Impl& impl = *impl_;
  std::vector<std::string> services{"almanac.v1.WorldService"};
  if (impl.play_service) services.emplace_back("almanac.v1.PlayService");
  impl.players.start(std::move(services));
  impl.is_open = true;
  impl.world_service->start();
  if (impl.play_service) impl.play_service->start();
  if (impl.admin) impl.admin->start({"almanac.v1.AdminService"});
}

void GrpcServers::wake() { impl_->world_service->wake(); }

void GrpcServers::set_serving(bool is_serving) {
  impl_->players.set_serving(is_serving);
  if (impl_->admin) impl_->admin->set_serving(is_serving);
}

WatchCounts GrpcServers::counts() const { return impl_->world_service->counts(); }

void GrpcServers::stop_accepting() {
  impl_->players.stop_accepting();
  if (impl_->admin) impl_->admin->stop_accepting();
}

void GrpcServers::close() {
  Impl& impl = *impl_;
  if (!std::exchange(impl.is_open, false)) return;
  stop_accepting();
  impl.world_service->close();
  // The admin server goes first, because its callers are waiting for the results of their changes.
  if (impl.admin) impl.admin->shut_down();
  impl.players.shut_down();
  impl.world_service->stop();
  if (impl.play_service) impl.play_service->stop();
}

}  // namespace almanac::net
