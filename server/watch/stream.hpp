// One of WorldService's streams, as gRPC's completion queues see it. Only for world_service.cpp.
#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>

#include <deque>
#include <list>

#include "server/watch/gate.hpp"
#include "server/watch/outlet.hpp"
#include "shared/wire/channel.hpp"

namespace almanac::watch {

enum class Method { kSky, kZones, kEvents };
enum class Step { kArrived, kWritten, kFinished, kDone };

struct Stream;

// Debian's gRPC is built with assertions, one of which searches all of a queue's pending operations
// each time that one ends. Every stream has one pending, so they are spread over many queues.
struct Shard {
  static constexpr int kMostStreams = 512;

  std::unique_ptr<grpc::CompletionQueue> queue;
  int streams = 0;
};

// What the queue hands back.
struct Tag {
  Stream* stream;
  Step step;
};

struct Stream final : Outlet {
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

  // Finish counts as a write, so it waits for the one in flight.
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
  std::deque<Stream*>& due;  // those that wait for start_write()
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
  Ticket ticket;
  int tags_in_flight = 0;
  bool arrived = false;
  bool writing = false;
  bool done = false;
};

}  // namespace almanac::watch
