// One of WorldService's streams, as gRPC's completion queues see it. Only for world_service.cpp.
#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>

#include <deque>
#include <list>

#include "server/net/fanout/subscriptions.hpp"
#include "server/net/listener/call_scheduler.hpp"
#include "shared/rpc/channel.hpp"

namespace almanac::net {

enum class Method { kSky, kZones, kEvents, kFollow };
enum class Step { kArrived, kWritten, kFinished, kDone, kRead };

struct Stream;

// Debian's gRPC is built with assertions, one of which scans all of a queue's pending operations
// whenever an operation completes. Every stream has an operation pending, so streams are spread
// over many queues to keep the scan short.
struct Shard {
  static constexpr int kMaxStreams = 512;

  std::unique_ptr<grpc::CompletionQueue> queue;
  int streams = 0;
};

// A completion queue tag: which operation has completed, on which stream.
struct Tag {
  Stream* stream;
  Step step;
};

// What only a stream of FollowSky has, so that the others take no room for it.
struct TwoWay {
  TwoWay(grpc::ServerContext& context, Tag tag) : call(&context), read(tag) {}

  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> call;
  Tag read;
  Follower follower;
};

struct Stream final : StreamSink {
  Stream(Method called, Shard& own, std::deque<Stream*>& all_due, const Limiters& limits)
      : method(called), shard(own), due(all_due), limiters(limits) {
    if (method == Method::kFollow)
      two_way = std::make_unique<TwoWay>(context, Tag{this, Step::kRead});
  }

  bool watches_sky() const { return method == Method::kSky || method == Method::kFollow; }

  void read_next() {
    ++tags_in_flight;
    two_way->call.Read(&request, &two_way->read);
  }

  bool is_busy() const override { return writing || closing.has_value() || done; }

  void write(Payload& payload) override {
    if (!payload.wrapped) {
      grpc::Slice slice(payload.bytes);
      payload.wrapped = std::make_shared<grpc::ByteBuffer>(&slice, 1);
    }
    if (payload.bytes.size() >= ReplyBudget::kSmallReply)
      claim = limiters.replies.claim(payload.wrapped.get(), payload.bytes.size(),
                                     [this, held = payload.wrapped] { context.TryCancel(); });
    writing = true;
    unwritten = payload.wrapped;
    ++tags_in_flight;
    due.push_back(this);
  }

  usage::Flow flow() const override { return client.flow(); }

  Result<void> charge(std::chrono::nanoseconds cpu_time) override {
    limiters.admission.charge_for_work(client, cpu_time, Steady::now());
    return limiters.admission.check_work(client, Steady::now());
  }

  void start_write() {
    --tags_in_flight;
    const auto message =
        std::static_pointer_cast<const grpc::ByteBuffer>(std::exchange(unwritten, {}));
    Tag* const tag = expect(Step::kWritten);
    two_way ? two_way->call.Write(*message, tag) : writer.Write(*message, tag);
  }

  // gRPC treats Finish as a write, so it is deferred until any write in flight completes.
  void close(const Refusal& refusal) override {
    if (closing) return;
    closing = refusal;
    finish_if_closing();
  }

  void finish_if_closing() {
    if (!closing || writing || done) return;
    const grpc::Status status = rpc::to_status(*closing, context);
    Tag* const tag = expect(Step::kFinished);
    two_way ? two_way->call.Finish(status, tag) : writer.Finish(status, tag);
  }

  Tag* expect(Step step) {
    ++tags_in_flight;
    return &tags.at(static_cast<std::size_t>(step));
  }

  const Method method;
  Shard& shard;
  std::deque<Stream*>& due;  // the streams that are waiting for start_write()
  const Limiters& limiters;
  ClientAddress client{""};
  std::shared_ptr<void> unwritten;
  grpc::ServerContext context;
  grpc::ByteBuffer request;
  grpc::ServerAsyncWriter<grpc::ByteBuffer> writer{&context};
  std::unique_ptr<TwoWay> two_way;
  std::array<Tag, 4> tags{{{this, Step::kArrived},
                           {this, Step::kWritten},
                           {this, Step::kFinished},
                           {this, Step::kDone}}};
  std::list<Stream>::iterator self;
  std::optional<Refusal> closing;
  Steady::time_point cancel_at = Steady::time_point::max();
  Permit permit;
  ReplyBudget::Claim claim;  // for the write in flight
  int tags_in_flight = 0;
  bool arrived = false;
  bool writing = false;
  bool done = false;
};

}  // namespace almanac::net
