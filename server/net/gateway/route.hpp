// How one RPC is served over HTTP. Its path, its methods and its JSON follow from its descriptor.
#pragma once

#include "server/net/gateway/rpc_stream.hpp"
#include "server/net/listener/worker_pool.hpp"
#include "shared/rpc/method_name.hpp"
#include "shared/rpc/request_size.hpp"

namespace almanac::net::gateway {

struct UnaryCall {
  ClientAddress client;
  std::string bearer;
  Input request;
  Codec reply_codec = Codec::kJson;
  std::function<bool()> is_cancelled;

  // Decodes the request, and encodes what `answer` gives for it.
  template <class Request, class Answer>
  Result<std::string> answer_with(Answer answer) const {
    Request decoded;
    return decode(request, decoded)
        .and_then([&] { return answer(std::as_const(decoded)); })
        .map([&](const Message& reply) { return encode(reply, reply_codec); });
  }
};

struct Route {
  const google::protobuf::MethodDescriptor* method = nullptr;
  bool only_reads = false;  // and so may be a GET

  // A unary call has both of these. submit() runs on the port's thread: it admits the call, and
  // gives the job to a worker thread, where answer() runs and may block.
  std::function<void(const UnaryCall&, WorkerPool::Job)> submit;
  std::function<Result<std::string>(const UnaryCall&)> answer;

  // A long poll has this in place of answer(). It calls back once, from any thread.
  using Done = std::function<void(Result<std::string>)>;
  std::function<void(const UnaryCall&, Done)> answer_later;

  // A stream has these.
  std::function<std::shared_ptr<RpcStream>(const StreamCall&)> open;
  bool is_play = false;
  bool answers_any_origin = false;  // even on the admin port

  std::size_t max_request_bytes() const { return rpc::max_request_bytes(*method->input_type()); }

  std::string path() const {
    return fmt::format("/{}/{}", method->service()->full_name(), method->name());
  }
};

using Routes = std::vector<Route>;

// The RPC that takes this request. Each has a request type of its own, declared beside its service.
template <class Request>
const google::protobuf::MethodDescriptor* method_of() {
  const auto* type = Request::descriptor();
  const auto* service = type->file()->service(0);
  return service->FindMethodByName(std::string(rpc::method_name(service->name(), type->name())));
}

}  // namespace almanac::net::gateway
