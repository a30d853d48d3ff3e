// The two gRPC servers, for players and for operators, each with health and reflection.
#pragma once

#include <memory>

#include "server/rpc/admin_service.hpp"
#include "shared/wire/data_folder.hpp"

namespace almanac::rpc {

class Ports {
 public:
  // Throws if it cannot listen. Port 0 picks a free one.
  Ports(engine::Engine& engine, const wire::HostAndPort& players, const wire::HostAndPort& admin,
        AdminOptions options);
  ~Ports();

  const wire::HostAndPort& players() const;
  const wire::HostAndPort& admin() const;

  // Ends every call while the world still answers. gRPC can wait without limit for a peer that has
  // stopped reading, so a caller with a deadline runs this on another thread.
  void close();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace almanac::rpc
