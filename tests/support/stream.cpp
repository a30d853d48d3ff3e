#include "tests/support/stream.hpp"

#include <google/protobuf/util/json_util.h>
#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "almanac/v1/play_service.pb.h"
#include "tests/support/process.hpp"

namespace almanac::test {

void parse_json(const std::string& json, google::protobuf::Message& message) {
  const auto status = google::protobuf::util::JsonStringToMessage(json, &message);
  if (!status.ok()) throw std::runtime_error(status.ToString() + " in " + json);
}

std::string method_answered_by(const google::protobuf::Message& reply) {
  const std::string& type = reply.GetDescriptor()->name();
  return type.substr(0, type.rfind("Response"));
}

std::unique_ptr<google::protobuf::Message> request_answered_by(
    const google::protobuf::Message& reply, const std::string& json) {
  const auto* type =
      reply.GetDescriptor()->file()->FindMessageTypeByName(method_answered_by(reply) + "Request");
  std::unique_ptr<google::protobuf::Message> request(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
  parse_json(json, *request);
  return request;
}

struct RawStream::Impl {
  bool await() {
    void* tag = nullptr;
    bool ok = false;
    if (queue.AsyncNext(&tag, &ok, std::chrono::system_clock::now() + kTimeout) ==
        grpc::CompletionQueue::GOT_EVENT) {
      return ok;
    }
    context.TryCancel();
    queue.Next(&tag, &ok);
    throw std::runtime_error("the stream is silent");
  }

  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call;
  std::optional<wire::Failure> ending;
};

RawStream::RawStream(const std::string& address, const std::string& method,
                     const std::string& token)
    : impl_(std::make_unique<Impl>()) {
  if (!token.empty()) impl_->context.AddMetadata("authorization", "Bearer " + token);
  impl_->call =
      grpc::GenericStub(rpc::connect(address)).PrepareCall(&impl_->context, method, &impl_->queue);
  impl_->call->StartCall(this);
  impl_->await();
}

RawStream::~RawStream() { impl_->context.TryCancel(); }

bool RawStream::write(const std::string& bytes) {
  const grpc::Slice slice(bytes);
  impl_->call->Write(grpc::ByteBuffer(&slice, 1), this);
  return impl_->await();
}

void RawStream::finish_writing() {
  impl_->call->WritesDone(this);
  impl_->await();
}

std::optional<std::string> RawStream::read() {
  if (impl_->ending) return std::nullopt;
  grpc::ByteBuffer buffer;
  impl_->call->Read(&buffer, this);
  if (impl_->await()) {
    grpc::Slice slice;
    static_cast<void>(buffer.DumpToSingleSlice(&slice));
    return std::string(slice.begin(), slice.end());
  }
  grpc::Status status;
  impl_->call->Finish(&status, this);
  impl_->await();
  impl_->ending = rpc::to_failure(status, impl_->context);
  return std::nullopt;
}

wire::Failure RawStream::end() {
  while (read()) {
  }
  return *impl_->ending;
}

void PlayStream::join(const std::string& name) {
  v1::PlayRequest request;
  request.mutable_join()->set_name(name);
  request.mutable_join()->set_token("a token that is long enough");
  write(request.SerializeAsString());
}

void PlayStream::send(const std::string& json) {
  write(from_json<v1::PlayRequest>(json).SerializeAsString());
}

}  // namespace almanac::test
