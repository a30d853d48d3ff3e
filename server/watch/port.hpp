// One gRPC server behind its door, with health, and with TLS if it is given a certificate.
#pragma once

#include <vector>

#include "server/watch/door.hpp"

namespace grpc {
class ServerBuilder;
}

namespace almanac::watch {

// Both are PEM.
struct Certificate {
  std::string chain;
  std::string key;
};

// In order: construct, register services with builder(), start(), close_door(), shut_down().
class Port {
 public:
  Port(Door& door, const std::optional<Certificate>& certificate);
  ~Port();

  grpc::ServerBuilder& builder();

  // Throws if it cannot. The names are for health.
  void start(std::vector<std::string> services);
  void set_serving(bool is_serving);

  // Health turns NOT_SERVING for good, and no one else gets in.
  void close_door();
  void shut_down();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace almanac::watch
