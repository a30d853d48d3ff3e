// WorldService's unary calls over gRPC. One thread takes them from a completion queue and hands
// them to the CallScheduler, whose threads answer them.
#pragma once

#include <grpcpp/completion_queue.h>

#include <thread>

#include "server/api/world/world_source.hpp"
#include "server/net/grpc/raw_world_service.hpp"
#include "server/net/listener/call_scheduler.hpp"

namespace almanac::net {

class UnaryCalls {
 public:
  UnaryCalls(const api::WorldSource& source, Limiters limiters, RawWorldService& service,
             std::unique_ptr<grpc::ServerCompletionQueue> queue)
      : source_(source), limiters_(limiters), service_(service), queue_(std::move(queue)) {}

  void start();

  // Call after the scheduler has closed and the gRPC server has shut down.
  void stop();

 private:
  struct Rpc;
  struct Call;

  void await(const Rpc& rpc);
  void run();
  void submit(Call& call);

  const api::WorldSource& source_;
  const Limiters limiters_;
  RawWorldService& service_;
  const std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  int calls_ = 0;  // that gRPC still has an operation of
  std::thread thread_;
};

}  // namespace almanac::net
