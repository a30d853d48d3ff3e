// WorldService with every method raw and asynchronous: gRPC starts no thread for a call, and parses
// no request before it has been admitted. Only for this folder.
#pragma once

#include "almanac/v1/world_service.grpc.pb.h"

namespace almanac::net {

class RawWorldService final : public v1::WorldService::Service {
 public:
  RawWorldService() {
    for (int index = 0; index < descriptor().method_count(); ++index) MarkMethodRaw(index);
  }

  // The number by which the functions below know a method.
  static int index_of(const char* method) { return descriptor().FindMethodByName(method)->index(); }

  using grpc::Service::RequestAsyncBidiStreaming;
  using grpc::Service::RequestAsyncServerStreaming;
  using grpc::Service::RequestAsyncUnary;

 private:
  static const google::protobuf::ServiceDescriptor& descriptor() {
    return *v1::GetSkyRequest::descriptor()->file()->service(0);
  }
};

}  // namespace almanac::net
