// The two gRPC servers, for players and for operators.
#pragma once

#include <memory>
#include <optional>

#include "server/net/fanout/transport.hpp"
#include "server/net/grpc/grpc_server.hpp"
#include "server/net/listener/call_scheduler.hpp"
#include "server/net/listener/reply_budget.hpp"

namespace almanac::api {
class AdminApi;
}
namespace almanac::host {
class GameHost;
}

namespace almanac::net {

// The listeners are bound before the world is opened, so a port in use fails startup with the world
// untouched.
struct GrpcListeners {
  Limiters limiters;  // for the players' listener
  Listener& players;
  std::optional<Listener>& admin;
  const CurrentCertificate* certificate = nullptr;
};

class GrpcServers final : public Transport {
 public:
  // A relay has no game and no admin API.
  GrpcServers(const api::Source& source, const GrpcListeners& listeners,
              host::GameHost* game = nullptr, api::AdminApi* admin = nullptr);
  ~GrpcServers() override;

  void start() override;
  void wake() override;
  void set_serving(bool is_serving) override;
  WatchCounts counts() const override;
  void stop_accepting() override;
  void close() override;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net
