#include "server/net/grpc/unary_calls.hpp"

#include <grpcpp/support/async_unary_call.h>

#include "server/net/grpc/caller.hpp"
#include "server/net/grpc/request_bytes.hpp"
#include "shared/rpc/channel.hpp"

namespace almanac::net {
namespace {

template <class Request>
Result<grpc::ByteBuffer> answer_bytes(const api::WorldSource& source, grpc::ByteBuffer& bytes) {
  return parse_request<Request>(bytes)
      .and_then([&](const Request& request) { return source.answer(request); })
      .map([](const google::protobuf::MessageLite& reply) {
        // A string can fail to be allocated, where gRPC's own allocator would abort.
        auto* encoded = new std::string(reply.SerializeAsString());
        const grpc::Slice slice(
            encoded->data(), encoded->size(),
            [](void* owned) { delete static_cast<std::string*>(owned); }, encoded);
        return grpc::ByteBuffer(&slice, 1);
      });
}

}  // namespace

struct UnaryCalls::Rpc {
  int index;
  CallScheduler::Lane lane;
  Result<grpc::ByteBuffer> (*answer)(const api::WorldSource&, grpc::ByteBuffer&);
};

// It lives until gRPC has given back all three of its tags.
struct UnaryCalls::Call {
  struct Tag {
    Call* call;
  };

  explicit Call(const Rpc& called) : rpc(called) {}

  void refuse(const Refusal& refusal) {
    responder.FinishWithError(rpc::to_status(refusal, context), &finished);
  }

  const Rpc& rpc;
  grpc::ServerContext context;
  grpc::ByteBuffer request;
  grpc::ServerAsyncResponseWriter<grpc::ByteBuffer> responder{&context};
  Permit large_request;
  ReplyBudget::Claim claim;
  Tag arrived{this};
  Tag finished{this};
  Tag done{this};
  int tags_out = 3;
  std::atomic<bool> is_done = false;
};

void UnaryCalls::start() {
#define ALMANAC_RPC(Name)                                                          \
  Rpc{RawWorldService::index_of(#Name), CallScheduler::kLaneOf<v1::Name##Request>, \
      answer_bytes<v1::Name##Request>},
  static const std::array rpcs{ALMANAC_WORLD_CALLS(ALMANAC_RPC)};
#undef ALMANAC_RPC
  for (const Rpc& rpc : rpcs) await(rpc);
  thread_ = std::thread([this] { run(); });
}

void UnaryCalls::stop() {
  if (thread_.joinable()) thread_.join();
  queue_->Shutdown();
  void* tag = nullptr;
  for (bool ok = false; queue_->Next(&tag, &ok);) {
  }
}

void UnaryCalls::await(const Rpc& rpc) {
  auto* call = new Call(rpc);
  ++calls_;
  call->context.AsyncNotifyWhenDone(&call->done);
  service_.RequestAsyncUnary(rpc.index, &call->context, &call->request, &call->responder,
                             queue_.get(), queue_.get(), &call->arrived);
}

void UnaryCalls::run() {
  void* tag = nullptr;
  for (bool ok = false; calls_ > 0 && queue_->Next(&tag, &ok);) {
    Call* const call = static_cast<Call::Tag*>(tag)->call;
    if (tag == &call->done) call->is_done = true;
    if (tag == &call->arrived && ok) {
      await(call->rpc);
      submit(*call);
    }
    // gRPC reports no end of a call that never began.
    if (--call->tags_out > 0 && (ok || tag != &call->arrived)) continue;
    delete call;
    --calls_;
  }
}

void UnaryCalls::submit(Call& call) {
  const auto answer = [this, &call] {
    if (call.is_done)
      return call.responder.FinishWithError(grpc::Status::CANCELLED, &call.finished);
    const auto reply = call.rpc.answer(source_, call.request);
    call.large_request.reset();
    if (!reply) return call.refuse(reply.error());
    call.claim =
        limiters_.replies.claim(&call, reply->Length(), [&call] { call.context.TryCancel(); });
    call.responder.Finish(*reply, grpc::Status::OK, &call.finished);
  };
  const ClientAddress client = client_of(call.context, limiters_.admission);
  auto room = limiters_.admission.admit_request_bytes(client, call.request.Length());
  if (!room) return call.refuse(room.error());
  call.large_request = std::move(*room);
  limiters_.calls.submit(call.rpc.lane, client, bearer_of(call.context),
                         {answer, std::bind_front(&Call::refuse, &call)});
}

}  // namespace almanac::net
