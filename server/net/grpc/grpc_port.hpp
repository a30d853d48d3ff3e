// The players' gRPC port, which serves WorldService.
#pragma once

#include "server/net/fanout/transport.hpp"
#include "server/net/listener/call_scheduler.hpp"
#include "server/net/listener/certificate.hpp"
#include "server/net/listener/listener.hpp"

namespace grpc {
class ServerBuilder;
}

namespace almanac::net {

// Another service on that port. In order: construct, start(), shut the server down, stop().
class GrpcService {
 public:
  virtual ~GrpcService() = default;

  virtual std::string full_name() const = 0;
  virtual void start() = 0;
  virtual void stop() = 0;
};

using AddService = std::function<std::unique_ptr<GrpcService>(grpc::ServerBuilder&)>;

std::unique_ptr<Transport> make_grpc_port(const api::WorldSource& source, Listener& listener,
                                          const CurrentCertificate* certificate, Limiters limiters,
                                          const AddService& add_service = {});

}  // namespace almanac::net
