// WorldService over gRPC. Unary calls are answered on gRPC's threads. One dedicated thread, the
// streams' thread, writes all streams through completion queues.
#pragma once

#include <memory>

#include "server/net/fanout/subscriptions.hpp"

namespace grpc {
class ServerBuilder;
}

namespace almanac::net {

class AdmissionControl;

// In order: construct, build the server, start(), close_streams(), shut the server down, stop().
// Any thread may call these.
class WorldService {
 public:
  WorldService(const api::Source& source, AdmissionControl& admission,
               grpc::ServerBuilder& builder);
  ~WorldService();

  void start();

  // Call when the source has changed, to wake the streams' thread.
  void wake();

  WatchCounts counts() const;

  // Tells every client that the server is stopping, and cuts off those that do not read.
  void close_streams();

  // Call after the gRPC server has shut down, and before that server is destroyed.
  void stop();

 private:
  class Calls;
  class Streams;
  std::unique_ptr<Calls> calls_;
  std::unique_ptr<Streams> streams_;
};

}  // namespace almanac::net
