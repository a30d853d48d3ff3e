// The two gRPC servers, for players and for operators.
#pragma once

#include <memory>

#include "server/net/grpc/admin_service.hpp"
#include "server/net/grpc/grpc_server.hpp"
#include "server/net/grpc/world_service.hpp"

namespace almanac::net {

// The listeners are bound before the world is opened, so a port in use fails startup with the world
// untouched.
struct GrpcListeners {
  Limiters limiters;  // for the players' listener
  Listener& players;
  Listener& admin;
  const CurrentCertificate* certificate = nullptr;
};

class GrpcServers {
 public:
  // Throws if it cannot serve. `on_change` is called whenever the streams are woken. `others`
  // counts the streams of other transports, for the admin calls.
  GrpcServers(engine::Engine& engine, const api::Source& source, const GrpcListeners& listeners,
              api::AdminApi& admin, std::function<void()> on_change,
              std::function<WatchCounts()> others);
  ~GrpcServers();

  // Sets the status that both servers' health checks report.
  void set_serving(bool is_serving);

  WatchCounts counts() const;

  // Ends every call. The engine must still be running. This can block indefinitely.
  void close();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net
