#include "server/net/grpc/unary_calls.hpp"

#include <grpcpp/support/async_unary_call.h>

#include "server/net/grpc/caller.hpp"
#include "server/net/grpc/request_bytes.hpp"
#include "shared/rpc/channel.hpp"

namespace almanac::net {
namespace {

grpc::ByteBuffer bytes_of_reply(const google::protobuf::MessageLite& reply) {
  // A string can fail to be allocated, where gRPC's own allocator would abort.
  auto* encoded = new std::string(reply.SerializeAsString());
  const grpc::Slice slice(
      encoded->data(), encoded->size(),
      [](void* owned) { delete static_cast<std::string*>(owned); }, encoded);
  return {&slice, 1};
}

template <class Request>
Result<grpc::ByteBuffer> answer_bytes(const api::WorldSource& source, grpc::ByteBuffer& bytes) {
  return parse_request<Request>(bytes)
      .and_then([&](const Request& request) { return source.answer(request); })
      .map(bytes_of_reply);
}

}  // namespace

struct UnaryCalls::Rpc {
  int index;
  CallScheduler::Lane lane;
  Result<grpc::ByteBuffer> (*answer)(const api::WorldSource&,
                                     grpc::ByteBuffer&);  // null for the long poll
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
  static const std::array rpcs{
      ALMANAC_WORLD_CALLS(ALMANAC_RPC)  //
      Rpc{RawWorldService::index_of("ListEvents"), CallScheduler::Lane::kBulk, nullptr}};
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

void UnaryCalls::finish(Call& call, const Result<grpc::ByteBuffer>& reply) const {
  call.large_request.reset();
  if (!reply) return call.refuse(reply.error());
  call.claim =
      limiters_.replies.claim(&call, reply->Length(), [&call] { call.context.TryCancel(); });
  call.responder.Finish(*reply, grpc::Status::OK, &call.finished);
}

void UnaryCalls::long_poll(Call& call, const ClientAddress& client) {
  auto request = parse_request<api::EventsRequest>(call.request);
  if (!request) return call.refuse(request.error());
  const auto unless_cancelled = [&call](const LongPolls::Guard& guard) -> LongPolls::Guard {
    return [&call, guard]() -> Result<void> {
      if (call.is_done) return refuse(Reason::kCancelled, "the caller has gone");
      return guard();
    };
  };
  polls_.answer(
      std::move(*request),
      [&] {
        return limiters_.admission.admit_wait(client, bearer_of(call.context), Steady::now())
            .map(unless_cancelled);
      },
      [this, &call](const auto& reply) { finish(call, reply.map(bytes_of_reply)); });
}

void UnaryCalls::submit(Call& call) {
  const ClientAddress client = client_of(call.context, limiters_.admission);
  const auto answer = [this, &call, client] {
    if (call.is_done)
      return call.responder.FinishWithError(grpc::Status::CANCELLED, &call.finished);
    if (call.rpc.answer == nullptr) return long_poll(call, client);
    finish(call, call.rpc.answer(source_, call.request));
  };
  auto room = limiters_.admission.admit_request_bytes(client, call.request.Length());
  if (!room) return call.refuse(room.error());
  call.large_request = std::move(*room);
  limiters_.calls.submit(call.rpc.lane, client, bearer_of(call.context),
                         {answer, std::bind_front(&Call::refuse, &call)});
}

}  // namespace almanac::net
