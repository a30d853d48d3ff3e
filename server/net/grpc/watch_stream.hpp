// One of WorldService's streams, as gRPC's completion queues see it. Only for world_service.cpp.
#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>

#include <deque>
#include <list>

#include "server/net/fanout/stream_sink.hpp"
#include "server/net/listener/admission_control.hpp"
#include "shared/wire/channel.hpp"

namespace almanac::net {

enum class Method { kSky, kZones, kEvents };
enum class Step { kArrived, kWritten, kFinished, kDone };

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

struct Stream final : StreamSink {
  Stream(Method called, Shard& own, std::deque<Stream*>& all_due)
      : method(called), shard(own), due(all_due) {}

  bool is_busy() const override { return writing || closing.has_value() || done; }

  void write(Payload& payload) override {
    if (!payload.wrapped) {
      grpc::Slice slice(payload.bytes);
      payload.wrapped = std::make_shared<grpc::ByteBuffer>(&slice, 1);
    }
    writing = true;
    unwritten = payload.wrapped;
    ++tags_in_flight;
    due.push_back(this);
  }

  void start_write() {
    --tags_in_flight;
    writer.Write(*static_cast<const grpc::ByteBuffer*>(std::exchange(unwritten, {}).get()),
                 expect(Step::kWritten));
  }

  // gRPC treats Finish as a write, so it is deferred until any write in flight completes.
  void close(const Refusal& refusal) override {
    if (closing) return;
    closing = refusal;
    finish_if_closing();
  }

  void finish_if_closing() {
    if (!closing || writing || done) return;
    writer.Finish(wire::to_status(*closing, context), expect(Step::kFinished));
  }

  Tag* expect(Step step) {
    ++tags_in_flight;
    return &tags.at(static_cast<std::size_t>(step));
  }

  const Method method;
  Shard& shard;
  std::deque<Stream*>& due;  // the streams that are waiting for start_write()
  std::shared_ptr<void> unwritten;
  grpc::ServerContext context;
  grpc::ByteBuffer request;
  grpc::ServerAsyncWriter<grpc::ByteBuffer> writer{&context};
  std::array<Tag, 4> tags{{{this, Step::kArrived},
                           {this, Step::kWritten},
                           {this, Step::kFinished},
                           {this, Step::kDone}}};
  std::list<Stream>::iterator self;
  std::optional<Refusal> closing;
  Permit permit;
  int tags_in_flight = 0;
  bool arrived = false;
  bool writing = false;
  bool done = false;
};

}  // namespace almanac::net
