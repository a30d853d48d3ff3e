// PlayService over gRPC. One dedicated thread reads every player's inputs and encodes and writes
// their updates through a completion queue, so the world's thread never touches a socket.
#pragma once

#include <memory>

#include "server/host/game_host.hpp"
#include "server/net/listener/admission_control.hpp"

namespace grpc {
class ServerBuilder;
}

namespace almanac::net {

// In order: construct, build the server, start(), shut the server down, stop().
class PlayService {
 public:
  PlayService(host::GameHost& game, AdmissionControl& admission, grpc::ServerBuilder& builder);
  ~PlayService();

  void start();

  // Call after the gRPC server has shut down, and before that server is destroyed.
  void stop();

 private:
  class Call;
  class Loop;
  std::shared_ptr<Loop> loop_;
};

}  // namespace almanac::net
