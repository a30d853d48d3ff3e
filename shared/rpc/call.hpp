// One blocking call, with the method found from the request's type.
#pragma once

#include <google/protobuf/message_lite.h>

#include <chrono>
#include <optional>
#include <string>

#include "shared/rpc/channel.hpp"

namespace almanac::rpc {

struct Caller {
  std::shared_ptr<grpc::Channel> channel;
  std::string service;  // such as "AdminService"
  std::string token;    // may be empty
  std::chrono::milliseconds timeout{30'000};

  // Nothing if it succeeded.
  std::optional<Failure> call(const google::protobuf::MessageLite& request,
                              google::protobuf::MessageLite& reply) const;
};

}  // namespace almanac::rpc
