#include "server/rpc/ports.hpp"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "server/rpc/play_service.hpp"
#include "server/rpc/world_source.hpp"
#include "server/watch/world_service.hpp"
#include "shared/wire/channel.hpp"

namespace almanac::rpc {
namespace {

constexpr std::chrono::milliseconds kGrace{500};

std::unique_ptr<grpc::Server> listen(grpc::ServerBuilder& builder, wire::HostAndPort& address,
                                     std::initializer_list<const char*> services) {
  int port = 0;
  wire::configure(builder);
  builder.AddListeningPort(address.text(), grpc::InsecureServerCredentials(), &port);
  auto server = builder.BuildAndStart();
  if (!server || port == 0) throw std::runtime_error("cannot listen on " + address.text());
  address.port = static_cast<std::uint16_t>(port);
  for (const char* service : services)
    server->GetHealthCheckService()->SetServingStatus(service, true);
  return server;
}

}  // namespace

struct Ports::Parts {
  Parts(engine::Engine& served, wire::HostAndPort for_players, wire::HostAndPort for_admin)
      : engine(served),
        source(served),
        players(std::move(for_players)),
        admin(std::move(for_admin)) {}
  ~Parts() { close(); }

  void close() {
    if (std::exchange(closed, true)) return;
    const auto servers = {player_server.get(), admin_server.get()};
    for (grpc::Server* server : servers) {
      if (server != nullptr) server->GetHealthCheckService()->Shutdown();
    }
    engine.set_listener({});
    engine.close_to_commands();
    if (world_service) world_service->close_streams();
    // Operators first: their calls are waiting to hear what became of a change.
    for (grpc::Server* server : {admin_server.get(), player_server.get()}) {
      if (server != nullptr) server->Shutdown(std::chrono::system_clock::now() + kGrace);
    }
    if (world_service) world_service->stop();
  }

  engine::Engine& engine;
  WorldSource source;
  wire::HostAndPort players;
  wire::HostAndPort admin;
  std::unique_ptr<watch::WorldService> world_service;
  std::unique_ptr<grpc::Service> play_service;
  std::unique_ptr<grpc::Service> admin_service;
  std::unique_ptr<grpc::Server> player_server;
  std::unique_ptr<grpc::Server> admin_server;
  bool closed = false;
};

Ports::Ports(engine::Engine& engine, const wire::HostAndPort& players,
             const wire::HostAndPort& admin, AdminOptions options)
    : parts_(std::make_unique<Parts>(engine, players, admin)) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  Parts& parts = *parts_;

  grpc::ServerBuilder for_players;
  parts.world_service = std::make_unique<watch::WorldService>(parts.source, for_players);
  parts.play_service = make_play_service(engine);
  for_players.RegisterService(parts.play_service.get());
  parts.player_server =
      listen(for_players, parts.players, {"almanac.v1.WorldService", "almanac.v1.PlayService"});
  parts.world_service->start();
  engine.set_listener([&parts] { parts.world_service->wake(); });

  grpc::ServerBuilder for_admin;
  parts.admin_service = make_admin_service(engine, std::move(options),
                                           [&parts] { return parts.world_service->watchers(); });
  for_admin.RegisterService(parts.admin_service.get());
  parts.admin_server = listen(for_admin, parts.admin, {"almanac.v1.AdminService"});
}

Ports::~Ports() = default;

const wire::HostAndPort& Ports::players() const { return parts_->players; }
const wire::HostAndPort& Ports::admin() const { return parts_->admin; }
void Ports::close() { parts_->close(); }

}  // namespace almanac::rpc
