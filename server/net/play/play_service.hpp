// PlayService over gRPC. One dedicated thread reads every player's inputs and encodes and writes
// their updates through a completion queue, so the world's thread never touches a socket.
#pragma once

#include <memory>

#include "server/host/game_host.hpp"
#include "server/net/grpc/grpc_port.hpp"

namespace almanac::net {

class PlayService final : public GrpcService {
 public:
  PlayService(host::GameHost& game, AdmissionControl& admission, grpc::ServerBuilder& builder);
  ~PlayService() override;

  std::string full_name() const override { return "almanac.v1.PlayService"; }
  void start() override;
  void stop() override;

 private:
  class Call;
  class Loop;
  std::shared_ptr<Loop> loop_;
};

}  // namespace almanac::net
