// A gRPC server that gets its connections from a Listener. It serves health checks, and uses TLS if
// it is given a certificate.
#pragma once

#include <vector>

#include "server/net/listener/certificate.hpp"
#include "server/net/listener/listener.hpp"

namespace grpc {
class ServerBuilder;
}

namespace almanac::net {

// Call in order: construct, register services with builder(), start(), stop_accepting(),
// shut_down().
class GrpcServer {
 public:
  GrpcServer(Listener& listener, const CurrentCertificate* certificate);
  ~GrpcServer();

  grpc::ServerBuilder& builder();

  // Throws if the server cannot start. `services` are the names that the health check reports on.
  void start(std::vector<std::string> services);
  void set_serving(bool is_serving);

  // Sets health to NOT_SERVING permanently, and closes the listener.
  void stop_accepting();
  void shut_down();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net
