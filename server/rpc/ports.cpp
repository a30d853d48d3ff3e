#include "server/rpc/ports.hpp"

#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_builder.h>

#include "server/rpc/play_service.hpp"

namespace almanac::rpc {

struct Ports::Parts {
  Parts(engine::Engine& served, const Entrances& entrances)
      : engine(served),

        players(entrances.players, entrances.certificate),
        admin(entrances.admin, entrances.certificate) {}
  ~Parts() { close(); }

  void close() {
    if (std::exchange(closed, true)) return;
    players.close_door();
    admin.close_door();
    engine.set_listener({});
    engine.close_to_commands();
    if (world_service) world_service->close_streams();
    // Operators first: their calls are waiting to hear what became of a change.
    admin.shut_down();
    players.shut_down();
    if (world_service) world_service->stop();
  }

  engine::Engine& engine;

  std::unique_ptr<watch::WorldService> world_service;
  std::unique_ptr<grpc::Service> play_service;
  std::unique_ptr<grpc::Service> admin_service;
  watch::Port players;
  watch::Port admin;
  bool closed = false;
};

Ports::Ports(engine::Engine& engine, const watch::Source& source, const Entrances& entrances,
             AdminOptions options, std::function<void()> on_news)
    : parts_(std::make_unique<Parts>(engine, entrances)) {
  Parts& parts = *parts_;
  parts.world_service =
      std::make_unique<watch::WorldService>(source, entrances.gate, parts.players.builder());
  parts.play_service = make_play_service(engine, entrances.gate);
  parts.players.builder().RegisterService(parts.play_service.get());
  parts.players.start({"almanac.v1.WorldService", "almanac.v1.PlayService"});
  parts.world_service->start();
  engine.set_listener([&parts, on_news = std::move(on_news)] {
    parts.world_service->wake();
    on_news();
  });

  parts.admin_service = make_admin_service(engine, std::move(options),
                                           [&parts] { return parts.world_service->watchers(); });
  parts.admin.builder().RegisterService(parts.admin_service.get());
  parts.admin.start({"almanac.v1.AdminService"});
}

Ports::~Ports() = default;

void Ports::set_serving(bool is_serving) {
  parts_->players.set_serving(is_serving);
  parts_->admin.set_serving(is_serving);
}

const watch::WorldService& Ports::world_service() const { return *parts_->world_service; }
void Ports::close() { parts_->close(); }

}  // namespace almanac::rpc
