// WorldService over gRPC. Single calls are answered on gRPC's threads; all streams are written by
// one thread of its own, from completion queues.
#pragma once

#include <cstdint>
#include <memory>

namespace grpc {
class ServerBuilder;
}

namespace almanac::watch {

class Gate;
class Source;

// In order: construct, build the server, start(), close_streams(), shut the server down, stop().
// Any thread may call these.
class WorldService {
 public:
  WorldService(const Source& source, Gate& gate, grpc::ServerBuilder& builder);
  ~WorldService();

  void start();

  // Says that the source has something new.
  void wake();

  // Open WatchSky streams.
  int watchers() const;
  std::int64_t skipped_frames() const;

  // Tells every client that the server is stopping, and cuts off those that do not read.
  void close_streams();

  // After the server has shut down, and before it is destroyed.
  void stop();

 private:
  class Calls;
  class Streams;
  std::unique_ptr<Calls> calls_;
  std::unique_ptr<Streams> streams_;
};

}  // namespace almanac::watch
