// WorldService over gRPC. UnaryCalls answers its unary calls. One dedicated thread, the streams'
// thread, writes all streams through completion queues.
#pragma once

#include <memory>

#include "server/net/fanout/subscriptions.hpp"
#include "server/net/listener/call_scheduler.hpp"

namespace grpc {
class ServerBuilder;
}

namespace almanac::net {

class RawWorldService;
class UnaryCalls;

// In order: construct, build the server, start(), close(), shut the server down, stop().
// Any thread may call these.
class WorldService {
 public:
  WorldService(const api::WorldSource& source, Limiters limiters, grpc::ServerBuilder& builder);
  ~WorldService();

  void start();

  // Call when the source has changed, to wake the streams' thread.
  void wake();

  WatchCounts counts() const;

  // Tells every client that the server is stopping, and cuts off those that do not read. It waits
  // for the calls that are being answered.
  void close();

  // Call after the gRPC server has shut down, and before that server is destroyed.
  void stop();

 private:
  class Streams;
  const Limiters limiters_;
  std::unique_ptr<RawWorldService> service_;
  std::unique_ptr<UnaryCalls> calls_;
  std::unique_ptr<Streams> streams_;
};

}  // namespace almanac::net
