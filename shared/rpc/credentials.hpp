// How a client's channel to a target is secured.
#pragma once

#include <memory>

#include "shared/rpc/target.hpp"

namespace grpc {
class ChannelCredentials;
}

namespace almanac::rpc {

// The secret goes with every call as `authorization: Bearer SECRET`, and only over TLS.
std::shared_ptr<grpc::ChannelCredentials> credentials_for(const Target& target);

}  // namespace almanac::rpc
