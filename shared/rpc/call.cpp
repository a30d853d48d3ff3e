#include "shared/rpc/call.hpp"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include "shared/rpc/method_name.hpp"

namespace almanac::rpc {

std::optional<Failure> Caller::call(const google::protobuf::MessageLite& request,
                                    google::protobuf::MessageLite& reply) const {
  using Message = google::protobuf::MessageLite;
  const auto type = request.GetTypeName();
  const auto name_start = type.rfind('.') + 1;
  const auto method = fmt::format("/{}{}/{}", type.substr(0, name_start), service,
                                  method_name(service, std::string_view(type).substr(name_start)));
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + timeout);
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);

  grpc::CompletionQueue queue;
  grpc::Status status;
  const auto pending = grpc::TemplatedGenericStub<Message, Message>(channel).PrepareUnaryCall(
      &context, method, request, &queue);
  pending->StartCall();
  pending->Finish(&reply, &status, &status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  return status.ok() ? std::nullopt : std::optional(to_failure(status, context));
}

}  // namespace almanac::rpc
