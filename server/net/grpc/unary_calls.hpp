// WorldService's unary calls over gRPC. One thread takes them from a completion queue and hands
// them to the CallScheduler, whose threads answer them.
#pragma once

#include <grpcpp/completion_queue.h>

#include <thread>

#include "server/api/world/world_source.hpp"
#include "server/net/fanout/long_polls.hpp"
#include "server/net/grpc/raw_world_service.hpp"
#include "server/net/listener/call_scheduler.hpp"

namespace almanac::net {

class UnaryCalls {
 public:
  UnaryCalls(const api::WorldSource& source, Limiters limiters, RawWorldService& service,
             std::unique_ptr<grpc::ServerCompletionQueue> queue)
      : source_(source), limiters_(limiters), service_(service), queue_(std::move(queue)) {}

  void start();

  // Call when the source has changed.
  void wake() { polls_.wake(); }

  // Call after the scheduler has closed.
  void close() { polls_.close(server_is_stopping()); }

  // Call after the scheduler has closed and the gRPC server has shut down.
  void stop();

 private:
  struct Rpc;
  struct Call;

  void await(const Rpc& rpc);
  void run();
  void submit(Call& call);
  void long_poll(Call& call, const ClientAddress& client);
  void finish(Call& call, const Result<grpc::ByteBuffer>& reply) const;

  const api::WorldSource& source_;
  const Limiters limiters_;
  RawWorldService& service_;
  const std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  LongPolls polls_{source_};
  int calls_ = 0;  // that gRPC still has an operation of
  std::thread thread_;
};

}  // namespace almanac::net
