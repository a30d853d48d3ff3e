#include "server/net/grpc/grpc_servers.hpp"

#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_builder.h>

#include "server/net/grpc/play_service.hpp"

namespace almanac::net {

struct GrpcServers::Impl {
  Impl(engine::Engine& served, const GrpcListeners& listeners)
      : engine(served),
        players(listeners.players, listeners.certificate),
        admin(listeners.admin, listeners.certificate) {}
  ~Impl() { close(); }

  void close() {
    if (std::exchange(closed, true)) return;
    players.stop_accepting();
    admin.stop_accepting();
    engine.set_listener({});
    engine.close_to_commands();
    if (world_service) world_service->close();
    // The admin server goes first, because its callers are waiting for the results of their
    // changes.
    admin.shut_down();
    players.shut_down();
    if (world_service) world_service->stop();
    if (play_service) play_service->stop();
  }

  engine::Engine& engine;

  std::unique_ptr<WorldService> world_service;
  std::unique_ptr<PlayService> play_service;
  std::unique_ptr<grpc::Service> admin_service;
  GrpcServer players;
  GrpcServer admin;
  bool closed = false;
};

GrpcServers::GrpcServers(engine::Engine& engine, const api::Source& source,
                         const GrpcListeners& listeners, api::AdminApi& admin,
                         std::function<void()> on_change, std::function<WatchCounts()> others)
    : impl_(std::make_unique<Impl>(engine, listeners)) {
  Impl& impl = *impl_;
  impl.world_service =
      std::make_unique<WorldService>(source, listeners.limiters, impl.players.builder());
  impl.play_service =
      std::make_unique<PlayService>(engine, listeners.limiters.admission, impl.players.builder());
  impl.players.start({"almanac.v1.WorldService", "almanac.v1.PlayService"});
  impl.world_service->start();
  impl.play_service->start();
  engine.set_listener([&impl, on_change = std::move(on_change)] {
    impl.world_service->wake();
    on_change();
  });

  admin.set_audience(
      [&impl, &admission = listeners.limiters.admission, others = std::move(others)] {
        WatchCounts counts = impl.world_service->counts() + others();
        return api::Audience{counts.watchers, std::move(counts.zones),
                             admission.streams_by_invitation()};
      });
  impl.admin_service = make_admin_service(admin);
  impl.admin.builder().RegisterService(impl.admin_service.get());
  impl.admin.start({"almanac.v1.AdminService"});
}

GrpcServers::~GrpcServers() = default;

void GrpcServers::set_serving(bool is_serving) {
  impl_->players.set_serving(is_serving);
  impl_->admin.set_serving(is_serving);
}

WatchCounts GrpcServers::counts() const { return impl_->world_service->counts(); }
void GrpcServers::close() { impl_->close(); }

}  // namespace almanac::net
